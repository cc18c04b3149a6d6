#pragma once

#include "server/room/room_settings.hpp"

namespace gridfire {

/// The list of matches that a server plays in turn, and the ballots that are drawn from it.
class Rotation {
 public:
  /// Gives a choice that has no map the one that it would be played on.
  using Resolve = std::function<MatchChoice(MatchChoice)>;

  explicit Rotation(std::vector<MatchChoice> entries) : entries_(std::move(entries)) {}

  [[nodiscard]] const MatchChoice& first() const { return entries_.front(); }
  /// Lists up to three matches that may follow `present`. The first is played if nobody votes. `suited_maps` are those
  /// of the present mode, best first.
  [[nodiscard]] std::vector<MatchChoice> ballot(const MatchChoice& present, std::span<const std::string> suited_maps,
                                                const Resolve& resolve) const;
  /// Moves on to the entry that `chosen` came from.
  void advance_to(const MatchChoice& chosen);

 private:
  std::vector<MatchChoice> entries_;
  std::size_t index_ = 0;
};

}  // namespace gridfire
