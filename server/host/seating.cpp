#include <fmt/core.h>

#include "common/core/error.hpp"
#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

Seat* find_seat(HostState& host, std::string_view name) {
  const std::string key = folded(name);
  const auto found = std::ranges::find(host.seats, key, &Seat::name_key);
  return key.empty() || found == host.seats.end() ? nullptr : &*found;
}

/// `wanted`, with a number after it if someone else has it.
PlayerName unique_name(HostState& host, const Seat& seat, std::string_view wanted) {
  const std::string base(wanted.empty() ? "Player" : wanted);
  PlayerName name = base;
  for (int tries = 0;; ++tries) {
    Seat* holder = find_seat(host, name.str());
    if (holder == nullptr || holder == &seat) return name;
    // A few small numbers, and then ones that only this seat tries, so that a crowd with one name is quick.
    const int number = tries < 8 ? tries + 2 : static_cast<int>(seat.id) + 10 + (tries - 8) * max_players;
    name = fmt::format("{} {}", clean_text(base, PlayerName::limit - 9), number);
  }
}

}  // namespace

Seat* find_person(HostState& host, std::string_view name) {
  Seat* seat = find_seat(host, name);
  if (seat != nullptr && seat->occupant == Occupant::bot) {
    throw Error("{} is a bot. The command bots sets how many there are.", name);
  }
  return seat;
}

Seat& person_named(HostState& host, std::string_view name) {
  if (Seat* seat = find_person(host, name)) return *seat;
  throw Error("Nobody named \"{}\" is here. The command players lists who is.", name);
}

Seat* free_seat(HostState& host) {
  auto found = std::ranges::find(host.seats, Occupant::none, &Seat::occupant);
  if (found == host.seats.end()) {
    found = std::ranges::find_if(host.seats, [&](const Seat& seat) {
      return seat.occupant == Occupant::away && (!seat.reserved || seat.kept_until <= host.now);
    });
  }
  if (found == host.seats.end()) return nullptr;
  vacate(host, *found);
  return &*found;
}

void occupy(HostState& host, Seat& seat, Occupant occupant, std::string_view wanted_name) {
  seat.name = unique_name(host, seat, wanted_name);
  seat.name_key = folded(seat.name.str());
  seat.occupant = occupant;
  ++(occupant == Occupant::bot ? host.bots_seated : host.people);
  for (const Seat& other : host.seats) {
    if (other.client) other.client->introduced[index_of(seat.id)] = false;
  }
}

void vacate(HostState& host, Seat& seat) {
  if (seat.in_match) host.order(Leave{seat.id});
  if (seat.occupant == Occupant::person) --host.people;
  if (seat.occupant == Occupant::bot) {
    host.bots.remove(seat.id);
    --host.bots_seated;
  }
  host.inputs[index_of(seat.id)] = {};
  seat = {.id = seat.id};
}

void enter_match(HostState& host, Seat& seat) {
  const bool bot = seat.occupant == Occupant::bot;
  if (seat.in_match) {
    host.order(Suspend{seat.id, false});
  } else {
    seat.carried.player = seat.id;
    seat.carried.bot = bot;
    host.order(std::exchange(seat.carried, {}));
    seat.in_match = true;
  }
  const bool spectating = host.world().player(seat.id).presence == Presence::spectating;
  if (seat.spectator != spectating) host.order(Spectate{seat.id, seat.spectator});
  host.watcher.told(Introduction{seat.id, seat.name, bot});
}

void let_newcomers_in(HostState& host) {
  if (!std::exchange(host.newcomers_wait, false)) return;
  for (Seat& seat : host.seats) {
    const bool waits = seat.client && seat.client->has_map && host.world().player(seat.id).presence == Presence::absent;
    if (waits) enter_match(host, seat);
  }
}

void set_spectating(HostState& host, Seat& seat, bool spectating) {
  if (std::exchange(seat.spectator, spectating) != spectating && seat.client->has_map) {
    host.order(Spectate{seat.id, spectating});
  }
}

void balance_bots(HostState& host) {
  if (host.settings.bots == 0 && host.bots_seated == 0) return;
  const auto playing = std::ranges::count_if(host.seats, [](const Seat& s) { return s.client && !s.spectator; });
  const auto wanted = std::max<std::ptrdiff_t>(host.settings.bots - playing, 0);
  while (host.bots_seated > wanted) {
    // One from the larger side, so that the sides stay even.
    std::array<int, 4> sizes{};
    for (const Player& player : host.world().players) {
      if (player.presence > Presence::spectating) ++sizes[player.team.number];
    }
    vacate(host, *std::ranges::max_element(host.seats, {}, [&](const Seat& seat) {
             const auto team = host.world().players[index_of(seat.id)].team.number;
             return seat.occupant == Occupant::bot ? sizes[team] * max_players + static_cast<int>(seat.id) : -1;
           }));
  }
  while (host.bots_seated < wanted) {
    Seat* seat = free_seat(host);
    if (seat == nullptr) return;
    occupy(host, *seat, Occupant::bot, bot_name(host.bots_named++ % max_players));
    host.bots.add(seat->id);
    enter_match(host, *seat);
  }
}

}  // namespace gridfire
