#pragma once

#include "server/room/people/roster.hpp"
#include "server/sim/campaign_progress.hpp"

namespace gridfire {

/// The builds with which a campaign's map began, and who plays each. A build belongs to an identity. The players of a
/// split screen share one, and are told apart by their names.
class SavedBuilds {
 public:
  explicit SavedBuilds(const Roster& roster) : roster_(roster) {}

  void replace(std::vector<SavedBuild> builds);
  /// Finds the build of a player who enters, or gives null. It prefers the identity's own, which the player's next
  /// build then replaces. One that is found only by name is lent, and stays as it is.
  const SavedBuild* claim(const Seat& seat);
  void release(const Seat& seat);
  /// Lists the builds that no player's next one replaces.
  [[nodiscard]] std::vector<SavedBuild> unclaimed() const;

  /// These two give the fields of a `SavedBuild` that say whose it is.
  static std::string name_of_owner(const Seat& seat);
  static std::string identity_of_owner(const Seat& seat);

 private:
  struct Entry {
    SavedBuild build;
    EntityId player = nobody;
  };

  const Roster& roster_;
  std::vector<Entry> entries_;
};

}  // namespace gridfire
