#pragma once

#include <optional>

#include "common/core/time.hpp"

namespace gridfire {

/// The network graph and the swarm's report show these figures.
struct LinkReport {
  Duration round_trip{};
  double loss = 0;       ///< From zero to one.
  bool relayed = false;  ///< Datagrams go by way of a hub.
  Duration interpolation_delay{};
  Duration silence{};       ///< Since the server was last heard.
  Duration input_margin{};  ///< How long before its tick a recent input reached the server.
  /// How far the latest snapshot moved the predicted place, in tiles. There is none while dead, or for a respawn.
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
