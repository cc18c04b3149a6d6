#pragma once

// What the game keeps between runs, as TOML. A file that cannot be read in full is reported and kept under another
// name, and what could be read of it still counts. One from a newer version is reported and left alone.

#include <filesystem>
#include <functional>

#include "client/ui/input/preferences.hpp"
#include "common/io/files.hpp"
#include "common/net/invite.hpp"
#include "common/protocol/messages.hpp"

namespace gridfire {

/// Tells the player of trouble that the game can go on from.
using Warn = std::function<void(const std::string&)>;

struct KnownServer {
  /// With the pinned key, and the password that last let the player in.
  Invite invite;
  std::string name;
};

struct StoredToken {
  PublicKey server_key{};
  ReturnToken token{};
};

class Storage {
 public:
  static constexpr std::size_t most_servers = 1000;

  Storage(std::filesystem::path config, std::filesystem::path data, Warn warn)
      : config_(std::move(config)), data_(std::move(data)), warn_(std::move(warn)) {}

  Preferences load_preferences() const;
  void save_preferences(const Preferences& preferences) const;

  /// The last one joined is first.
  std::vector<KnownServer> load_servers() const;
  /// Puts it first, in place of what was known of its address.
  void remember_server(const KnownServer& server) const;

  /// The tokens of one running client. While it lives, no other client on this machine gets them.
  class Tokens {
   public:
    [[nodiscard]] std::optional<ReturnToken> find(const PublicKey& server_key) const;
    void store(const StoredToken& token);

   private:
    friend Storage;

    std::optional<FileLock> lock_;
    std::filesystem::path path_;
    Warn warn_;
    std::vector<StoredToken> tokens_;
  };

  /// The first of `name`'s token files that no running client holds.
  Tokens claim_tokens(std::string_view name) const;

 private:
  std::filesystem::path config_;
  std::filesystem::path data_;
  Warn warn_;
};

}  // namespace gridfire
