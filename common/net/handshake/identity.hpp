#pragma once

// A player has one secret and no account. Each server sees another Ed25519 key that is derived from it, so servers
// cannot follow a player about.

#include "common/net/handshake/keys.hpp"

namespace gridfire {

/// What one server knows a player by.
using Identity = PublicKey;
using Signature = std::array<std::uint8_t, 64>;

struct SignedHandshake {
  Identity identity{};
  Signature signature{};
};

Identity identity_on(const PublicKey& server_key, const Key& secret);
/// The signature is of no use on any other connection.
SignedHandshake sign_handshake(const HandshakeHash& hash, const PublicKey& server_key, const Key& secret);
bool signs_handshake(const SignedHandshake& offered, const HandshakeHash& hash);

}  // namespace gridfire
