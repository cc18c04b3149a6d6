#include "server/room/rotation/rotation.hpp"

namespace gridfire {

std::vector<MatchChoice> Rotation::ballot(const MatchChoice& present, std::span<const std::string> suited_maps,
                                          const Resolve& resolve) const {
  constexpr std::size_t ballot_length = 3;
  std::vector<MatchChoice> ballot;
  const auto offer = [&](const MatchChoice& entry) {
    const MatchChoice choice = resolve(entry);
    if (ballot.size() < ballot_length && std::ranges::find(ballot, choice) == ballot.end()) ballot.push_back(choice);
  };
  if (entries_.size() > 1) {
    for (std::size_t i = 1; i <= entries_.size(); ++i) offer(entries_[(index_ + i) % entries_.size()]);
  } else if (present.mode == ModeKind::campaign) {
    offer(present);
    offer({{}, ModeKind::horde});
  } else {
    // A map that the server's owner named stays until people vote for another.
    if (!first().map.empty()) offer(present);
    for (const std::string& map : suited_maps.first(std::min<std::size_t>(suited_maps.size(), 2))) {
      if (map != present.map) offer({map, present.mode});
    }
    offer(present);
  }
  return ballot;
}

void Rotation::advance_to(const MatchChoice& chosen) {
  for (std::size_t step = 0; step < entries_.size(); ++step) {
    const MatchChoice& next = entries_[++index_ %= entries_.size()];
    if (next.mode == chosen.mode && (next.map.empty() || next.map == chosen.map)) return;
  }
}

}  // namespace gridfire
