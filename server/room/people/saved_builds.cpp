#include "server/room/people/saved_builds.hpp"

namespace gridfire {

std::string SavedBuilds::name_of_owner(const Seat& seat) {
  return seat.own_name.empty() ? seat.name_key : folded(seat.own_name.str());
}

std::string SavedBuilds::identity_of_owner(const Seat& seat) {
  return seat.is_person() ? key_to_text(seat.identity) : "";
}

void SavedBuilds::replace(std::vector<SavedBuild> builds) {
  entries_.clear();
  for (SavedBuild& build : builds) entries_.push_back({std::move(build)});
}

const SavedBuild* SavedBuilds::claim(const Seat& seat) {
  if (entries_.empty()) return nullptr;
  const std::string name = name_of_owner(seat);
  const std::string identity = identity_of_owner(seat);
  const auto fit = [&](const Entry& entry) {
    if (entry.player != nobody && !roster_[entry.player].is_away()) return 0;
    const bool own = entry.build.identity == identity;
    const bool named = entry.build.player == name;
    if (own && named) return 3;
    if (!seat.is_person()) return 0;
    return own ? 2 : named ? 1 : 0;
  };
  // Of those that fit equally, the first was saved last.
  Entry& best = *std::ranges::max_element(entries_, {}, fit);
  if (fit(best) == 0) return nullptr;
  if (best.build.identity == identity) best.player = seat.id;
  return &best.build;
}

void SavedBuilds::release(const Seat& seat) {
  for (Entry& entry : entries_) {
    if (entry.player == seat.id) entry.player = nobody;
  }
}

std::vector<SavedBuild> SavedBuilds::unclaimed() const {
  std::vector<SavedBuild> builds;
  for (const Entry& entry : entries_) {
    if (entry.player == nobody) builds.push_back(entry.build);
  }
  return builds;
}

}  // namespace gridfire
