#include "common/net/handshake/noise.hpp"

#include <sodium.h>

#include "common/net/fields.hpp"

namespace gridfire {
namespace {

std::array<std::uint8_t, 12> chacha_nonce(std::uint64_t counter) {
  std::array<std::uint8_t, 12> nonce{};
  FieldWriter(ByteSpan(nonce).subspan(4)).number(counter, 8);
  return nonce;
}

Key hmac(const Key& key, ByteView message) {
  Key mac{};
  crypto_auth_hmacsha256(mac.data(), message.data(), message.size(), key.data());
  return mac;
}

/// The specification's HKDF, with two outputs.
std::pair<Key, Key> hkdf(const Key& chaining_key, ByteView material) {
  const Key extracted = hmac(chaining_key, material);
  const Key first = hmac(extracted, std::array<std::uint8_t, 1>{1});
  std::array<std::uint8_t, sizeof(Key) + 1> next{};
  std::ranges::copy(first, next.begin());
  next.back() = 2;
  return {first, hmac(extracted, next)};
}

PublicKey leading_key(ByteView message) {
  PublicKey key{};
  std::ranges::copy(message.first(key.size()), key.begin());
  return key;
}

/// The specification's SymmetricState, from just after the first message. In this pattern each key seals one
/// message, so every nonce is zero.
class SymmetricState {
 public:
  SymmetricState(ByteView prologue, ByteView initiation) {
    // The name is exactly as long as a hash, and so is neither padded nor hashed.
    hash_ = chaining_key_ = leading_key(bytes_of("Noise_NX_25519_ChaChaPoly_SHA256"));
    mix_hash(prologue);
    mix_hash(initiation.first(sizeof(PublicKey)));
    mix_hash(initiation.subspan(sizeof(PublicKey)));
  }

  void mix_hash(ByteView data) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, hash_.data(), hash_.size());
    crypto_hash_sha256_update(&state, data.data(), data.size());
    crypto_hash_sha256_final(&state, hash_.data());
  }

  /// False for a public key that would make the secret known.
  bool mix_shared_secret(const KeyPair& ours, const PublicKey& theirs) {
    Key shared{};
    if (crypto_scalarmult(shared.data(), ours.secret.data(), theirs.data()) != 0) return false;
    std::tie(chaining_key_, key_) = hkdf(chaining_key_, shared);
    return true;
  }

  void encrypt_and_hash(ByteView plain, Bytes& message) {
    const std::size_t at = message.size();
    message.resize(at + plain.size() + tag_size);
    encrypt(key_, 0, hash_, plain, &message[at]);
    mix_hash(ByteView(message).subspan(at));
  }

  bool decrypt_and_hash(ByteView sealed, std::uint8_t* out) {
    if (!decrypt(key_, 0, hash_, sealed, out)) return false;
    mix_hash(sealed);
    return true;
  }

  [[nodiscard]] NoiseOutcome split(const PublicKey& responder_identity, Bytes response) const {
    const auto [initiator_key, responder_key] = hkdf(chaining_key_, {});
    return {initiator_key, responder_key, hash_, responder_identity, std::move(response)};
  }

 private:
  Key chaining_key_{};
  HandshakeHash hash_{};
  Key key_{};
};

}  // namespace

void encrypt(const Key& key, std::uint64_t nonce, ByteView associated, ByteView plain, std::uint8_t* out) {
  crypto_aead_chacha20poly1305_ietf_encrypt(out, nullptr, plain.data(), plain.size(), associated.data(),
                                            associated.size(), nullptr, chacha_nonce(nonce).data(), key.data());
}

bool decrypt(const Key& key, std::uint64_t nonce, ByteView associated, ByteView sealed, std::uint8_t* out) {
  return sealed.size() >= tag_size && crypto_aead_chacha20poly1305_ietf_decrypt(
                                          out, nullptr, nullptr, sealed.data(), sealed.size(), associated.data(),
                                          associated.size(), chacha_nonce(nonce).data(), key.data()) == 0;
}

Bytes noise_initiation(const PublicKey& ephemeral, ByteView payload) {
  Bytes message(ephemeral.begin(), ephemeral.end());
  message.insert(message.end(), payload.begin(), payload.end());
  return message;
}

std::optional<NoiseOutcome> noise_respond(ByteView prologue, ByteView initiation, const KeyPair& identity,
                                          const KeyPair& ephemeral, ByteView payload) {
  if (initiation.size() < sizeof(PublicKey)) return std::nullopt;
  const PublicKey theirs = leading_key(initiation);
  SymmetricState state(prologue, initiation);

  Bytes response(ephemeral.public_key.begin(), ephemeral.public_key.end());
  state.mix_hash(ephemeral.public_key);
  if (!state.mix_shared_secret(ephemeral, theirs)) return std::nullopt;
  state.encrypt_and_hash(identity.public_key, response);
  if (!state.mix_shared_secret(identity, theirs)) return std::nullopt;
  state.encrypt_and_hash(payload, response);
  return state.split(identity.public_key, std::move(response));
}

std::optional<NoiseOutcome> noise_finish(ByteView prologue, ByteView initiation, const KeyPair& ephemeral,
                                         ByteView response) {
  FieldReader reader(response);
  const ByteView theirs = reader.bytes(sizeof(PublicKey));
  const ByteView sealed_identity = reader.bytes(sizeof(PublicKey) + tag_size);
  const ByteView sealed_payload = reader.rest();
  if (sealed_payload.size() < tag_size) return std::nullopt;

  SymmetricState state(prologue, initiation);
  PublicKey identity{};
  Bytes payload(sealed_payload.size() - tag_size);
  state.mix_hash(theirs);
  if (!state.mix_shared_secret(ephemeral, leading_key(theirs)) ||
      !state.decrypt_and_hash(sealed_identity, identity.data()) || !state.mix_shared_secret(ephemeral, identity) ||
      !state.decrypt_and_hash(sealed_payload, payload.data())) {
    return std::nullopt;
  }
  return state.split(identity, std::move(payload));
}

}  // namespace gridfire
