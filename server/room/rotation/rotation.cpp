#include "server/room/rotation/rotation.hpp"

#include <algorithm>

namespace gridfire {

void Rotation::replace(std::vector<MatchChoice> entries) {
  entries_ = std::move(entries);
  next_ = 0;
}

std::vector<MatchChoice> Rotation::ballot(const MatchChoice& present, std::span<const std::string> suited_maps,
                                          const Resolve& resolve, std::size_t turn) const {
  std::vector<MatchChoice> ballot;
  const auto offer = [&](const MatchChoice& entry) {
    const MatchChoice choice = resolve(entry);
    if (ballot.size() < max_ballot_choices && std::ranges::find(ballot, choice) == ballot.end())
      ballot.push_back(choice);
  };
  if (entries_.size() > 1 || next_ == 0) {
    for (std::size_t i = 0; i + 1 < max_ballot_choices; ++i) offer(entries_[(next_ + i) % entries_.size()]);
    offer(present);
    return ballot;
  }
  // A map that the server's owner named stays until people vote for another.
  if (!first().map.empty() || present.mode == ModeKind::campaign) offer(present);
  // The suited maps take turns, so that an evening sees them all.
  if (!suited_maps.empty() && present.mode != ModeKind::campaign) {
    const std::size_t after = std::ranges::find(suited_maps, present.map) - suited_maps.begin() + 1;
    offer({suited_maps[after < suited_maps.size() ? after : 0], present.mode});
  }
  offer(present);
  // The owner's mode is always on offer. A campaign is too long to be voted into.
  if (first().mode != present.mode) offer(first());
  for (std::size_t i = 0; i < mode_facts.size(); ++i) {
    const auto mode = static_cast<ModeKind>((turn + i) % mode_facts.size());
    if (mode != present.mode && mode != ModeKind::campaign) offer({{}, mode});
  }
  return ballot;
}

void Rotation::advance_to(const MatchChoice& chosen) {
  for (std::size_t step = 0; step < entries_.size(); ++step) {
    const std::size_t index = (next_ + step) % entries_.size();
    if (entries_[index].mode != chosen.mode || (!entries_[index].map.empty() && entries_[index].map != chosen.map))
      continue;
    next_ = index + 1;
    return;
  }
}

}  // namespace gridfire
