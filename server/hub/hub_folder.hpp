#pragma once

#include <filesystem>

#include "common/net/handshake/keys.hpp"

namespace gridfire {

/// Where a hub keeps its secret. A damaged file is never replaced, as every code would change. Every call throws
/// `Error`.
class HubFolder {
 public:
  explicit HubFolder(std::filesystem::path path) : path_(std::move(path)) {}

  /// Makes the folder and the secret if they are missing.
  [[nodiscard]] Key open() const;
  /// Throws if `open` would, and writes nothing.
  void check() const;

  /// Where the hub that last used the folder listens, for a health check that is not told.
  [[nodiscard]] std::string address() const;
  void save_address(const std::string& address) const;

 private:
  [[nodiscard]] std::optional<Key> secret() const;

  std::filesystem::path path_;
};

}  // namespace gridfire
