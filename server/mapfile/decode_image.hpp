#pragma once

#include "common/map/art.hpp"

namespace gridfire {

constexpr int max_image_side = 16'384;
constexpr std::int64_t max_image_pixels = std::int64_t{8192} * 8192;
constexpr std::size_t max_image_file_bytes = std::size_t{64} << 20;

/// Reads only the header of a PNG, JPEG, GIF or BMP. Throws `Error` if it is none of these or is past the limits.
PixelSize measure_image(ByteView file);

/// Throws `Error` as `measure_image` does, and if the pixels are damaged.
Image decode_image(ByteView file);

}  // namespace gridfire
