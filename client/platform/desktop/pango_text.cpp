#include <pango/pangocairo.h>

#include <cstring>

#include "client/platform/desktop/system_text.hpp"

namespace gridfire {
namespace {

template <class Object, class Release>
std::unique_ptr<Object, Release> owning(Object* object, Release release) {
  return {object, release};
}

/// Cairo's pixels are words, whose colours are multiplied by their alpha.
Colour colour_of(std::uint32_t word) {
  const std::uint32_t alpha = word >> 24;
  const auto channel = [&](int shift) {
    return static_cast<std::uint8_t>(alpha == 0 ? 0 : (word >> shift & 0xff) * 255 / alpha);
  };
  return {channel(16), channel(8), channel(0), static_cast<std::uint8_t>(alpha)};
}

auto layout_of(std::string_view text, int size, bool bold) {
  const auto context = owning(pango_font_map_create_context(pango_cairo_font_map_get_default()), g_object_unref);
  // A desktop may ask for coloured fringes, which suit only an opaque background.
  const auto options = owning(cairo_font_options_create(), cairo_font_options_destroy);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context.get(), options.get());
  const auto font =
      owning(pango_font_description_from_string(bold ? "Sans Bold" : "Sans"), pango_font_description_free);
  pango_font_description_set_absolute_size(font.get(), size * PANGO_SCALE);
  auto layout = owning(pango_layout_new(context.get()), g_object_unref);
  pango_layout_set_font_description(layout.get(), font.get());
  pango_layout_set_text(layout.get(), text.data(), static_cast<int>(text.size()));
  return layout;
}

}  // namespace

float measure_system_text(std::string_view text, int size, bool bold) {
  const auto layout = layout_of(text, size, bold);
  PangoRectangle logical{};
  pango_layout_line_get_pixel_extents(pango_layout_get_line_readonly(layout.get(), 0), nullptr, &logical);
  return static_cast<float>(logical.width);
}

TextPicture draw_system_text(std::string_view text, int size, bool bold) {
  const auto layout = layout_of(text, size, bold);

  // These are measured from the start of the baseline. Stacked marks may reach far, and are cut off.
  PangoLayoutLine* const line = pango_layout_get_line_readonly(layout.get(), 0);
  PangoRectangle ink{};
  PangoRectangle logical{};
  pango_layout_line_get_pixel_extents(line, &ink, &logical);
  const int top = std::max(ink.y, -2 * size);
  const Vec2i extent(ink.width, std::max(std::min(ink.y + ink.height, size) - top, 0));
  TextPicture picture{Bitmap::filled(extent, {}), Vec2(Vec2i(ink.x, top)), static_cast<float>(logical.width)};

  const auto surface =
      owning(cairo_image_surface_create_for_data(picture.pixels.rgba.data(), CAIRO_FORMAT_ARGB32, extent.x, extent.y,
                                                 extent.x * static_cast<int>(sizeof(Colour))),
             cairo_surface_destroy);
  std::ranges::fill(picture.pixels.rgba, 0);
  const auto pen = owning(cairo_create(surface.get()), cairo_destroy);
  cairo_set_source_rgb(pen.get(), 1, 1, 1);
  cairo_move_to(pen.get(), -ink.x, -top);
  pango_cairo_show_layout_line(pen.get(), line);
  cairo_surface_finish(surface.get());
  for (std::size_t at = 0; at < picture.pixels.rgba.size(); at += sizeof(Colour)) {
    std::uint32_t word = 0;
    std::memcpy(&word, &picture.pixels.rgba[at], sizeof word);
    const Colour colour = colour_of(word);
    std::memcpy(&picture.pixels.rgba[at], &colour, sizeof colour);
  }
  return picture;
}

}  // namespace gridfire
