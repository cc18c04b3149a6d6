#pragma once

#include <set>

#include "server/host/access/admission.hpp"

namespace gridfire {

/// Lets more than half of the players skip a match, or kick one of them. Each identity has one voice, and those who
/// join after a vote has begun have none, so that new keys cannot decide it.
class Votes {
 public:
  Votes(Room& room, Admission& admission, WriteLog log) : room_(room), admission_(admission), log_(std::move(log)) {}

  /// These two begin a vote or agree with the open one. They give the answer for the voter, or throw `Error`.
  std::string skip(const Seat& voter, Instant now);
  std::string kick(const Seat& voter, const Seat& target, Instant now);

 private:
  struct Poll {
    std::int64_t matter = 0;  ///< It is the match's epoch, or the number of the player to kick.
    Instant ends;
    std::set<Identity> electors;
    std::set<Identity> ayes;
  };

  void open(Poll& poll, std::int64_t matter, const Seat& voter, const Seat* target, Instant now);
  /// Returns whether the vote has passed, and writes how it stands to `standing`.
  bool cast(Poll& poll, const Seat& voter, std::string_view motion, std::string_view command, std::string& standing);

  Room& room_;
  Admission& admission_;
  WriteLog log_;
  Poll skip_;
  Poll kick_;
  OriginMemory next_poll_;
};

}  // namespace gridfire
