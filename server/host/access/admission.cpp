#include "server/host/access/admission.hpp"

#include <fmt/core.h>

namespace gridfire {
namespace {

constexpr std::int64_t kick_seconds = 60;

/// The database's thread logs a write that fails, and tries it again.
void ignore_outcome(const std::optional<std::string>& /*error*/) {}

}  // namespace

std::string_view words_for(HoldReason reason) {
  constexpr std::array<std::string_view, 5> words{"was kicked", "is new, from where someone was removed",
                                                  "is new, and the server is locked", "is not on the allow list",
                                                  "found the server full"};
  return words[static_cast<std::size_t>(reason)];
}

Role Admission::kept_role(const Identity& identity) const {
  return list_.find(RuleKind::moderator, identity) != nullptr ? Role::moderator : Role::player;
}

bool Admission::is_new(const Identity& identity) const {
  return !list_.knows(identity) && kept_role(identity) == Role::player &&
         list_.find(RuleKind::allow, identity) == nullptr;
}

Mute Admission::mute_of(const Identity& identity, const Origin& origin, Role role) const {
  if (list_.find(RuleKind::mute, identity) != nullptr) return Mute::by_identity;
  const bool held = role == Role::player && list_.holding_newcomers(RuleKind::mute, origin) != nullptr;
  return held && is_new(identity) ? Mute::by_origin : Mute::none;
}

std::optional<Disconnect> Admission::check_bans(const Identity& identity, const Origin& origin) const {
  const AccessRule* own = list_.find(RuleKind::ban, identity);
  const AccessRule* ban = own != nullptr ? own : list_.covering(RuleKind::ban, origin);
  if (ban == nullptr) return std::nullopt;
  // The reason for a ban on an address may be about someone else there.
  const std::string reason = own != nullptr && !own->reason.empty() ? " The reason: " + own->reason : "";
  return Disconnect{DisconnectReason::banned,
                    fmt::format("The ban lasts {}.{}", list_.length_until(ban->until), reason)};
}

bool Admission::is_crowded(const Applicant& arrival) const {
  const bool by_default = settings_.listed && !arrival.origin.is_this_machine();
  const int most = settings_.max_per_address.value_or(by_default ? std::max(1, settings_.match.player_slots / 4) : 0);
  return most > 0 && most <= std::ranges::count_if(room_.roster(), [&](const Seat& seat) {
                       return (seat.client || seat.state == SeatState::dropped) && seat.role == Role::player &&
                              seat.origin == arrival.origin && seat.token != arrival.request.token;
                     });
}

std::optional<Disconnect> Admission::check_door(Applicant& arrival, Instant now) {
  const Identity& identity = arrival.request.identity.key;
  if (const AccessRule* kick = list_.find(RuleKind::kick, identity)) {
    return hold_out(arrival, HoldReason::kicked,
                    fmt::format("You were kicked, and must wait {}.", list_.length_until(kick->until)), now);
  }
  if (!arrival.request.identity.exposed) arrival.role = kept_role(identity);
  arrival.mute = mute_of(identity, arrival.origin, arrival.role);
  if (arrival.role != Role::player) return std::nullopt;

  // Someone whose seat is kept is never a stranger, even if a mute has kept the list from remembering it.
  const auto has_seat = [&] {
    return room_.roster().find([&](const Seat& s) { return s.is_person() && s.identity == identity; }) != nullptr;
  };
  const bool allowed =
      list_.find(RuleKind::allow, identity) != nullptr || list_.covering(RuleKind::allow, arrival.origin) != nullptr;
  if (settings_.allow_list && !allowed && !has_seat())
    return hold_out(arrival, HoldReason::not_allowed, "It has an allow list.", now);
  if (is_new(identity) && !has_seat()) {
    if (room_.door().locked) return hold_out(arrival, HoldReason::locked, "It is locked to new players.", now);
    for (const RuleKind kind : {RuleKind::ban, RuleKind::kick}) {
      if (list_.holding_newcomers(kind, arrival.origin) == nullptr) continue;
      return hold_out(arrival, HoldReason::new_here,
                      fmt::format("Someone at your address was {}, and you are new here.",
                                  kind == RuleKind::ban ? "banned" : "kicked"),
                      now);
    }
  }
  if (is_crowded(arrival)) return Disconnect{DisconnectReason::address_full};
  return std::nullopt;
}

Disconnect Admission::refuse_as_full(const Applicant& arrival, Instant now) {
  hold_out(arrival, HoldReason::full, {}, now);
  return {DisconnectReason::full};
}

Disconnect Admission::hold_out(const Applicant& arrival, HoldReason reason, std::string_view why, Instant now) {
  std::vector<HeldOut>& all = room_.door().held_out;
  const IdentityProof& proof = arrival.request.identity;
  auto held = std::ranges::find(all, proof.key, &HeldOut::identity);
  const bool first_try = held == all.end();
  if (first_try) {
    if (all.size() == Door::most_held_out) all.erase(all.begin());
    held = all.insert(all.end(), {.number = room_.roster().take_number()});
  }
  *held = {held->number, arrival.request.name, proof.key, arrival.origin, reason, proof.exposed};

  const bool admissible = reason != HoldReason::full;
  if (first_try && admissible && notices_.take(now)) {
    const std::string notice =
        fmt::format("{} (#{}) was held out: this player {}.", held->name.str(), held->number, words_for(reason));
    services_.log(Severity::info, "held", notice);
    for (const Seat& seat : room_.roster()) {
      if (seat.client && seat.role != Role::player)
        seat.client->whisper(fmt::format("{} /admit #{} lets them in.", notice, held->number));
    }
  }
  return {reason == HoldReason::kicked ? DisconnectReason::kicked : DisconnectReason::held_out,
          fmt::format("{} An admin can admit you as #{}.", why, held->number)};
}

void Admission::remember(const Identity& identity) {
  if (list_.remember(identity)) services_.remember_identity({identity, list_.now()});
}

void Admission::note_seated(Seat& seat) {
  std::erase_if(room_.door().held_out, [&](const HeldOut& held) { return held.identity == seat.identity; });
  // To be remembered now would end the mute at the next join.
  if (seat.mute != Mute::by_origin) remember(seat.identity);
  if (!settings_.motd.empty()) seat.client->whisper(settings_.motd);
}

void Admission::vouch_for(const Identity& identity) {
  std::erase_if(room_.door().held_out, [&](const HeldOut& held) { return held.identity == identity; });
  remember(identity);
  enforce();
}

AccessRule Admission::add(AccessRule rule, Stored stored) {
  rule.since = list_.now();
  AccessRule standing = list_.add(std::move(rule));
  enforce();
  services_.store_rule(standing, std::move(stored));
  return standing;
}

void Admission::lift(RuleKind kind, const Subject& subject, Stored stored) {
  list_.lift(kind, subject);
  enforce();
  services_.lift_rule(kind, subject, std::move(stored));
}

void Admission::kick(const Seat& seat, std::string author) {
  const AccessRule rule{.subject = seat.identity,
                        .name = std::string(seat.known_as()),
                        .until = list_.now() + kick_seconds,
                        .kind = RuleKind::kick,
                        .author = std::move(author),
                        .origin = seat.origin};
  // The rule would spare an admin.
  room_.expel(room_.roster()[seat.id], {DisconnectReason::kicked, "You can come back in a minute."});
  add(rule, ignore_outcome);
}

void Admission::replace(StoredAccess stored) {
  list_.replace(std::move(stored));
  enforce();
}

void Admission::set_role(Seat& seat, Role role) {
  if (std::exchange(seat.role, role) == role) return;
  review_mute(seat);
  room_.names().review(seat);
  if (!seat.client) return;
  seat.client->send_reliably(RoleNotice{role});
  if (role == Role::moderator) seat.client->whisper("You are a moderator. /help lists the commands.");
}

void Admission::review_mute(Seat& seat) {
  const Mute mute = mute_of(seat.identity, seat.origin, seat.role);
  if (std::exchange(seat.mute, mute) == mute || mute != Mute::none) return;
  remember(seat.identity);
  room_.names().review(seat);
}

void Admission::note_origin(Seat& seat, const Origin& origin) {
  if (std::exchange(seat.origin, origin) != origin) enforce_on(seat);
}

void Admission::enforce() {
  for (Seat& seat : room_.roster()) {
    if (seat.is_person()) enforce_on(seat);
  }
}

void Admission::enforce_on(Seat& seat) {
  if (seat.role != Role::admin) {
    std::optional<Disconnect> removal = check_bans(seat.identity, seat.origin);
    if (!removal && list_.find(RuleKind::kick, seat.identity) != nullptr) removal = {DisconnectReason::kicked};
    if (removal) return room_.expel(seat, *removal);
    if (!seat.exposed) set_role(seat, kept_role(seat.identity));
  }
  review_mute(seat);
}

void Admission::tidy() {
  for (Seat& seat : room_.roster()) {
    if (seat.mute != Mute::none) review_mute(seat);
  }
}

}  // namespace gridfire
