#pragma once

#include <algorithm>
#include <optional>

#include "common/core/bytes.hpp"

namespace gridfire {

/// A file that `gridfire_embed` built into the program.
struct EmbeddedFile {
  std::string_view name;
  ByteView bytes;
};

inline std::optional<ByteView> find_embedded(std::span<const EmbeddedFile> files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &EmbeddedFile::name);
  return found == files.end() ? std::nullopt : std::optional(found->bytes);
}

}  // namespace gridfire
