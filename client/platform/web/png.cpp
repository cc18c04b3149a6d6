// A browser decodes pictures only in its own time, and loses the colour of clear pixels.

#include <memory>

#include "client/platform/bitmap.hpp"
#include "common/core/error.hpp"

#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>

namespace gridfire {

Bitmap decode_png(ByteView file) {
  Vec2i size;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &size.x, &size.y, nullptr, 4), stbi_image_free);
  if (!pixels) throw Error("A built-in picture is damaged. Build the game again.");
  return {size, Bytes(pixels.get(), pixels.get() + sizeof(Colour) * size.x * size.y)};
}

}  // namespace gridfire
