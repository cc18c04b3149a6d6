#pragma once

#include "common/rules/match_status.hpp"

namespace gridfire {

constexpr auto all_modes = [] {
  std::array<ModeKind, mode_facts.size()> modes{};
  for (std::size_t i = 0; i < modes.size(); ++i) modes[i] = static_cast<ModeKind>(i);
  return modes;
}();

}  // namespace gridfire
