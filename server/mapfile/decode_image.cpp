#include "server/mapfile/decode_image.hpp"

#include <cstdlib>
#include <memory>

#include "common/core/error.hpp"

namespace {

/// A PNG's pixel stream can unpack to far more than its header says, and stb_image would follow it to 4 GB.
void* grow_within_limit(void* block, std::size_t size) {
  return size > 2 * gridfire::max_image_file_bytes ? nullptr : std::realloc(block, size);
}

}  // namespace

#define STBI_MALLOC std::malloc
#define STBI_FREE std::free
#define STBI_REALLOC grow_within_limit
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wold-style-cast"
#include <stb/stb_image.h>

namespace gridfire {

PixelSize measure_image(ByteView file) {
  PixelSize size;
  if (file.size() > max_image_file_bytes ||
      stbi_info_from_memory(file.data(), static_cast<int>(file.size()), &size.width, &size.height, nullptr) == 0) {
    throw Error("it is damaged, far too large, or not a PNG, JPEG, GIF or BMP: save it as a PNG");
  }
  // A BMP that is stored from the top down gives its height as negative.
  const std::int64_t height = std::abs(std::int64_t{size.height});
  if (size.width < 1 || height < 1 || size.width > max_image_side || height > max_image_side ||
      size.width * height > max_image_pixels) {
    throw Error("it is {} x {} pixels, and an image is at most {} a side and {} million in all: split it", size.width,
                height, max_image_side, max_image_pixels / 1'000'000);
  }
  return {size.width, static_cast<int>(height)};
}

Image decode_image(ByteView file) {
  auto [width, height] = measure_image(file);
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, nullptr, 4), stbi_image_free);
  if (!pixels) throw Error("its pixels are damaged: save it again");
  return {width, height, Bytes(pixels.get(), pixels.get() + std::size_t{4} * width * height)};
}

}  // namespace gridfire
