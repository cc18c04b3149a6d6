#pragma once

#include "common/replay/replay.hpp"

namespace gridfire {

struct Verdict {
  /// The values run from the best to the worst.
  enum class Outcome : std::uint8_t {
    verified,      ///< Every tick in the file gave its recorded hash.
    unverifiable,  ///< Another simulation recorded it, or it begins in the middle of a match.
    failed,        ///< It is damaged, or a hash differs.
  };

  Outcome outcome = Outcome::verified;
  std::string reason;  ///< For a person, if it is not verified and `flaws` do not say why.
  ReplayFlaws flaws;
  std::int64_t ticks = 0;        ///< All that can be watched.
  std::uint64_t state_hash = 0;  ///< After the last tick that was simulated.
  int matches = 0;

  [[nodiscard]] bool verified() const { return outcome == Outcome::verified; }
};

/// Reads a replay to its end, and simulates its inputs again as far as it can. Throws `Error` if it is no replay.
Verdict verify_replay(ByteView file);

}  // namespace gridfire
