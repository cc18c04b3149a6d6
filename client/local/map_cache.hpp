#pragma once

#include <filesystem>
#include <optional>

#include "common/protocol/bundle.hpp"

namespace gridfire {

/// Keeps the map bundles that were downloaded. A file's name is its hash and nothing else, so a server has no say in
/// where a client writes. Several clients may share the folder. A cache that cannot be read or written is just empty.
class MapCache {
 public:
  /// `folder` is made when it is first needed. Past `most_bytes`, the maps used longest ago are deleted.
  explicit MapCache(std::filesystem::path folder, std::uintmax_t most_bytes = std::uintmax_t{256} << 20);

  /// Returns nothing unless the stored bytes still have this hash.
  [[nodiscard]] std::optional<Bytes> load(const BundleHash& hash) const;

  /// Returns whether it was stored. Bytes that do not have this hash never are.
  bool store(const BundleHash& hash, ByteView bundle) const;

 private:
  [[nodiscard]] std::filesystem::path path_of(const BundleHash& hash) const;
  void make_room(std::uintmax_t bytes) const;

  std::filesystem::path folder_;
  std::uintmax_t most_bytes_;
};

}  // namespace gridfire
