#pragma once

#include <initializer_list>

#include "client/ui/widgets/canvas.hpp"

namespace gridfire {

/// A key, and what it does.
struct Prompt {
  std::string_view key;
  std::string_view effect;
};

/// Draws a strip of key caps round `middle`. Prompts without a key are left out.
void draw_prompts(Canvas& canvas, Vec2 middle, std::initializer_list<Prompt> prompts);

}  // namespace gridfire
