#include "client/platform/font.hpp"

#include <algorithm>

namespace gridfire {
namespace {

/// Phones take a texture of this many texels a side.
constexpr int longest_page_side = 4096;
constexpr std::size_t most_widths_kept = 4096;
/// Filtering mixes clear pixels into the edges of the letters, so they are white too.
constexpr Colour clear_white = from_rgb(0xffffff, 0);

}  // namespace

FontPage::FontPage(Typeface& face, int size)
    : face_(face), size_(size), pixels_{{std::min((longest_run + 8) * size * 3 / 2, longest_page_side), 0}} {
  grow_to(std::min(2 * size + 2, longest_page_side));
}

FontGlyph FontPage::glyph(char ascii, float outline) {
  const auto [found, added] = glyphs_.try_emplace({ascii, outline});
  if (added) {
    found->second = rasterise({&ascii, 1}, outline);
    kept_rows_ = shelf_.top + shelf_.height;
  }
  return found->second;
}

FontGlyph FontPage::run(std::string_view text, float outline) {
  if (const auto found = runs_[outline].find(text); found != runs_[outline].end()) return found->second;
  const FontGlyph drawn = rasterise(text, outline);
  return runs_[outline][std::string(text)] = drawn;
}

float FontPage::width_of(std::string_view text) {
  if (const auto found = widths_.find(text); found != widths_.end()) return found->second;
  if (widths_.size() >= most_widths_kept) widths_.clear();
  return widths_[std::string(text)] = face_.width_of(text, size_);
}

void FontPage::grow_to(int height) {
  Bitmap taller = Bitmap::filled({pixels_.size.x, height}, clear_white);
  taller.paste(pixels_, {});
  pixels_ = std::move(taller);
  texture_ = make_texture(pixels_);
}

std::optional<Vec2i> FontPage::place(Vec2i size) {
  if (shelf_.left + size.x > pixels_.size.x) shelf_ = {0, shelf_.top + shelf_.height, 0, 0};
  if (shelf_.top + size.y > std::min(kept_rows_ + 48 * size_, longest_page_side)) {
    runs_.clear();
    shelf_ = {0, kept_rows_, 0, 0};
  }
  const int bottom = shelf_.top + size.y;
  if (bottom > longest_page_side) return std::nullopt;
  if (bottom > pixels_.size.y) grow_to(std::min(bottom * 3 / 2, longest_page_side));
  const Vec2i corner = shelf_.corner();
  shelf_.left += size.x;
  shelf_.height = std::max(shelf_.height, size.y);
  return corner;
}

FontGlyph FontPage::rasterise(std::string_view text, float outline) {
  auto [pixels, corner, advance] = face_.rasterise(text, size_, outline, pixels_.size.x);
  const std::optional<Vec2i> at = pixels.rgba.empty() ? std::nullopt : place(pixels.size);
  if (!at) return {.advance = advance};
  for (std::size_t i = 0; i < pixels.rgba.size(); i += sizeof(Colour)) {
    if (pixels.rgba[i + 3] == 0) std::fill_n(&pixels.rgba[i], 3, 255);
  }
  pixels_.paste(pixels, *at);
  paste_into(*texture_, pixels, *at);
  return {Rect(RectI(*at, pixels.size)), corner, advance};
}

}  // namespace gridfire
