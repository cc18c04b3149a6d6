#pragma once

#include "server/room/feed.hpp"
#include "server/room/people/origin_memory.hpp"

namespace gridfire {

/// Whether text gives away a secret of the server's.
using RevealsSecret = std::function<bool(std::string_view text)>;

/// Decides who may speak and how often, and passes on what they say.
class Chat {
 public:
  Chat(const RoomSettings& settings, Roster& roster, Feed& feed, WriteLog log, RevealsSecret reveals_secret);

  void say(Seat& seat, const Say& say, const World& world, Instant now);
  /// A new person starts with the limits that its origin had. People from there who are already seated keep their own.
  void inherit_limits(Seat& seat) const;

 private:
  void send_to_team(const Seat& seat, const ChatLine& line, const World& world) const;
  void send_to_onlookers(const Seat& seat, const ChatLine& line, const World& world) const;

  const RoomSettings& settings_;
  Roster& roster_;
  Feed& feed_;
  WriteLog log_;
  RevealsSecret reveals_secret_;
  Allowance all_lines_{.burst = 40, .interval = 100ms};
  OriginMemory spent_;  ///< When the most talkative person at each origin has its whole allowance again.
};

}  // namespace gridfire
