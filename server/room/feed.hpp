#pragma once

#include "server/room/match_watcher.hpp"
#include "server/room/people/roster.hpp"
#include "server/room/room_settings.hpp"

namespace gridfire {

Party party_of(const Roster& roster, const World& world, EntityId id);

/// Sends news to everyone in the room. A client that is behind misses it.
class Feed {
 public:
  Feed(const Roster& roster, MatchWatcher& watcher, WriteLog log)
      : roster_(roster), watcher_(watcher), log_(std::move(log)) {}

  void broadcast(const ServerMessage& message);
  /// Speaks in the server's voice.
  void announce(std::string_view text) { broadcast(ChatLine{.text = text}); }
  /// Says "NAME `action`.", as when someone joins. It is rate-limited, because a name could be used to chat.
  void announce_person(const Seat& seat, std::string_view action, Instant now);
  /// Only admins and the log get the `cause`, because it may name the server's files and quote from them.
  void report_trouble(std::string_view event, std::string_view summary, std::string_view cause) const;
  /// Sends the kills and milestones of the last step.
  void report_step(const World& world);

 private:
  void report_kill(const World& world, const Casualty& casualty);

  const Roster& roster_;
  MatchWatcher& watcher_;
  WriteLog log_;
  Allowance about_people_{.burst = 20, .interval = 1s};
};

}  // namespace gridfire
