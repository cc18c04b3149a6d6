#pragma once

#include <functional>
#include <memory>

#include "client/ui/input/preferences.hpp"
#include "client/ui/menus/progress.hpp"
#include "common/net/invite.hpp"
#include "common/protocol/messages.hpp"

namespace gridfire {

/// Shows the player some trouble that the game can go on from.
using Warn = std::function<void(const std::string&)>;

struct KnownServer {
  /// It has the pinned key, and the password that last let the player in.
  Invite invite;
  std::string name;
};

struct StoredToken {
  PublicKey server_key{};
  ReturnToken token{};
};

/// Keeps the tokens of one running client. While it lives, no other client on this machine gets them.
class TokenStore {
 public:
  virtual ~TokenStore() = default;

  [[nodiscard]] virtual std::optional<ReturnToken> find(const PublicKey& server_key) const = 0;
  virtual void store(const StoredToken& token) = 0;
};

/// Keeps what the game needs from one run to the next. No call throws: trouble is a warning, and the game goes on.
class Storage {
 public:
  virtual ~Storage() = default;

  virtual Preferences load_preferences() const = 0;
  virtual void save_preferences(const Preferences& preferences) const = 0;

  virtual Progress load_progress() const = 0;
  /// Keeps whatever is stored and better, as another client may have played since.
  virtual void add_progress(const Progress& progress) const = 0;

  /// The last one joined is first.
  virtual std::vector<KnownServer> load_servers() const = 0;
  /// Puts it first, in place of what was known of its address.
  virtual void remember_server(const KnownServer& server) const = 0;

  /// Gives the first of `name`'s stores that no running client holds.
  virtual std::unique_ptr<TokenStore> claim_tokens(std::string_view name) const = 0;

  /// Gives the player's secret, and makes one if there is none.
  virtual Key load_identity() const = 0;
  /// These two carry the identity to another browser or machine, as a small file. The player is told how an import
  /// went.
  virtual Bytes export_identity() const = 0;
  virtual void import_identity(ByteView file) const = 0;
};

}  // namespace gridfire
