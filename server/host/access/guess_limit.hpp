#pragma once

#include "common/net/allowance.hpp"
#include "server/room/people/origin_memory.hpp"

namespace gridfire {

/// Slows down whoever keeps getting a secret wrong, by origin.
class GuessLimit {
 public:
  explicit GuessLimit(Allowance for_each_origin) : each_(for_each_origin) {}

  /// While this is false, even the right secret must be refused, or the answer would still tell.
  [[nodiscard]] bool may_try(const Origin& origin, Instant now) const { return left_to(origin).has_one(now); }

  void failed(const Origin& origin, Instant now) {
    Allowance left = left_to(origin);
    left.take(now);
    spent_.hold(origin, left.restored, now);
  }

 private:
  [[nodiscard]] Allowance left_to(const Origin& origin) const {
    return {each_.burst, each_.interval, spent_.until(origin)};
  }

  Allowance each_;
  OriginMemory spent_;
};

}  // namespace gridfire
