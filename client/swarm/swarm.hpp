#pragma once

#include <map>

#include "client/swarm/autoplayer.hpp"
#include "common/net/faulty_link.hpp"
#include "common/net/invite.hpp"

namespace gridfire {

struct SwarmSettings {
  Invite invite;
  int count = 1;
  Duration length = 10s;  ///< Joining included.
  Style style = Style::fight;
  std::string name = "Swarm";
  std::vector<Key> identities;  ///< Each player has one, or else all are new.
  std::uint64_t seed = 1;
  LinkFaults faults;  ///< Of each direction.
};

struct SwarmReport {
  int joined = 0;
  int dropped = 0;
  int relayed = 0;  ///< They were on a hub's relay at the end.
  /// How many ended early, for each reason.
  std::map<std::string, int> failures;
  Duration slowest_join{};
  Duration played{};  ///< Summed over the players, as are the rest.
  Duration round_trips{};
  LinkReport totals;
  Feel feel;
};

/// Plays real sessions over real sockets until the time is up, none is left, or `stopped` returns true.
SwarmReport run_swarm(const SwarmSettings& settings, const std::function<bool()>& stopped);

}  // namespace gridfire
