#include "server/sim/roster.hpp"

#include <tuple>

#include "common/rules/slide.hpp"
#include "server/sim/effects/effects.hpp"
#include "server/sim/perks.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"

namespace gridfire {
namespace {

/// A downed player who spectates must wait this long, so that it gains nothing over waiting for a revive.
constexpr Ticks benched_when_downed = 20s;

/// How many more players, and how many more people, blue has than red.
struct BlueLead {
  int players = 0;
  int people = 0;
};

BlueLead blue_lead(const World& world) {
  BlueLead lead;
  for (const Player& player : world.players) {
    if (!player.playing()) continue;
    const int sign = player.team == Team::blue ? 1 : -1;
    lead.players += sign;
    if (!player.bot) lead.people += sign;
  }
  return lead;
}

Team team_for(const World& world, const Player& player) {
  if (world.sides() == Sides::squads) return player.squad;
  if (world.sides() != Sides::two_teams) return world.sides() == Sides::party ? Team::blue : Team::none;
  if (player.assigned != Team::none) return player.assigned;
  const BlueLead lead = blue_lead(world);
  const std::tuple ahead{lead.players, player.bot ? 0 : lead.people,
                         world.status.score_of(Team::blue) - world.status.score_of(Team::red)};
  return ahead > std::tuple{0, 0, 0} ? Team::red : Team::blue;
}

/// Returns `gunner` without whatever these rules do not allow.
Gunner allowed(Gunner gunner, const Rules& rules, const Stats& stats) {
  for (WeaponSlot& slot : gunner.slots) {
    const Weapon* weapon = rules.find(slot.weapon);
    if (weapon == nullptr || !weapon->for_players() || slot.weapon == starting_weapon || slot.ammo <= 0) {
      slot = {};
    } else {
      slot.ammo = static_cast<std::int16_t>(std::min<int>(slot.ammo, most_ammo(*weapon, stats)));
    }
  }
  gunner.slots[0] = {};
  if (!gunner.has(gunner.held)) gunner.held = 0;
  return gunner;
}

/// A crate or the like may have come back where the player stood, while it was away.
void step_out_of_things(World& world, Player& player) {
  Runner& runner = player.avatar.runner;
  if (!player.has_body() || player.gliding() || fits(world.grid(), {player_radius, runner.airborne()}, runner.place))
    return;
  const std::optional<Vec> beside = place_near(world.grid(), runner.place);
  runner = {.place = beside ? *beside : choose_spawn(world, player)};
}

void change_team(World& world, Player& player, Team team) {
  disown_all(world, player);
  player.team = team;
  player.carrying = false;
  if (player.alive()) respawn(world, player);
}

}  // namespace

void obey(World& world, const Enter& order) {
  if (!world.is_player(order.player)) return;
  obey(world, Leave{order.player});
  Player& player = world.player(order.player);
  player.bot = order.bot;
  player.team = team_for(world, player);
  player.entered_at = world.now;
  take_build(world, player, order.build);
  player.kit = player.avatar.gunner = allowed(order.gunner.value_or(Gunner{}), world.rules, player.avatar.build.stats);
  if (world.is_closed()) {
    player.presence = Presence::dead;
    player.missed_drop = true;
    return;
  }
  const std::optional<Vec> place = order.place ? place_near(world.grid(), *order.place) : std::nullopt;
  raise_player(world, player, place ? *place : choose_spawn(world, player));
  // A latecomer reads its cards in safety, unless it fires.
  if (world.perk_rounds > std::ssize(order.build.perks) && !player.bot) player.shield_ends = world.now + choosing_time;
}

void obey(World& world, const Leave& order) {
  if (!world.is_player(order.player)) return;
  Player& player = world.player(order.player);
  if (player.presence != Presence::absent || player.before_suspension != Presence::absent) disown_all(world, player);
  player = {.life = player.life};
}

void obey(World& world, const Spectate& order) {
  if (!world.is_player(order.player)) return;
  Player& player = world.player(order.player);
  if (order.spectating && player.playing()) {
    disown_all(world, player);
    const Ticks wait = player.presence == Presence::downed ? benched_when_downed : Ticks{2s};
    player.back_at = player.respawn_at.value_or(world.now + wait);
    player.presence = Presence::spectating;
    player.team = Team::none;
    player.carrying = false;
    player.respawn_at.reset();
  } else if (!order.spectating && player.presence == Presence::spectating) {
    player.team = team_for(world, player);
    player.presence = Presence::dead;
    if (!world.is_closed()) player.respawn_at = std::max(world.now, player.back_at);
  }
}

void obey(World& world, const Suspend& order) {
  if (!world.is_player(order.player)) return;
  Player& player = world.player(order.player);
  if (order.suspended == (player.presence == Presence::absent)) return;
  std::swap(player.presence, player.before_suspension);
  player.carrying = false;
  if (order.suspended) return;
  player.life = next_life(player.life);
  step_out_of_things(world, player);
}

void obey(World& world, const Assign& order) {
  const bool on_a_side = order.team == Team::blue || order.team == Team::red;
  if (!world.is_player(order.player)) return;
  Player& player = world.player(order.player);
  player.assigned = on_a_side ? order.team : Team::none;
  if (world.sides() != Sides::two_teams) return;
  if (on_a_side && player.team == rival_of(order.team)) change_team(world, player, order.team);
}

void balance_teams(World& world) {
  const int lead = blue_lead(world).players;
  const Team larger = lead > 0 ? Team::blue : Team::red;
  const auto readiness = [&](const Player& player) {
    const bool movable = player.playing() && player.team == larger && player.assigned == Team::none;
    return std::tuple{movable, !player.carrying, player.bot, !player.alive(), player.entered_at};
  };
  for (int moves = std::abs(lead) / 2; moves > 0; --moves) {
    Player& player = *std::ranges::max_element(world.players, {}, readiness);
    if (!std::get<0>(readiness(player))) return;
    change_team(world, player, rival_of(larger));
  }
}

}  // namespace gridfire
