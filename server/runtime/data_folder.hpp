#pragma once

#include <filesystem>

#include "common/net/keys.hpp"
#include "server/host/host_settings.hpp"

namespace gridfire {

struct ServerIdentity {
  KeyPair key;
  std::string admin_token;
};

/// What servers keep between runs, and share. Each file is replaced atomically and is its owner's alone. A file that is
/// damaged, or is from a later release, is never replaced: every function throws `Error`, naming it.
class DataFolder {
 public:
  explicit DataFolder(std::filesystem::path path) : path_(std::move(path)) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Makes the folder, the key and the token, where they are missing.
  void prepare() const;
  /// Reads whatever is there and asks whether the folder could be written, but writes nothing.
  void check() const;

  [[nodiscard]] ServerIdentity identity() const;

  [[nodiscard]] std::vector<Ban> bans() const;
  /// Makes the same change to the file, and keeps what other servers have put there.
  void change_bans(const std::vector<Ban>& before, const std::vector<Ban>& after) const;

  /// Where the server that last used the folder listens, for a health check that is not told.
  [[nodiscard]] std::string address() const;
  void save_address(const std::string& address) const;

 private:
  [[nodiscard]] bool holds(std::string_view name) const;
  [[nodiscard]] KeyPair key() const;
  [[nodiscard]] std::string admin_token() const;

  std::filesystem::path path_;
};

}  // namespace gridfire
