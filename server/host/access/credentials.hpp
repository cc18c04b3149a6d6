#pragma once

#include "common/net/handshake/keys.hpp"
#include "server/host/access/guess_limit.hpp"
#include "server/host/host_settings.hpp"

namespace gridfire {

/// Checks proofs of the password and of the admin token, and limits wrong guesses for each origin.
class Credentials {
 public:
  /// An empty password lets everyone in, and an empty token makes nobody an admin.
  Credentials(const std::string& password, const std::string& admin_token, const PublicKey& server_key);

  [[nodiscard]] bool needs_password() const { return password_key_.has_value(); }
  /// Without a key, everyone is let in.
  void set_password_key(const std::optional<Key>& key) { password_key_ = key; }
  /// Gives the refusal, if the proof does not let its sender in.
  std::optional<Disconnect> check_password(const std::optional<Proof>& proof, const HandshakeHash& handshake,
                                           const Origin& from, Instant now);
  bool proves_admin(const Proof& proof, const HandshakeHash& handshake, const Origin& from, Instant now);
  /// Whether `text` holds the admin token in any letter case, or as much of it as is left whole by one typing error.
  [[nodiscard]] bool reveals_token(std::string_view text) const;

 private:
  std::optional<Key> password_key_;
  std::optional<Key> admin_key_;
  std::string folded_token_;
  GuessLimit password_guesses_{{.burst = 30, .interval = 2s}};
  GuessLimit token_guesses_{{.burst = 5, .interval = 10s}};
};

}  // namespace gridfire
