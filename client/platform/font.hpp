#pragma once

#include <map>
#include <optional>
#include <string>

#include "client/platform/graphics.hpp"
#include "client/platform/typeface.hpp"

namespace gridfire {

/// One rasterised character, or a run of them. All lengths are in texels.
struct FontGlyph {
  Rect source;  ///< This is its place in the page's texture, and is empty for text that draws nothing.
  Vec2 corner;  ///< This leads from the pen, on the baseline, to the top left of `source`.
  float advance = 0;
};

/// Holds a typeface's glyphs and runs of one size in one texture, on shelves that are filled from the top. Only their
/// first use allocates. An `outline` above zero thickens the letters by so many texels, to be drawn behind plain ones.
class FontPage {
 public:
  /// A run has about this many characters at most.
  static constexpr int longest_run = 40;

  /// The typeface must outlive the page.
  FontPage(Typeface& face, int size);

  /// A glyph stays for good.
  FontGlyph glyph(char ascii, float outline);
  /// Runs are all dropped when they have filled their room, so ask for one in each frame.
  FontGlyph run(std::string_view text, float outline);
  float width_of(std::string_view text);
  [[nodiscard]] const Texture& texture() const { return *texture_; }

 private:
  template <class Value>
  using ByText = std::map<std::string, Value, std::less<>>;

  /// Returns nothing if there is no room even without the runs.
  std::optional<Vec2i> place(Vec2i size);
  void grow_to(int height);
  FontGlyph rasterise(std::string_view text, float outline);

  Typeface& face_;
  int size_;
  Bitmap pixels_;
  std::unique_ptr<Texture> texture_;
  RectI shelf_;  ///< The next picture goes at its corner.
  int kept_rows_ = 0;
  std::map<std::pair<char, float>, FontGlyph> glyphs_;
  std::map<float, ByText<FontGlyph>> runs_;  ///< By outline.
  ByText<float> widths_;
};

/// A typeface, with a page for each size that is in use.
class Font {
 public:
  /// See `load_typeface`.
  explicit Font(ByteView file) : face_(load_typeface(file)) {}

  FontPage& page(int size) { return pages_.try_emplace(size, *face_, size).first->second; }
  /// Frees every page that it has given.
  void forget_sizes() { pages_.clear(); }

 private:
  std::unique_ptr<Typeface> face_;
  std::map<int, FontPage> pages_;
};

}  // namespace gridfire
