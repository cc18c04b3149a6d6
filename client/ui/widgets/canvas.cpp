#include "client/ui/widgets/canvas.hpp"

#include <cmath>
#include <numbers>

#include "client/assets/assets.hpp"
#include "client/ui/widgets/phrase.hpp"
#include "client/ui/widgets/utf8.hpp"

namespace gridfire {
namespace {

constexpr int most_corner_steps = 5;
/// This is enough for the HUD with the minimap of a maze.
constexpr std::size_t expected_shape_quads = 12000;
constexpr std::string_view ellipsis = "…";

constexpr std::size_t most_rim_points = 4 * (most_corner_steps + 1UL);

/// Returns the unit vectors that lead out of a rounded box whose corners have so many steps.
const std::array<Vec2, most_rim_points>& rim_normals(int steps) {
  static const auto normals = [] {
    std::array<std::array<Vec2, most_rim_points>, most_corner_steps + 1> all;
    for (int count = 1; count <= most_corner_steps; ++count) {
      for (int i = 0; i < 4 * (count + 1); ++i)
        all[count][i] = facing_at(as_float(i - i / (count + 1)) * std::numbers::pi_v<float> / as_float(2 * count));
    }
    return all;
  }();
  return normals[steps];
}

/// The edge of a rounded box, moved inwards by `inset`. A small corner has fewer steps, as a software renderer pays
/// for each triangle.
struct Rim {
  Rim(Box box, float radius, float inset)
      : steps(std::clamp(static_cast<int>(radius / 2.5F) + 1, 2, most_corner_steps)) {
    const std::array<Vec2, most_rim_points>& normals = rim_normals(steps);
    const Vec2 low{box.x + radius, box.y + radius};
    const Vec2 high{box.right() - radius, box.bottom() - radius};
    for (const Vec2 centre : {high, Vec2(low.x, high.y), low, Vec2(high.x, low.y)}) {
      for (int step = 0; step <= steps; ++step, ++count) points[count] = centre + normals[count] * (radius - inset);
    }
  }

