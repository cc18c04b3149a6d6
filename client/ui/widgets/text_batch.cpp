#include "client/ui/widgets/text_batch.hpp"

#include <cmath>

#include "client/ui/widgets/box.hpp"
#include "client/ui/widgets/utf8.hpp"

namespace gridfire {
namespace {

/// These two are shares of the font's size.
constexpr float capital_height = 0.727F;
constexpr float space_width = 0.26F;
constexpr std::size_t expected_letters = 1024;

/// Gives the start of `text` that is shaped as one run, which is empty before a plain ASCII character.
std::string_view first_run(std::string_view text) {
  return text.substr(0, shaped_run_size(text, FontPage::longest_run));
}

}  // namespace

TextBatch::TextBatch(Font& font, float size, float oversampling)
    : font_(&font),
      size_(size),
      oversampling_(oversampling),
      texels_(static_cast<int>(size * oversampling_)),
      page_(&font.page(texels_)),
      plain_(rasterise_ascii(false)) {
  quads_.reserve(expected_letters);
}

float TextBatch::thickness(bool outline) const {
  return outline ? std::max(oversampling_, std::round(as_float(texels_) / 14)) : 0;
}

TextBatch::AsciiGlyphs TextBatch::rasterise_ascii(bool outline) const {
  // Hinting would round the space of small text down to where words run together.
  AsciiGlyphs letters{{{.advance = std::ceil(space_width * as_float(texels_))}}};
  for (char letter = '!'; letter <= '~'; ++letter) letters[letter - ' '] = page_->glyph(letter, thickness(outline));
  return letters;
}

float TextBatch::cut_width(std::string_view& text) const {
  const std::string_view run = first_run(text);
  text.remove_prefix(run.size());
  return run.empty() ? cut_glyph(text).advance : page_->width_of(run);
}

FontGlyph TextBatch::cut_glyph(std::string_view& text, bool outline) const {
  if (const std::string_view run = first_run(text); !run.empty()) {
    text.remove_prefix(run.size());
    return page_->run(run, thickness(outline));
  }
  const char32_t character = cut_character(text);
  return (outline ? *outlines_ : plain_)[character < ' ' || character > '~' ? 0 : character - ' '];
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
    const std::string_view run = first_run(rest);
    if (const float next = cut_width(rest); next <= room) {
      room -= next;
      continue;
    }
    std::size_t fits = 0;
    while (fits < run.size() && page_->width_of(run.substr(0, next_cluster(run, fits))) <= room)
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
    if (source.width > 0) quads_.push_back(box_quad(place, colour, source));
    pen.x += advance;
  }
}

void TextBatch::flush(Surface& target) {
  target.draw(quads_, Blend::alpha, &page_->texture());
  quads_.clear();
}

}  // namespace gridfire
