#pragma once

#include <deque>

#include "server/host/commands/command_words.hpp"

namespace gridfire {

/// Runs commands, wherever they come from. This is the one place that checks a role against the table.
class CommandRunner {
 public:
  CommandRunner(const CommandParts& parts, RevealsSecret reveals_secret)
      : parts_(parts), reveals_secret_(std::move(reveals_secret)) {}

  /// While a map loads or the settings are being changed, moderators' and admins' commands wait, so that they keep
  /// their order.
  void run(Issuer issuer, std::vector<std::string> words, CommandReply reply, Instant now);
  /// Call it on every tick.
  void run_waiting(Instant now);

 private:
  struct Queued {
    Issuer issuer;
    std::vector<std::string> words;
    CommandReply reply;
  };

  /// Gives null if the issuer has no seat, or has gone.
  [[nodiscard]] Seat* seat_of(const Issuer& issuer) const;
  void execute(const Queued& queued, Instant now);

  CommandParts parts_;
  RevealsSecret reveals_secret_;
  std::deque<Queued> waiting_;
};

}  // namespace gridfire
