#include "server/room/lobby/teams.hpp"

#include <algorithm>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

bool is_side(Team team) { return team == Team::blue || team == Team::red; }

/// Whether one more person on `team` leaves enough players, bots included, for an even match.
bool has_room(const World& world, Team team) {
  const auto people = std::ranges::count_if(
      world.players, [&](const Player& player) { return player.playing() && !player.bot && player.team == team; });
  return people < (world.head_count() + 1) / 2;
}

void expect_teams(const LiveMatch& live) {
  if (live.world().sides() != Sides::two_teams)
    throw Error("The mode {} has no teams to choose. Change it to tdm or ctf first.", name_of(live.mode()));
}

}  // namespace

bool apply_team(const Seat& seat, LiveMatch& live) {
  const World& world = live.world();
  const Player& player = world.player(seat.id);
  const bool squads = world.sides() == Sides::squads;
  if ((world.sides() != Sides::two_teams && !squads) || player.presence == Presence::absent ||
      live.phase() == Phase::finished)
    return true;
  if (squads || seat.placed || live.phase() == Phase::waiting || seat.team == Team::none) {
    if (player.assigned != seat.team) live.order(Assign{seat.id, seat.team});
    return true;
  }
  if (player.team == seat.team) return true;
  if (!has_room(world, seat.team)) return false;
  // The player is free to be moved again, should others leave.
  live.order(Assign{seat.id, seat.team});
  live.order(Assign{seat.id, Team::none});
  return true;
}

void choose_team(Seat& seat, Team team, LiveMatch& live, Instant now) {
  if (!is_side(team)) team = Team::none;
  if (team == seat.team) return;
  if (seat.placed) return seat.client->whisper("The host has chosen your team for this match.");
  if (live.phase() == Phase::playing && team != Team::none && !seat.side_changes.take(now))
    return seat.client->whisper("Wait a few seconds before you do that again.");
  seat.team = team;
  if (!apply_team(seat, live)) seat.client->whisper("That team is full for this match.");
}

void place_on_team(Seat& seat, Team team, LiveMatch& live) {
  expect_teams(live);
  if (!is_side(team)) throw Error("The teams are blue and red.");
  seat.team = team;
  seat.placed = true;
  apply_team(seat, live);
}

void shuffle_teams(Roster& roster, LiveMatch& live, std::uint64_t seed) {
  expect_teams(live);
  Random random{seed};
  std::vector<std::pair<std::uint64_t, Seat*>> deck;
  for (Seat& seat : roster) {
    if (seat.state == SeatState::playing) deck.emplace_back(random.next(), &seat);
  }
  std::ranges::sort(deck);
  for (std::size_t i = 0; i < deck.size(); ++i)
    place_on_team(*deck[i].second, i % 2 == 0 ? Team::blue : Team::red, live);
}

}  // namespace gridfire
