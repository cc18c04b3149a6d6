#include "tests/support/arena/nonce_ledger.hpp"

#include <sodium.h>

#include <utility>

#include "common/core/bytes.hpp"
#include "common/core/random.hpp"

namespace gridfire {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the C function below has no other way to it
NonceLedger* open_ledger = nullptr;

}  // namespace

NonceLedger::NonceLedger(std::function<void()> on_repeat)
    : on_repeat_(std::move(on_repeat)), outer_(std::exchange(open_ledger, this)) {}

NonceLedger::~NonceLedger() { close(); }

void NonceLedger::close() { open_ledger = outer_; }

void NonceLedger::note(std::size_t use) {
  if (!uses_.insert(use).second) on_repeat_();
}

// The linker's --wrap sends every call of the cipher here.
extern "C" decltype(crypto_aead_chacha20poly1305_ietf_encrypt) __real_crypto_aead_chacha20poly1305_ietf_encrypt;

extern "C" int __wrap_crypto_aead_chacha20poly1305_ietf_encrypt(
    unsigned char* out, unsigned long long* out_size, const unsigned char* plain, unsigned long long plain_size,
    const unsigned char* header, unsigned long long header_size, const unsigned char* unused,
    const unsigned char* nonce, const unsigned char* key) {
  const auto hash = [](ByteView bytes) { return std::hash<std::string_view>()(text_of(bytes)); };
  if (open_ledger != nullptr) {
    open_ledger->note(scramble(hash({key, crypto_aead_chacha20poly1305_ietf_KEYBYTES})) ^
                      hash({nonce, crypto_aead_chacha20poly1305_ietf_NPUBBYTES}));
  }
  return __real_crypto_aead_chacha20poly1305_ietf_encrypt(out, out_size, plain, plain_size, header, header_size, unused,
                                                          nonce, key);
}

}  // namespace gridfire
