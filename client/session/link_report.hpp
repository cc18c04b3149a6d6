#pragma once

#include <optional>

#include "common/core/time.hpp"

namespace gridfire {

/// For the network graph and the swarm's report.
struct LinkReport {
  Duration round_trip{};
  double loss = 0;  ///< From zero to one.
  Duration interpolation_delay{};
  Duration silence{};       ///< Since the server was last heard.
  Duration input_margin{};  ///< How long before its tick a recent input reached the server.
  /// Of the predicted place by the latest snapshot, in tiles. None while dead, and for a respawn.
  std::optional<double> correction;
  // Totals.
  std::int64_t snapshots = 0;
  std::int64_t bodies_seen = 0;  ///< Players and enemies, summed over snapshots.
  std::int64_t decode_errors = 0;
  std::int64_t bytes_in = 0;
  std::int64_t bytes_out = 0;
  std::int64_t shots = 0;  ///< As the server counted them.
  std::int64_t hits = 0;
  std::int64_t kills = 0;
};

}  // namespace gridfire
