#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/scene/sprite_batch.hpp"
#include "client/ui/widgets/box.hpp"
#include "client/ui/widgets/text_batch.hpp"
#include "client/ui/widgets/theme.hpp"

namespace gridfire {

/// Returns the pixels to a unit. A window is 1280 x 720 units or more, and a small one at least 1024 x 640, so that its
/// text stays readable. On a touch screen a unit is never too small for a finger, so a phone is about 1050 x 480.
/// `zoom` then changes the units, but never so that less than about 850 x 480 of them fit.
float canvas_scale(Vec2i window, float touch_density = 0, float zoom = 1);

/// Draws shapes, icons and text in units that grow with the window. Edges are snapped to real pixels and glyphs are
/// rasterised at their real size. Within a layer, icons lie over shapes and text over both, so that a layer takes a few
/// draw calls however much is on it. Keeps its memory from frame to frame.
class Canvas {
 public:
  Canvas(const SpriteSheet& sprites, Surface& target);

  /// Starts a frame, at the target's present size.
  void begin();
  /// Applies from the next frame on.
  void set_zoom(float zoom) { zoom_ = zoom; }
  /// Draws what was added since the last layer.
  void end_layer();

  [[nodiscard]] Box bounds() const { return bounds_; }
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] bool touch_screen() const { return target_.touch_density() > 0; }
  /// Returns whether there is room for one column only, as on an upright phone.
  [[nodiscard]] bool narrow() const { return bounds_.w < 720; }

  void fill(Box box, Tint tint, float radius = 0);
  /// The line lies inside `box`.
  void stroke(Box box, Tint tint, float radius, float thickness = 1);
  /// Draws the background of a part of the HUD.
  void plate(Box box, float radius = 12);
  /// Draws the background of a dialog.
  void panel(Box box);
  void shade(Box box, Tint left, Tint right);
  void disc(Vec2 middle, float radius, Tint tint);
  /// Angles are in radians, clockwise from the right. It thins out towards its ends if `tapered`.
  void arc(Vec2 middle, float radius, float thickness, float from, float sweep, Tint tint, bool tapered = false);
  /// Draws a rounded track, filled from the left by `share`.
  void bar(Box box, float share, Tint tint, Tint track = {palette::white, 0.14F});
  /// `size` is the units for each tile of the sprite.
  void icon(Sprite sprite, Vec2 middle, float size, Tint tint = {}, Vec2 facing = {1, 0});

  /// Draws one line in the middle of the box's height, ending in an ellipsis if it is too long. Returns its width.
  float text(std::string_view text, Box box, const TextStyle& style);
  /// Draws wrapped lines from the top of the box, as many as fit.
  void paragraph(std::string_view words, Box box, const TextStyle& style);
  /// Wraps each text, and draws the lines of page number `page`, as many as fill the box. Returns the number of pages.
  int paged(std::span<const std::string> texts, Box box, int page, const TextStyle& style);
  [[nodiscard]] float width_of(std::string_view text, const TextStyle& style);
  [[nodiscard]] float height_of(std::string_view text, float width, const TextStyle& style);
  /// Returns how many bytes of `text` fit in `width`.
  [[nodiscard]] std::size_t fitting(std::string_view text, float width, const TextStyle& style);
  /// Takes the first wrapped line off `text`.
  std::string_view cut_line(std::string_view& text, float width, const TextStyle& style);

  /// This applies to everything that is added after it is set.
  float opacity = 1;

 private:
  [[nodiscard]] Colour colour(Tint tint) const { return from_rgb(tint.rgb, tint.opacity * opacity); }
  [[nodiscard]] Box snapped(Box box) const;
  void band(Box pixels, float radius, float outer, Colour outside, float inner, Colour inside);
  TextBatch& batch_for(const TextStyle& style);

  const SpriteSheet& sprites_;
  Surface& target_;
  Font regular_;
  Font bold_;
  float zoom_ = 1;
  float scale_ = 1;
  Box bounds_;
  Rect view_;
  std::vector<ScreenQuad> shapes_;
  SpriteBatch icons_{1024};
  std::vector<TextBatch> text_batches_;
};

}  // namespace gridfire
