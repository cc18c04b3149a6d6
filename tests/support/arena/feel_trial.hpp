#pragma once

#include "client/swarm/feel_meter.hpp"
#include "common/net/faulty_link.hpp"

namespace gridfire {

struct FeelTrial {
  LinkTrouble link;
  bool lag_compensation = true;
  double frames_per_second = 60;
  Duration length = 1min;
  int enemies = 12;
};

struct FeelResult {
  Feel feel;
  int dropped = 0;
  double bytes_down_per_second = 0;  ///< For each player.
};

/// Four players who stop, start and shoot at each other and at any enemies, in a map with pillars. Hits do no harm,
/// so no outside force moves anyone.
FeelResult run_feel_trial(const FeelTrial& trial);

}  // namespace gridfire
