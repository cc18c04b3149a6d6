#pragma once

#include <cstdint>
#include <functional>
#include <unordered_set>

namespace gridfire {

/// While it lives, it sees the key and the nonce of everything that is encrypted, at libsodium's own door.
class NonceLedger {
 public:
  explicit NonceLedger(std::function<void()> on_repeat);
  NonceLedger(const NonceLedger&) = delete;
  NonceLedger& operator=(const NonceLedger&) = delete;
  ~NonceLedger();

  /// Stops looking, for a benchmark that must not measure this.
  void close();
  /// Takes a hash of a key and a nonce.
  void note(std::size_t use);
  void clear() { uses_ = decltype(uses_)(); }
  [[nodiscard]] std::size_t size() const { return uses_.size(); }

 private:
  std::function<void()> on_repeat_;
  std::unordered_set<std::size_t> uses_;
  NonceLedger* outer_;
};

}  // namespace gridfire
