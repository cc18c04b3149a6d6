#include "client/platform/font.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "client/platform/web/glue.hpp"
#include "client/platform/web/webgl.hpp"

namespace gridfire {
namespace {

/// Phones take a texture of this many texels a side.
constexpr int longest_page_side = 4096;
constexpr std::size_t most_widths_kept = 4096;

template <class Value>
using ByText = std::map<std::string, Value, std::less<>>;

/// Holds the glyphs and the runs of one size, on shelves that are filled from the top. Glyphs stay for good. Runs are
/// all dropped when they have filled their room, and those still in use are then drawn again.
class FontPage {
 public:
  FontPage(JsValue face, int size)
      : face_(std::move(face)),
        size_(size),
        texture_(
            Bitmap::filled({std::min((TextShaper::longest_run + 8) * size * 3 / 2, longest_page_side), 2 * size + 2},
                           from_rgb(0xffffff, 0))) {}

  const WebTexture& texture() const { return texture_; }

  FontGlyph glyph(char32_t character, float outline) {
    const auto [found, added] = glyphs_.try_emplace({character, outline});
    if (added) {
      found->second = rasterise(JsValue::global("String").call<JsValue>("fromCodePoint", +character), outline);
      kept_rows_ = shelf_.top + shelf_.height;
    }
    return found->second;
  }

  FontGlyph run(std::string_view text, float outline) {
    if (const auto found = runs_[outline].find(text); found != runs_[outline].end()) return found->second;
    const FontGlyph drawn = rasterise(JsValue(std::string(text)), outline);
    return runs_[outline][std::string(text)] = drawn;
  }

  float width_of(std::string_view text) {
    if (const auto found = widths_.find(text); found != widths_.end()) return found->second;
    if (widths_.size() >= most_widths_kept) widths_.clear();
    return widths_[std::string(text)] = face_.call<float>("measure", std::string(text), size_);
  }

 private:
  /// Returns nothing if there is no room even without the runs.
  std::optional<Vec2i> place(Vec2i size) {
    if (shelf_.left + size.x > texture_.size().x) shelf_ = {0, shelf_.top + shelf_.height, 0, 0};
    if (shelf_.top + size.y > std::min(kept_rows_ + 48 * size_, longest_page_side)) {
      runs_.clear();
      shelf_ = {0, kept_rows_, 0, 0};
    }
    const int bottom = shelf_.top + size.y;
    if (bottom > longest_page_side) return std::nullopt;
    if (bottom > texture_.size().y) texture_.grow_to(std::min(bottom * 3 / 2, longest_page_side));
    const Vec2i corner = shelf_.corner();
    shelf_.left += size.x;
    shelf_.height = std::max(shelf_.height, size.y);
    return corner;
  }

  FontGlyph rasterise(const JsValue& text, float outline) {
    const auto drawn = face_.call<JsValue>("rasterise", text, size_, outline, texture_.size().x);
    const auto advance = drawn["advance"].as<float>();
    Bitmap pixels{{drawn["width"].as<int>(), drawn["height"].as<int>()}, bytes_from_js(drawn["rgba"])};
    const std::optional<Vec2i> corner = pixels.rgba.empty() ? std::nullopt : place(pixels.size);
    if (!corner) return {.advance = advance};
    // A canvas makes its clear pixels black, which filtering would mix into the edges of the letters.
    for (std::size_t at = 0; at < pixels.rgba.size(); at += sizeof(Colour)) {
      if (pixels.rgba[at + 3] == 0) std::fill_n(&pixels.rgba[at], 3, 255);
    }
    texture_.paste(pixels, *corner);
    return {Rect(RectI(*corner, pixels.size)), {drawn["left"].as<float>(), drawn["top"].as<float>()}, advance};
  }

  JsValue face_;
  int size_;
  WebTexture texture_;
  RectI shelf_;  ///< The next picture goes at its corner.
  int kept_rows_ = 0;
  std::map<std::pair<char32_t, float>, FontGlyph> glyphs_;
  std::map<float, ByText<FontGlyph>> runs_;  ///< By outline.
  ByText<float> widths_;
};

/// The browser draws the text. It takes what the typeface lacks from the system's fonts.
class WebFont : public Font, TextShaper {
 public:
  explicit WebFont(ByteView file) : face_(glue("text").call<JsValue>("loadTypeface", js_view(file))) {}

  FontGlyph glyph(char32_t character, int size, float outline) override { return page(size).glyph(character, outline); }
  const Texture& texture(int size) override { return page(size).texture(); }
  void forget_sizes() override { pages_.clear(); }
  TextShaper* shaper() override { return this; }

 private:
  FontGlyph run(std::string_view text, int size, float outline) override { return page(size).run(text, outline); }
  float width_of(std::string_view text, int size) override { return page(size).width_of(text); }

  FontPage& page(int size) { return pages_.try_emplace(size, face_, size).first->second; }

  JsValue face_;
  std::map<int, FontPage> pages_;
};

}  // namespace

std::unique_ptr<Font> load_font(ByteView file) { return std::make_unique<WebFont>(file); }

}  // namespace gridfire
