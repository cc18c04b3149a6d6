#pragma once

#include <deque>

#include "server/host/ban_commands.hpp"

namespace gridfire {

/// Runs admins' commands, whether they come from the console, the admin program or the chat.
class AdminCommands {
 public:
  AdminCommands(Room& room, BanList& bans, const HostServices& services, RevealsSecret reveals_secret)
      : room_(room), bans_(bans), services_(services), reveals_secret_(std::move(reveals_secret)) {}

  /// While a map loads, commands wait, so that they keep their order.
  void run(std::vector<std::string> words, CommandReply reply, Instant now);
  /// Call it on every tick.
  void run_waiting(Instant now);

 private:
  struct Queued {
    std::vector<std::string> words;
    CommandReply reply;
  };

  void execute(CommandWords words, const CommandReply& reply, Instant now);

  Room& room_;
  BanList& bans_;
  const HostServices& services_;
  RevealsSecret reveals_secret_;
  std::deque<Queued> waiting_;
};

}  // namespace gridfire
