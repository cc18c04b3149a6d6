#include "common/net/handshake/identity.hpp"

#include <sodium.h>

namespace gridfire {
namespace {

/// Stored roles and bans depend on the derivation, so its label never changes.
constexpr std::string_view derivation_label = "gridfire identity";
constexpr std::string_view signature_label = "gridfire join";

Bytes labelled(std::string_view label, const Key& subject) {
  Bytes message(label.begin(), label.end());
  message.insert(message.end(), subject.begin(), subject.end());
  return message;
}

struct SigningKey {
  SigningKey(const PublicKey& server_key, const Key& secret) {
    const Bytes subject = labelled(derivation_label, server_key);
    Key seed{};
    crypto_auth_hmacsha256(seed.data(), subject.data(), subject.size(), secret.data());
    crypto_sign_seed_keypair(identity.data(), key.data(), seed.data());
  }

  Identity identity{};
  std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES> key{};
};

}  // namespace

Identity identity_on(const PublicKey& server_key, const Key& secret) { return SigningKey(server_key, secret).identity; }

SignedHandshake sign_handshake(const HandshakeHash& hash, const PublicKey& server_key, const Key& secret) {
  const SigningKey signer(server_key, secret);
  const Bytes message = labelled(signature_label, hash);
  SignedHandshake made{.identity = signer.identity};
  crypto_sign_detached(made.signature.data(), nullptr, message.data(), message.size(), signer.key.data());
  return made;
}

bool signs_handshake(const SignedHandshake& offered, const HandshakeHash& hash) {
  const Bytes message = labelled(signature_label, hash);
  return crypto_sign_verify_detached(offered.signature.data(), message.data(), message.size(),
                                     offered.identity.data()) == 0;
}

}  // namespace gridfire
