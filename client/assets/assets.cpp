#include "client/assets/assets.hpp"

#include "common/core/embedded.hpp"
#include "common/core/error.hpp"

namespace gridfire {

std::span<const EmbeddedFile> client_asset_files();

namespace {

ByteView asset_file(std::string_view name) { return find_embedded(client_asset_files(), name).value(); }

template <class Resource>
void load_asset(Resource& resource, std::string_view name) {
  const ByteView bytes = asset_file(name);
  if (!resource.loadFromMemory(bytes.data(), bytes.size())) {
    throw Error("The built-in file {} cannot be read. Build the game again.", name);
  }
}

}  // namespace

Assets::Assets() {
  load_asset(regular, "Inter-Medium.otf");
  load_asset(bold, "Inter-Bold.otf");
}

sf::Image embedded_image(std::string_view name) {
  sf::Image image;
  load_asset(image, name);
  return image;
}

std::string_view font_licence() { return text_of(asset_file("inter-licence.txt")); }

}  // namespace gridfire
