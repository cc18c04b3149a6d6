#pragma once

#include "server/room/feed.hpp"
#include "server/room/people/origin_memory.hpp"

namespace gridfire {

/// Whether text gives away a secret of the server's.
using RevealsSecret = std::function<bool(std::string_view text)>;

/// Decides who may speak and how often, and passes on what they say.
class Chat {
 public:
  Chat(Roster& roster, Feed& feed, WriteLog log, bool enabled, RevealsSecret reveals_secret);

  void say(Seat& seat, const Say& say, const World& world, Instant now);
  /// A new person starts with the limits that its origin had. People from there who are already seated keep their own.
  void inherit_limits(Seat& seat, Instant now) const;
  /// Keeps a muted person's origin muted, and ends a mute that has outlived its cause. Call it about once a second.
  void review_mutes(Instant now);
  void mute(Seat& seat, Instant now);
  void unmute(Seat& seat, Instant now);

 private:
  void send_to_team(const Seat& seat, const ChatLine& line, const World& world) const;

  Roster& roster_;
  Feed& feed_;
  WriteLog log_;
  bool enabled_;
  RevealsSecret reveals_secret_;
  Allowance all_lines_{.burst = 40, .interval = 100ms};
  OriginMemory muted_;
  OriginMemory spent_;  ///< When the most talkative person at each origin has its whole allowance again.
};

}  // namespace gridfire
