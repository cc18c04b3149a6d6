#pragma once

#include <array>
#include <optional>
#include <string>

#include "common/core/bytes.hpp"

namespace gridfire {

using Key = std::array<std::uint8_t, 32>;
using PublicKey = Key;
/// The same at both ends of one connection, and different for every other.
using HandshakeHash = std::array<std::uint8_t, 32>;
using Proof = std::array<std::uint8_t, 32>;

/// X25519. To store one, store `secret`.
struct KeyPair {
  Key secret{};
  PublicKey public_key{};

  static KeyPair generate(const Entropy& entropy);
  static KeyPair from_secret(const Key& secret);
};

/// 43 characters of URL-safe base64.
std::string key_to_text(const Key& key);
/// Ignores white space.
std::optional<Key> key_from_text(std::string_view text);

/// Argon2id, salted with the server's key. It takes 32 MiB and some 50 ms, so derive it once and keep it.
Key password_key(std::string_view password, const PublicKey& server_key);
/// For a random token, which needs no stretching.
Key token_key(std::string_view token);

/// Shows that one holds `key`, in a way that is of no use on any other connection.
Proof prove(const Key& key, const HandshakeHash& hash);
/// Takes the same time wherever the proof is wrong.
bool proof_is_valid(const Proof& proof, const Key& key, const HandshakeHash& hash);

}  // namespace gridfire
