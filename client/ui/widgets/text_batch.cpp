#include "client/ui/widgets/text_batch.hpp"

#include <cmath>

#include "client/platform/triangles.hpp"
#include "client/ui/widgets/box.hpp"
#include "client/ui/widgets/utf8.hpp"

namespace gridfire {
namespace {

/// These two are shares of the font's size.
constexpr float capital_height = 0.727F;
constexpr float space_width = 0.26F;
constexpr std::size_t expected_letters = 1024;

}  // namespace

TextBatch::TextBatch(Font& font, float size, float oversampling)
    : font_(&font),
      shaper_(font.shaper()),
      size_(size),
      oversampling_(oversampling),
      texels_(static_cast<int>(size * oversampling_)),
      plain_(rasterise_ascii(false)) {
  triangles_.reserve(6 * expected_letters);
}

float TextBatch::thickness(bool outline) const {
  return outline ? std::max(oversampling_, std::round(as_float(texels_) / 14)) : 0;
}

FontGlyph TextBatch::rasterise(char32_t character, bool outline) const {
  // Hinting would round the space of small text down to where words run together.
  if (character == ' ') return {.advance = std::ceil(space_width * as_float(texels_))};
  return font_->glyph(character, texels_, thickness(outline));
}

TextBatch::AsciiGlyphs TextBatch::rasterise_ascii(bool outline) const {
  AsciiGlyphs letters;
  for (char32_t character = ' '; character <= '~'; ++character)
    letters[character - ' '] = rasterise(character, outline);
  return letters;
}

std::size_t TextBatch::run_size(std::string_view text) const {
  return shaper_ != nullptr ? shaped_run_size(text, TextShaper::longest_run) : 0;
}

float TextBatch::cut_width(std::string_view& text) const {
  const std::string_view run = text.substr(0, run_size(text));
  text.remove_prefix(run.size());
  return run.empty() ? cut_glyph(text).advance : shaper_->width_of(run, texels_);
}

FontGlyph TextBatch::cut_glyph(std::string_view& text, bool outline) const {
  if (const std::string_view run = text.substr(0, run_size(text)); !run.empty()) {
    text.remove_prefix(run.size());
    return shaper_->run(run, texels_, thickness(outline));
  }
  const char32_t character = cut_character(text);
  if (character < ' ' || character > '~') return rasterise(character, outline);
  return (outline ? *outlines_ : plain_)[character - ' '];
}

float TextBatch::width_of(std::string_view text) const {
  float width = 0;
  while (!text.empty()) width += cut_width(text);
  return width / oversampling_;
}

std::size_t TextBatch::fitting(std::string_view text, float width) const {
  float room = (width + 0.5F) * oversampling_;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t before = text.size() - rest.size();
    const std::string_view run = rest.substr(0, run_size(rest));
    if (const float next = cut_width(rest); next <= room) {
      room -= next;
      continue;
    }
    std::size_t fits = 0;
    while (fits < run.size() && shaper_->width_of(run.substr(0, next_cluster(run, fits)), texels_) <= room)
      fits = next_cluster(run, fits);
    return before + fits;
  }
  return text.size();
}

void TextBatch::add(std::string_view text, Vec2 start, Colour colour, bool outline) {
  if (outline && !outlines_) outlines_ = rasterise_ascii(true);
  const float baseline = start.y + as_float(texels_) / oversampling_ * capital_height / 2;
  for (Vec2 pen = Vec2(std::round(start.x), std::round(baseline)) * oversampling_; !text.empty();) {
    const auto [source, corner, advance] = cut_glyph(text, outline);
    const Rect place{std::round(pen.x + corner.x) / oversampling_, std::round(pen.y + corner.y) / oversampling_,
                     source.width / oversampling_, source.height / oversampling_};
    if (source.width > 0) append_triangles(triangles_, box_triangles(place, colour, source));
    pen.x += advance;
  }
}

void TextBatch::flush(Surface& target) {
  target.draw(triangles_, Blend::alpha, &font_->texture(texels_));
  triangles_.clear();
}

}  // namespace gridfire
