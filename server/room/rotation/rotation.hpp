#pragma once

#include "server/room/room_settings.hpp"

namespace gridfire {

/// The playlist: the matches that a server plays in turn, and the ballots that are drawn from it.
class Rotation {
 public:
  /// Gives a choice that has no map the one that it would be played on.
  using Resolve = std::function<MatchChoice(MatchChoice)>;

  explicit Rotation(std::vector<MatchChoice> entries) : entries_(std::move(entries)) {}

  [[nodiscard]] const MatchChoice& first() const { return entries_.front(); }
  /// Whether there are several entries, and the present match is the last of them.
  [[nodiscard]] bool at_end() const { return entries_.size() > 1 && next_ == entries_.size(); }
  /// Takes another list, whose first entry comes next.
  void replace(std::vector<MatchChoice> entries);

  /// Lists the matches that may follow `present`, a rematch among them. The first is played if nobody votes.
  /// `suited_maps` are those of the present mode, best first. Each `turn` offers other modes.
  [[nodiscard]] std::vector<MatchChoice> ballot(const MatchChoice& present, std::span<const std::string> suited_maps,
                                                const Resolve& resolve, std::size_t turn = 0) const;
  /// Moves on to the entry that `chosen` came from, if it came from one.
  void advance_to(const MatchChoice& chosen);

 private:
  std::vector<MatchChoice> entries_;
  std::size_t next_ = 1;  ///< It is one more than the present match's index, and zero before the first.
};

}  // namespace gridfire
