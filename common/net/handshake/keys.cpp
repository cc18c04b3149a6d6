#include "common/net/handshake/keys.hpp"

#include <sodium.h>

#include "common/core/error.hpp"
#include "common/net/fields.hpp"

namespace gridfire {
namespace {

constexpr int key_alphabet = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

/// Chooses the fastest code for this processor. Nothing is sealed before a key has been made, so this is called there.
void start_sodium() {
  if (sodium_init() < 0) throw Error("The cryptography library cannot start.");
}

}  // namespace

KeyPair KeyPair::generate(const Entropy& entropy) { return from_secret(random_bytes<sizeof(Key)>(entropy)); }

KeyPair KeyPair::from_secret(const Key& secret) {
  start_sodium();
  KeyPair pair{.secret = secret};
  crypto_scalarmult_base(pair.public_key.data(), secret.data());
  return pair;
}

std::string key_to_text(const Key& key) {
  std::array<char, 44> text{};
  return sodium_bin2base64(text.data(), text.size(), key.data(), key.size(), key_alphabet);
}

std::optional<Key> key_from_text(std::string_view text) {
  Key key{};
  std::size_t size = 0;
  // libsodium 1.0.18 reads a byte over 127 as a digit.
  if (text.empty() || std::ranges::any_of(bytes_of(text), [](std::uint8_t byte) { return byte > 127; })) {
    return std::nullopt;
  }
  const int failed =
      sodium_base642bin(key.data(), key.size(), text.data(), text.size(), " \t\r\n", &size, nullptr, key_alphabet);
  if (failed != 0 || size != key.size()) return std::nullopt;
  return key;
}

Key password_key(std::string_view password, const PublicKey& server_key) {
  constexpr int passes = 2;
  constexpr std::size_t memory = std::size_t{32} << 20;
  start_sodium();
  const std::string text(password);
  Key key{};
  // The salt is the first 16 bytes of the server's key.
  if (crypto_pwhash(key.data(), key.size(), text.c_str(), text.size(), server_key.data(), passes, memory,
                    crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw Error("Checking a password takes 32 MiB of memory, which are not free.");
  }
  return key;
}

Key token_key(std::string_view token) {
  Key key{};
  crypto_hash_sha256(key.data(), bytes_of(token).data(), token.size());
  return key;
}

Proof prove(const Key& key, const HandshakeHash& hash) {
  Proof proof{};
  crypto_auth_hmacsha256(proof.data(), hash.data(), hash.size(), key.data());
  return proof;
}

bool proof_is_valid(const Proof& proof, const Key& key, const HandshakeHash& hash) {
  return crypto_auth_hmacsha256_verify(proof.data(), hash.data(), hash.size(), key.data()) == 0;
}

}  // namespace gridfire
