#include "server/room/lobby/signals.hpp"

#include <algorithm>

#include "server/room/room_settings.hpp"
#include "server/sim/squads.hpp"

namespace gridfire {
namespace {

constexpr Ticks party_period{12};
constexpr Ticks squad_period{30};

bool may_signal(const World& world, Seat& seat, Instant now) {
  return world.player(seat.id).has_body() && seat.mute == Mute::none && seat.signals.take(now);
}

/// Whether two places are at most a whole screen apart.
bool within_a_screen(Vec a, Vec b) {
  const Cell apart = cell_of(a) - cell_of(b);
  return std::abs(apart.x) <= 2 * half_view.x.floor() && std::abs(apart.y) <= 2 * half_view.y.floor();
}

PartyMember member_of(const World& world, const Player& player) {
  const EntityId id = world.id_of(player);
  return {id, player.alive() ? world.history.at(world.now)->bodies[index_of(id)].state.health : 0, player.presence};
}

PartyState party_state(const World& world) {
  PartyState state;
  if (world.sides() != Sides::party) return state;
  for (const Player& player : world.players) {
    if (player.playing() && !state.members.try_push_back(member_of(world, player))) return {};
  }
  return state;
}

/// The player's own entry is left out, as it would change the message for nothing.
PartyState squad_state(const World& world, const Player& player) {
  PartyState state;
  for (const Player* mate : squad_of(world, player)) {
    if (mate == &player || !mate->playing()) continue;
    state.members.push_back(member_of(world, *mate));
    if (mate->has_body()) state.members.back().cell = cell_of(mate->place());
  }
  return state;
}

}  // namespace

void send_ping(const Roster& roster, const World& world, Seat& from, Spot spot, Instant now) {
  const Player& sender = world.player(from.id);
  if (!within_a_screen(sender.place(), place_of(spot)) || !may_signal(world, from, now)) return;
  const Bytes bytes = to_bytes(PingNotice{from.id, spot});
  for (const Seat& seat : roster) {
    if (!seat.has_map()) continue;
    const Player& player = world.player(seat.id);
    const bool concerned = roster.people() <= small_gathering || within_a_screen(player.place(), sender.place());
    if (&seat == &from || (concerned && !opposed(sender.team, player.team))) seat.client->send_if_room(bytes);
  }
}

void send_emote(const Roster& roster, const World& world, Seat& from, int emote, Instant now) {
  if (!may_signal(world, from, now)) return;
  const Bytes bytes = to_bytes(EmoteNotice{from.id, emote});
  for (const Seat& seat : roster) {
    if (!seat.has_map()) continue;
    const SentViews& views = seat.client->snapshots.viewer.views;
    if (&seat == &from || (views.count() > 0 && std::ranges::binary_search(views.last_ids(), from.id)))
      seat.client->send_if_room(bytes);
  }
}

void send_parties(const Roster& roster, const World& world) {
  const bool squads = world.sides() == Sides::squads;
  if (!squads && !world.every(party_period)) return;
  const PartyState party = party_state(world);
  for (const Seat& seat : roster) {
    // Each seat has its own tick for its squad's.
    if (!seat.client || (squads && (number_of(world.now) + index_of(seat.id)) % squad_period.count() != 0)) continue;
    const PartyState state = squads ? squad_state(world, world.player(seat.id)) : party;
    PartyState& sent = seat.client->lobby.party;
    if (state != sent && !seat.client->is_behind()) seat.client->send_reliably(sent = state);
  }
}

}  // namespace gridfire
