#pragma once

#include <filesystem>
#include <functional>

#include "common/net/handshake/keys.hpp"

namespace gridfire {

/// Keeps a player's one secret. An exported identity is a copy of this file.
class IdentityFile {
 public:
  static constexpr std::size_t max_bytes = 4096;
  static constexpr std::string_view usual_name = "identity.toml";

  /// `warn` gets what the player must know, such as that the file was damaged.
  IdentityFile(std::filesystem::path path, std::function<void(const std::string&)> warn)
      : path_(std::move(path)), warn_(std::move(warn)) {}

  /// Reads the secret, or makes one. A damaged file is kept under another name. Where nothing can be stored, the secret
  /// lasts as long as this object.
  Key load();
  /// Gives the file's text.
  Bytes exported();
  /// Takes what `exported` gave, keeps the file that it replaces under another name, and returns a message that says
  /// so. Throws `Error`, and then changes nothing.
  std::string import(ByteView text);

 private:
  [[nodiscard]] Key load_or_make() const;
  [[nodiscard]] std::filesystem::path marker() const;
  void store(const Key& secret) const;

  std::filesystem::path path_;
  std::function<void(const std::string&)> warn_;
  std::optional<Key> unstored_;
};

}  // namespace gridfire
