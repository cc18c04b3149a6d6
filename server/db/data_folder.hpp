#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "common/io/files.hpp"
#include "common/net/handshake/keys.hpp"
#include "server/db/database.hpp"

namespace gridfire {

struct ServerIdentity {
  KeyPair key;
  std::string admin_token;
};

/// Where servers keep their key, their admin token, their database and their maps. Any number may share one. Each file
/// is its owner's alone, and one that is damaged or from a later release is never replaced. Every call throws `Error`.
class DataFolder {
 public:
  static constexpr std::string_view key_name = "key.toml";
  static constexpr std::string_view token_name = "admin-token";
  static constexpr std::string_view database_name = "gridfire.db";
  static constexpr std::string_view maps_name = "maps";
  static constexpr std::string_view replays_name = "replays";
  /// The mark of `FolderLocks` that every running server sets.
  static constexpr std::uint32_t in_use_mark = 0;

  using Log = std::function<void(Severity, std::string_view text)>;

  /// What a running server holds.
  struct Opened {
    FolderLocks locks;
    Database database;
  };

  explicit DataFolder(std::filesystem::path path) : path_(std::move(path)) {}

  /// Whether a server leaves a file of this name in the folder, and has no need to get it back.
  static bool is_by_product(const std::string& name);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Makes whatever is missing, finishes a restore that was cut off, and imports the files of 0.1.0.
  [[nodiscard]] Opened open(const Log& log) const;
  /// Throws if `open` would, and writes nothing.
  void check(const Log& log) const;

  /// Throws unless a server has run here.
  void expect_a_server() const;
  [[nodiscard]] ServerIdentity identity() const;
  /// The saves that a server would find, those still to be imported included. It writes nothing.
  [[nodiscard]] std::vector<SaveRecord> saves() const;
  /// The newest is first. It writes nothing.
  [[nodiscard]] std::vector<MatchResult> results(std::int64_t most) const;

  /// Where the server that last used the folder listens, for a health check that is not told.
  [[nodiscard]] std::string address() const;
  void save_address(const std::string& address) const;

 private:
  [[nodiscard]] bool holds(std::string_view name) const { return file_exists(path_ / name); }
  [[nodiscard]] KeyPair key() const;
  [[nodiscard]] std::string admin_token() const;
  void expect_writable() const;
  void check_own_files() const;
  void make_missing_files() const;

  std::filesystem::path path_;
};

}  // namespace gridfire
