#include "server/host/access/credentials.hpp"

namespace gridfire {

Credentials::Credentials(const std::string& password, const std::string& admin_token, const PublicKey& server_key)
    : folded_token_(folded(admin_token)) {
  if (!password.empty()) password_key_ = password_key(password, server_key);
  if (!admin_token.empty()) admin_key_ = token_key(admin_token);
}

std::optional<Disconnect> Credentials::check_password(const std::optional<Proof>& proof, const HandshakeHash& handshake,
                                                      const Origin& from, Instant now) {
  if (!password_key_) return std::nullopt;
  if (!proof) return Disconnect{DisconnectReason::wrong_password};
  if (!password_guesses_.may_try(from, now)) {
    return Disconnect{DisconnectReason::wrong_password,
                      "There were too many wrong tries from your address; wait a minute."};
  }
  if (proof_is_valid(*proof, *password_key_, handshake)) return std::nullopt;
  password_guesses_.failed(from, now);
  return Disconnect{DisconnectReason::wrong_password};
}

bool Credentials::proves_admin(const Proof& proof, const HandshakeHash& handshake, const Origin& from, Instant now) {
  if (!admin_key_ || !token_guesses_.may_try(from, now)) return false;
  if (proof_is_valid(proof, *admin_key_, handshake)) return true;
  token_guesses_.failed(from, now);
  return false;
}

bool Credentials::reveals_token(std::string_view text) const {
  // The answer confirms a guess at a piece, so a piece is never shorter than the shortest token that a server accepts.
  constexpr std::size_t shortest_piece = 16;
  const std::string_view token = folded_token_;
  if (token.empty()) return false;
  const std::size_t piece = std::min(token.size(), std::max(shortest_piece, (token.size() - 1) / 2));
  const std::string key = folded(text);
  for (std::size_t start = 0; start + piece <= token.size(); ++start) {
    if (key.find(token.substr(start, piece)) != std::string::npos) return true;
  }
  return false;
}

}  // namespace gridfire
