#pragma once

#include "server/host/access/access_list.hpp"
#include "server/host/host_settings.hpp"
#include "server/room/room.hpp"

namespace gridfire {

/// Says why someone is held out, to a moderator.
std::string_view words_for(HoldReason reason);

/// Applies the access list: to those who ask to join, and to those who have a seat.
class Admission {
 public:
  /// It reads `settings` afresh for each decision.
  Admission(const HostSettings& settings, StoredAccess stored, Room& room, const HostServices& services)
      : settings_(settings), room_(room), services_(services), list_(std::move(stored), services.unix_time) {}

  // A join takes these steps in order. Only someone who has proved the token skips the first two.

  /// Gives the refusal, if a ban holds the person.
  [[nodiscard]] std::optional<Disconnect> check_bans(const Identity& identity, const Origin& origin) const;
  /// Gives the refusal, if anything else does. Sets the role and the mute otherwise.
  std::optional<Disconnect> check_door(Applicant& arrival, Instant now);
  /// Call one of these two with the room's answer.
  void note_seated(Seat& seat);
  Disconnect refuse_as_full(const Applicant& arrival, Instant now);

  /// These three hold at once, and `stored` is called when they are on the disk. `add` returns the rule as it then
  /// stands, and throws `Error` if the list is full.
  AccessRule add(AccessRule rule, Stored stored);
  void lift(RuleKind kind, const Subject& subject, Stored stored);
  /// Lets a player count as one who has joined before.
  void vouch_for(const Identity& identity);
  /// Removes a player, and keeps it out for a minute.
  void kick(const Seat& seat, std::string author);
  /// Takes the whole list after another server has changed it.
  void replace(StoredAccess stored);

  /// A player who has moved to a banned address is removed.
  void note_origin(Seat& seat, const Origin& origin);
  void set_role(Seat& seat, Role role);
  /// Ends the mutes that have run out. Call it about once a second.
  void tidy();

  [[nodiscard]] const AccessList& list() const { return list_; }

 private:
  [[nodiscard]] Role kept_role(const Identity& identity) const;
  [[nodiscard]] bool is_new(const Identity& identity) const;
  [[nodiscard]] Mute mute_of(const Identity& identity, const Origin& origin, Role role) const;
  [[nodiscard]] bool is_crowded(const Applicant& arrival) const;
  Disconnect hold_out(const Applicant& arrival, HoldReason reason, std::string_view why, Instant now);
  void remember(const Identity& identity);
  void review_mute(Seat& seat);
  /// Brings everyone who has a seat into line with the list.
  void enforce();
  void enforce_on(Seat& seat);

  const HostSettings& settings_;
  Room& room_;
  const HostServices& services_;
  AccessList list_;
  Allowance notices_{.burst = 3, .interval = 10s};
};

}  // namespace gridfire
