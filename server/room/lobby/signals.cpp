#include "server/room/lobby/signals.hpp"

#include <algorithm>

#include "server/room/room_settings.hpp"

namespace gridfire {
namespace {

constexpr Ticks party_period{12};

bool may_signal(const World& world, Seat& seat, Instant now) {
  const Presence presence = world.player(seat.id).presence;
  const bool has_body = presence == Presence::alive || presence == Presence::downed;
  return has_body && seat.mute == Mute::none && seat.signals.take(now);
}

/// Whether two places are at most a whole screen apart.
bool within_a_screen(Vec a, Vec b) {
  const Cell apart = cell_of(a) - cell_of(b);
  return std::abs(apart.x) <= 2 * half_view.x.floor() && std::abs(apart.y) <= 2 * half_view.y.floor();
}

PartyState party_state(const World& world) {
  PartyState state;
  if (world.sides() != Sides::party) return state;
  for (const Player& player : world.players) {
    if (!player.playing()) continue;
    const EntityId id = world.id_of(player);
    const int health = player.alive() ? world.history.at(world.now)->bodies[index_of(id)].state.health : 0;
    if (!state.members.try_push_back({id, health, player.presence})) return {};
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

void PartyHealth::update(const Roster& roster, const World& world) {
  if (!world.every(party_period) || (version_ == 0 && world.sides() != Sides::party)) return;
  if (const PartyState state = party_state(world); state != state_) {
    state_ = state;
    ++version_;
  }
  for (const Seat& seat : roster) {
    if (!seat.client || seat.client->lobby.party_version == version_ || seat.client->is_behind()) continue;
    seat.client->lobby.party_version = version_;
    seat.client->send_reliably(state_);
  }
}

}  // namespace gridfire
