#pragma once

#include <filesystem>

#include "client/game/storage.hpp"
#include "client/identity/identity_file.hpp"
#include "common/core/error.hpp"

namespace gridfire {

/// Keeps the game's storage as TOML files. A damaged file is reported and kept under another name, and what could be
/// read of it still counts. One from a newer version, or one that cannot be opened, is reported and left alone.
class FileStorage final : public Storage {
 public:
  static constexpr std::size_t most_servers = 1000;

  FileStorage(std::filesystem::path config, std::filesystem::path data, Warn warn)
      : config_(std::move(config)), data_(std::move(data)), warn_(std::move(warn)) {}

  Preferences load_preferences() const override;
  void save_preferences(const Preferences& preferences) const override;
  Progress load_progress() const override;
  void add_progress(const Progress& progress) const override;
  std::vector<KnownServer> load_servers() const override;
  void remember_server(const KnownServer& server) const override;
  std::unique_ptr<TokenStore> claim_tokens(std::string_view name) const override;
  Key load_identity() const override { return identity_.load(); }
  Bytes export_identity() const override { return identity_.exported(); }
  void import_identity(ByteView file) const override {
    try {
      warn_(identity_.import(file));
    } catch (const Error& error) {
      warn_(error.what());
    }
  }

 private:
  std::filesystem::path config_;
  std::filesystem::path data_;
  Warn warn_;
  /// The game began with the defaults, which must not replace the settings once those can be read again.
  mutable bool settings_unread_ = false;
  mutable IdentityFile identity_{data_ / IdentityFile::usual_name, warn_};
};

}  // namespace gridfire
