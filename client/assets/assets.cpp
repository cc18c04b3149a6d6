#include "client/assets/assets.hpp"

#include "common/core/embedded.hpp"

namespace gridfire {

std::span<const EmbeddedFile> client_asset_files();

ByteView asset_file(std::string_view name) { return find_embedded(client_asset_files(), name).value(); }

}  // namespace gridfire
