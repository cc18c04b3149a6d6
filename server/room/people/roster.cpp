#include "server/room/people/roster.hpp"

#include <fmt/core.h>

#include "common/core/look_alike.hpp"

namespace gridfire {

Roster::Roster(int seats) : seats_(seats) {
  for (std::size_t i = 0; i < seats_.size(); ++i) seats_[i].id = entity_at(i);
}

Seat* Roster::available(Instant now) {
  if (Seat* unused = find([](const Seat& seat) { return seat.state == SeatState::free; })) return unused;
  return find(
      [&](const Seat& seat) { return seat.state == SeatState::left || (seat.is_away() && seat.kept_until <= now); });
}

void Roster::seat_bot(Seat& seat, std::string_view name) {
  occupy(seat, name, SeatState::bot);
  ++bots_;
}

void Roster::seat_person(Seat& seat, std::string_view name, SeatState state, std::unique_ptr<Client> client) {
  occupy(seat, name, state);
  seat.client = std::move(client);
  ++people_;
}

void Roster::keep_for_return(Seat& seat, SeatState state, Instant until) {
  // To come back is as good a sign of life as to move, so a benched person returns to play.
  seat.returns_to = seat.state == SeatState::spectating ? seat.state : SeatState::playing;
  seat.state = state;
  seat.kept_until = until;
  seat.client.reset();
  --people_;
}

void Roster::clear(Seat& seat) {
  if (seat.client) --people_;
  if (seat.state == SeatState::bot) --bots_;
  seat = {.id = seat.id};
}

void Roster::occupy(Seat& seat, std::string_view name, SeatState state) {
  if (seat.state == SeatState::free) seat.number = take_number();
  seat.state = state;
  rename(seat, name);
}

void Roster::rename(Seat& seat, std::string_view name) {
  seat.name = unique_name(seat, name);
  seat.name_key = folded(seat.name.str());
  seat.name_look = look_of(seat.name.str());
  for (const Seat& other : seats_) {
    if (other.client) other.client->standings.introduced[index_of(seat.id)] = false;
  }
}

PlayerName Roster::unique_name(const Seat& seat, std::string_view wanted) {
  // A name must not pass for another player's number in an admin's command.
  const std::string key = folded(wanted);
  const bool like_a_number = key.size() > 1 && key[0] == '#' && key[1] >= '0' && key[1] <= '9';
  const std::string base = key.empty() ? "Player" : fmt::format("{}{}", like_a_number ? "Player " : "", wanted);
  PlayerName name = base;
  for (int tries = 0;; ++tries) {
    const auto is_taken_by = [&, same = folded(name.str()), look = look_of(name.str())](const Seat& other) {
      return &other != &seat && other.state != SeatState::free && (other.name_key == same || other.name_look == look);
    };
    if (find(is_taken_by) == nullptr) return name;
    // After a few small numbers come ones that only this seat tries, so that a crowd with one name joins quickly.
    const int number = tries < 8 ? tries + 2 : static_cast<int>(seat.id) + 10 + (tries - 8) * max_players;
    name = fmt::format("{} {}", clean_text(base, PlayerName::limit - 9), number);
  }
}

}  // namespace gridfire
