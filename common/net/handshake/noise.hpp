#pragma once

// Noise_NX_25519_ChaChaPoly_SHA256, as in revision 34 of the Noise Protocol Framework:
//   -> e
//   <- e, ee, s, es

#include "common/net/handshake/keys.hpp"

namespace gridfire {

constexpr std::size_t tag_size = 16;

/// Writes `plain.size() + tag_size` bytes to `out`, which may start where `plain` does.
void encrypt(const Key& key, std::uint64_t nonce, ByteView associated, ByteView plain, std::uint8_t* out);
/// Writes `sealed.size() - tag_size` bytes to `out`, if they are authentic.
[[nodiscard]] bool decrypt(const Key& key, std::uint64_t nonce, ByteView associated, ByteView sealed,
                           std::uint8_t* out);

struct NoiseOutcome {
  Key initiator_key{};  ///< Seals what the initiator sends.
  Key responder_key{};
  HandshakeHash hash{};
  PublicKey responder_identity{};
  Bytes response;  ///< For the responder, the second message. For the initiator, that message's payload.
};

/// The first message. Its payload is not secret, but the handshake fails if it is changed.
Bytes noise_initiation(const PublicKey& ephemeral, ByteView payload);

std::optional<NoiseOutcome> noise_respond(ByteView prologue, ByteView initiation, const KeyPair& identity,
                                          const KeyPair& ephemeral, ByteView payload);

/// Keeps no state, so a forged response does not spoil the real one.
std::optional<NoiseOutcome> noise_finish(ByteView prologue, ByteView initiation, const KeyPair& ephemeral,
                                         ByteView response);

}  // namespace gridfire
