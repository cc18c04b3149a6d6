#include "server/room/people/seating.hpp"

#include <fmt/core.h>

namespace gridfire {
namespace {

constexpr Duration time_to_return = 60s;

}  // namespace

int Seating::capacity_for(Role role) const {
  return settings_.match.player_slots + (role == Role::player ? 0 : settings_.staff_seats);
}

Seat* Seating::reclaim(const ReturnToken& token, Role role, Instant now) {
  Seat* seat = roster_.find([&](const Seat& s) { return s.is_person() && s.token == token; });
  if (seat == nullptr) return nullptr;
  if (seat->client) {
    const Peer ghost = seat->client->peer;
    step_away(*seat, SeatState::dropped, now);
    transport_.close(ghost, {DisconnectReason::replaced});
  }
  // A dropped person's seat was never offered to anyone else, even if the room has since become overfull.
  if (seat->kept_until > now)
    return seat->state == SeatState::dropped || roster_.people() < capacity_for(role) ? seat : nullptr;
  lineup_.vacate(*seat);
  return nullptr;
}

Seat* Seating::make_room(Role role, Instant now) {
  const auto reserved = std::ranges::count_if(
      roster_, [&](const Seat& seat) { return seat.state == SeatState::dropped && seat.kept_until > now; });
  if (roster_.people() + reserved >= capacity_for(role)) {
    Seat* idler = roster_.find([&](const Seat& seat) { return is_idle(seat, now) && seat.role == Role::player; });
    if (idler == nullptr) return nullptr;
    expel(*idler, {DisconnectReason::idle});
  }
  Seat* seat = roster_.available(now);
  if (seat == nullptr) seat = roster_.find([](const Seat& s) { return s.state == SeatState::bot; });
  if (seat != nullptr) lineup_.vacate(*seat);
  return seat;
}

void Seating::step_away(Seat& seat, SeatState state, Instant now) {
  transport_.departs(seat);
  lineup_.suspend(seat);
  roster_.keep_for_return(seat, state, now + time_to_return);
  const std::string_view action = state == SeatState::left ? "left" : "lost the connection";
  log_(Severity::info, "leave", fmt::format("{} {}", seat.known_as(), action));
  if (roster_.people() < small_gathering) feed_.announce_person(seat, action, now);
}

void Seating::expel(Seat& seat, const Disconnect& disconnect) {
  log_(Severity::info, "leave", fmt::format("{} was removed: {}", seat.known_as(), texts_of(disconnect.why).log));
  const std::optional<Peer> peer = seat.client ? std::optional(seat.client->peer) : std::nullopt;
  if (peer) transport_.departs(seat);
  lineup_.vacate(seat);
  if (peer) transport_.close(*peer, disconnect);
}

bool Seating::is_idle(const Seat& seat, Instant now) const {
  return seat.client && settings_.idle_limit != Duration{} && now - seat.client->last_active > settings_.idle_limit;
}

void Seating::tidy(Instant now) {
  for (Seat& seat : roster_) {
    if (seat.is_away() && seat.kept_until <= now) lineup_.vacate(seat);
    if (seat.client && seat.client->overflowed) expel(seat, {DisconnectReason::misbehaved});
    if (seat.state != SeatState::playing || !is_idle(seat, now)) continue;
    seat.client->whisper("You were idle, so you are watching. Move to play again.");
    lineup_.set_state(seat, SeatState::benched);
  }
}

}  // namespace gridfire