  int steps;
  int count = 0;
  std::array<Vec2, most_rim_points> points;  ///< These go clockwise from the right side's foot.
};

void add_quad(std::vector<ScreenQuad>& to, const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
  to.push_back({a, b, c, d});
}

Colour transparent(Colour colour) { return {colour.r, colour.g, colour.b, 0}; }

}  // namespace

float canvas_scale(Vec2i window, float touch_density, float zoom) {
  constexpr float least_points_to_a_unit = 0.82F;
  const Vec2 size(window);
  const float exact = std::max({std::min(size.x / 1280, size.y / 720), std::min({1.F, size.x / 1024, size.y / 640}),
                                touch_density * least_points_to_a_unit});
  const float zoomed = std::min(exact * zoom, std::max(exact, std::min(size.x / 850, size.y / 480)));
  // The scale moves in steps, so that dragging a window's edge does not rasterise the font at every size on the way.
  return std::max(std::floor(zoomed * 32), 4.F) / 32;
}

Canvas::Canvas(const SpriteSheet& sprites, Surface& target)
    : sprites_(sprites),
      target_(target),
      regular_(asset_file("Inter-Medium.otf")),
      bold_(asset_file("Inter-Bold.otf")) {
  shapes_.reserve(expected_shape_quads);
}

void Canvas::begin() {
  const Vec2 size(target_.size());
  const float scale = canvas_scale(target_.size(), target_.touch_density(), zoom_);
  if (scale != scale_) {
    text_batches_.clear();
    regular_.forget_sizes();
    bold_.forget_sizes();
  }
  scale_ = scale;
  bounds_ = {0, 0, size.x / scale, size.y / scale};
  opacity = 1;
  view_ = {0, 0, std::max(size.x, 1.F), std::max(size.y, 1.F)};
}

void Canvas::end_layer() {
  target_.set_view(view_);
  target_.draw(shapes_, Blend::alpha, nullptr);
  shapes_.clear();
  icons_.draw(target_, sprites_);
  icons_.clear();
  for (TextBatch& batch : text_batches_) batch.flush(target_);
}

Box Canvas::snapped(Box box) const {
  const float left = std::round(box.x * scale_);
  const float top = std::round(box.y * scale_);
  return {left, top, std::round(box.right() * scale_) - left, std::round(box.bottom() * scale_) - top};
}

void Canvas::band(Box pixels, float radius, float outer, Colour outside, float inner, Colour inside) {
  const Rim out(pixels, radius, outer);
  const Rim in(pixels, radius, inner);
  for (int i = 0; i < out.count; ++i) {
    const int next = i + 1 == out.count ? 0 : i + 1;
    add_quad(shapes_, {out.points[i], outside}, {in.points[i], inside}, {in.points[next], inside},
             {out.points[next], outside});
  }
}

void Canvas::fill(Box box, Tint tint, float radius) {
  const Box pixels = snapped(box);
  const Colour solid = colour(tint);
  if (pixels.w <= 0 || pixels.h <= 0 || solid.a == 0) return;
  radius = std::min({radius * scale_, pixels.w / 2, pixels.h / 2});
  if (radius < 1) {
    shapes_.push_back(box_quad({pixels.x, pixels.y, pixels.w, pixels.h}, solid));
    return;
  }
  // Horizontal slices cost a software renderer less than a fan. A rim one pixel wide fades out round them.
  const Rim rim(pixels, radius, 0.5F);
  const auto vertex = [&](int index) { return Vertex{rim.points[index < 0 ? index + rim.count : index], solid}; };
  for (int i = rim.steps; i > -rim.steps - 1; --i) {
    add_quad(shapes_, vertex(i), vertex(i - 1), vertex(rim.count / 2 - i), vertex(rim.count / 2 - 1 - i));
  }
  band(pixels, radius, -0.5F, transparent(solid), 0.5F, solid);
}

void Canvas::stroke(Box box, Tint tint, float radius, float thickness) {
  const Box pixels = snapped(box);
  const Colour solid = colour(tint);
  const float width = std::max(1.F, std::round(thickness * scale_));
  radius = std::max(width + 0.5F, std::min({radius * scale_, pixels.w / 2, pixels.h / 2}));
  band(pixels, radius, -0.5F, transparent(solid), 0.5F, solid);
  if (width > 1) band(pixels, radius, 0.5F, solid, width - 0.5F, solid);
  band(pixels, radius, width - 0.5F, solid, width + 0.5F, transparent(solid));
}

void Canvas::plate(Box box, float radius) {
  fill(box, theme::glass, radius);
  stroke(box, {palette::white, 0.1F}, radius);
}

void Canvas::panel(Box box) {
  fill(box, theme::panel, 16);
  stroke(box, theme::lit, 16);
}

void Canvas::shade(Box box, Tint left, Tint right) {
  const Box pixels = snapped(box);
  add_quad(shapes_, {{pixels.x, pixels.y}, colour(left)}, {{pixels.right(), pixels.y}, colour(right)},
           {{pixels.right(), pixels.bottom()}, colour(right)}, {{pixels.x, pixels.bottom()}, colour(left)});
}

void Canvas::disc(Vec2 middle, float radius, Tint tint) {
  // A disc is a whole number of pixels across, so that it stays round wherever it is snapped to.
  const float across = std::max(2.F, std::round(2 * radius * scale_)) / scale_;
  fill(Box::around(middle, across, across), tint, across);
}

void Canvas::arc(Vec2 middle, float radius, float thickness, float from, float sweep, Tint tint, bool tapered) {
  constexpr int steps = 24;
  const Colour solid = colour(tint);
  // A cross-section has a solid middle, and a pixel on each side that fades out.
  const auto section = [&](int step) {
    const float along = as_float(step) / steps;
    const float half = thickness * scale_ / 2 * (tapered ? 4 * along * (1 - along) : 1);
    const Vec2 way = facing_at(from + sweep * along);
    const auto at = [&](float offset) { return middle * scale_ + way * (radius * scale_ + offset); };
    return std::array{Vertex{at(-half - 1), transparent(solid)}, Vertex{at(-half), solid}, Vertex{at(half), solid},
                      Vertex{at(half + 1), transparent(solid)}};
  };
  std::array<Vertex, 4> last = section(0);
  for (int step = 1; step <= steps; ++step) {
    const std::array<Vertex, 4> next = section(step);
    for (int edge = 0; edge < 3; ++edge) add_quad(shapes_, last[edge], last[edge + 1], next[edge + 1], next[edge]);
    last = next;
  }
}

void Canvas::bar(Box box, float share, Tint tint, Tint track) {
  fill(box, track, box.h / 2);
  if (share > 0) fill({box.x, box.y, std::max(box.h, box.w * std::min(share, 1.F)), box.h}, tint, box.h / 2);
}

void Canvas::icon(Sprite sprite, Vec2 middle, float size, Tint tint, Vec2 facing) {
  icons_.add(sprite, {.at = {std::round(middle.x * scale_), std::round(middle.y * scale_)},
                      .size = size * scale_,
                      .facing = facing,
                      .tint = colour(tint)});
}

TextBatch& Canvas::batch_for(const TextStyle& style) {
  Font& font = style.bold ? bold_ : regular_;
  for (TextBatch& batch : text_batches_) {
    if (batch.is_for(font, style.size * scale_)) return batch;
  }
  // In a small window, whole pixels would space the letters unevenly, and widen words by up to a tenth.
  return text_batches_.emplace_back(font, style.size * scale_, scale_ < 1 ? 2.F : 1.F);
}

float Canvas::width_of(std::string_view text, const TextStyle& style) {
  return batch_for(style).width_of(text) / scale_;
}

std::size_t Canvas::fitting(std::string_view text, float width, const TextStyle& style) {
  return batch_for(style).fitting(text, width * scale_);
}

std::string_view Canvas::cut_line(std::string_view& text, float width, const TextStyle& style) {
  const std::string_view whole = text.substr(0, text.find('\n'));
  std::size_t end = fitting(whole, width, style);
  if (const std::size_t space = whole.rfind(' ', end); end < whole.size() && space != std::string_view::npos) {
    end = space;
  }
  const std::string_view line = whole.substr(0, end);
  text.remove_prefix(end);
  if (end == 0 || text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(next_character(text, 0));
  return line;
}

float Canvas::height_of(std::string_view text, float width, const TextStyle& style) {
  float height = 0;
  for (; !text.empty(); height += style.line_height()) cut_line(text, width, style);
  return height;
}

void Canvas::paragraph(std::string_view words, Box box, const TextStyle& style) {
  while (!words.empty()) {
    const Box line = box.cut_top(style.line_height());
    const bool last = box.h + 0.5F < style.line_height();
    text(last ? words.substr(0, words.find('\n')) : cut_line(words, box.w, style), line, style);
    if (last) break;
  }
}

int Canvas::paged(std::span<const std::string> texts, Box box, int page, const TextStyle& style) {
  const int lines_per_page = std::max(static_cast<int>(box.h / style.line_height()), 1);
  int lines = 0;
  for (std::string_view rest : texts) {
    for (; !rest.empty(); ++lines) {
      const std::string_view line = cut_line(rest, box.w, style);
      if (lines / lines_per_page == page) text(line, box.cut_top(style.line_height()), style);
    }
  }
  return (lines + lines_per_page - 1) / lines_per_page;
}

float Canvas::text(std::string_view text, Box box, const TextStyle& style) {
  Phrase shortened;
  float width = width_of(text, style);
  if (width > box.w + 0.5F) {
    shortened.append("{}{}", text.substr(0, fitting(text, box.w - width_of(ellipsis, style), style)), ellipsis);
    text = shortened;
    width = width_of(text, style);
  }
  const float slack = style.align == Align::left ? 0 : style.align == Align::centre ? 0.5F : 1;
  const Vec2 start = Vec2(box.x + (box.w - width) * slack, box.middle().y) * scale_;
  TextBatch& batch = batch_for(style);
  if (style.outlined) batch.add(text, start, colour({palette::ink, 0.85F * style.tint.opacity}), true);
  batch.add(text, start, colour(style.tint), false);
  return width;
}

}  // namespace gridfire
