#include "server/sim/enemies/acts.hpp"

#include "common/map/ray.hpp"
#include "server/sim/bodies.hpp"
#include "server/sim/bullets.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/enemies/strength.hpp"
#include "server/sim/things/things.hpp"

namespace gridfire {
namespace {

constexpr Fixed bite_knockback = tiles(1, 6);
constexpr Fixed blow_knockback = tiles(2, 5);
constexpr Ticks wall_stun = 2s;
constexpr Ticks squeeze_period{30};
/// These many hops break a hold. With a friend about, waiting for its shot is the quicker way.
constexpr int struggles_alone = 5;
constexpr int struggles_in_company = 20;

void strike_player(Turn& turn, const Player& player, Fixed knockback) {
  hurt(turn.world, turn.world.id_of(player),
       {.attacker = turn.world.id_of(turn.enemy),
        .team = Team::monsters,
        .damage = turn.move().amount,
        .heading = angle_of(player.place() - turn.enemy.place),
        .knockback = knockback,
        .enemy_kind = turn.enemy.kind});
}

bool touches(const Turn& turn, const Player& player, Fixed reach) {
  return within(player.place(), turn.enemy.place, reach + player_radius) &&
         in_sight(turn.world.grid(), turn.enemy.place, player.place());
}

/// Hurts the target if it is still in reach, and says whether it was. An enemy with a shield bites only in front.
bool try_bite(Turn& turn) {
  const Angle off = angle_of(turn.to_target) - turn.enemy.facing;
  if (turn.kind.shield != Angle{} && !turn.kind.shield_covers(off)) return false;
  if (turn.move().amount == 0 || !touches(turn, turn.target, turn.kind.radius + bite_gap)) return false;
  strike_player(turn, turn.target, bite_knockback);
  return true;
}

bool bite(Turn& turn) {
  try_bite(turn);
  return false;
}

/// Returns the boost to its range with which a lobbed gun lands at `distance`.
std::int16_t range_to_land(const Weapon& gun, Fixed distance) {
  const std::int64_t per_cent =
      std::int64_t{(distance - gun.muzzle).raw} * 100 / (gun.speed.raw * gun.lifetime.count()) - 100;
  return static_cast<std::int16_t>(
      std::clamp<std::int64_t>(per_cent, facts_of(Stat::range).least, facts_of(Stat::range).most));
}

/// It never fires from off its target's screen.
bool shoot(Turn& turn) {
  World& world = turn.world;
  Enemy& enemy = turn.enemy;
  const EnemyMove& move = turn.move();
  if (enemy.winding()) {
    if (move.kind == MoveKind::shoot && try_bite(turn)) return false;
    enemy.left = static_cast<std::uint8_t>(move.volleys);
  }
  const bool blind = turn.lobs() || move.lock > Ticks{0} || move.sweep != Angle{};
  if (!(blind ? turn.on_screen() : turn.in_view())) return false;

  const Weapon& gun = world.rules.weapon(*move.gun);
  for (int i = 0; i < move.ring; ++i) {
    const Angle aim = enemy.facing + wrap_angle(Angle::turn * i / move.ring);
    Shot shot = aim_shot(world.rules, *move.gun, enemy.place, aim, world.random.next());
    if (turn.lobs()) shot.boost.range = range_to_land(gun, length(turn.to_target));
    fire(world, world.id_of(enemy), Team::monsters, shot);
  }
  if (--enemy.left == 0) return false;
  enemy.facing = enemy.facing + move.sweep;
  enemy.stage = MoveStage::firing;
  enemy.ready_at = world.now + gun.shootspeed;
  return true;
}

/// Starts a rush, or carries it on. Calls `caught(player)` for the first player in its way, and returns what that does.
bool rush(Turn& turn, const auto& caught) {
  Enemy& enemy = turn.enemy;
  const EnemyMove& move = turn.move();
  if (enemy.winding()) {
    enemy.stage = MoveStage::rushing;
    enemy.ready_at = turn.world.now + Ticks{move.reach.raw / move.speed.raw};
    enemy.velocity = direction(enemy.facing) * move.speed;
  }
  const Fixed reach = turn.kind.radius + player_radius;
  const auto in_the_way = [&](const Player& player) { return touches(turn, player, turn.kind.radius); };
  if (Player* player = nearest_player(turn.world, enemy.place, {reach, reach}, in_the_way)) return caught(*player);

  const Vec nose = enemy.place + direction(enemy.facing) * (widest_hull * 3 / 2);
  const Ground ahead = turn.world.grid().at(cell_of(nose));
  if (move.kind == MoveKind::charge && stops_bullets(ahead)) {
    enemy.afflictions.stun_beats = wall_stun / beat;
    hurt_thing(turn.world, cell_of(nose), {.damage = max_damage, .heading = enemy.facing});
  }
  return !stops_feet(ahead) && turn.world.now < enemy.ready_at;
}

bool charge(Turn& turn) {
  return rush(turn, [&](const Player& player) {
    strike_player(turn, player, blow_knockback);
    return false;
  });
}

bool hold(Turn& turn) {
  Enemy& enemy = turn.enemy;
  if (turn.target.avatar.grip == 0 || !touches(turn, turn.target, turn.kind.radius + tiles(2))) return false;
  if (turn.world.now < enemy.ready_at) return true;
  enemy.ready_at = turn.world.now + squeeze_period;
  strike_player(turn, turn.target, {});
  return turn.target.alive();
}

bool grab(Turn& turn) {
  World& world = turn.world;
  Enemy& enemy = turn.enemy;
  if (enemy.stage == MoveStage::holding) return hold(turn);
  return rush(turn, [&](Player& player) {
    if (player.avatar.grip > 0 || player.avatar.runner.airborne() || world.now < player.shield_ends) return false;
    const bool alone = std::ranges::count_if(world.players, &Player::alive) == 1;
    enemy.target = world.id_of(player);
    enemy.stage = MoveStage::holding;
    enemy.ready_at = world.now + squeeze_period;
    player.avatar.grip = alone ? struggles_alone : struggles_in_company;
    enemy.velocity = enemy.push = {};
    amend_frame(world, enemy.target);
    return true;
  });
}

bool detonate(Turn& turn) {
  destroy(turn.world, turn.enemy);
  return false;
}

/// Menders heal neither each other nor bosses, so that every fight ends.
void for_each_patient(Turn& turn, const auto& visit) {
  turn.for_each_neighbour(turn.move().area, [&](Enemy& other) {
    if (other.health == other.most_health || other.kind == turn.enemy.kind || turn.world.kind_of(other).boss) return;
    if (within(other.place, turn.enemy.place, turn.move().area)) visit(other);
  });
}

bool mend(Turn& turn) {
  for_each_patient(turn, [&](Enemy& other) { restore_health(other, turn.move().amount); });
  return false;
}

bool summon(Turn& turn) {
  const int count = std::min(turn.move().amount, turn.move().most - turn.enemy.minions);
  call_enemies(turn.world, turn.move().minion, count, turn.enemy.place, turn.enemy.duty, turn.world.id_of(turn.enemy));
  return false;
}

bool erupt(Turn& turn) {
  const Fixed reach = turn.move().area + player_radius;
  turn.world.lookups.players.for_each_in(area_around(turn.enemy.place, {reach, reach}), [&](SpatialIndex::Entry entry) {
    const Player& player = turn.world.players[entry.item];
    if (player.alive() && touches(turn, player, turn.move().area)) strike_player(turn, player, blow_knockback);
  });
  return turn.move().gun && shoot(turn);
}

}  // namespace

bool act(Turn& turn) {
  constexpr std::array acts{shoot, bite, charge, detonate, mend, summon, grab, erupt};
  static_assert(acts.size() == move_kind_names.size(), "each kind of move needs a function, in the same order");
  if (turn.enemy.stage == MoveStage::firing) return shoot(turn);
  return acts[static_cast<std::size_t>(turn.move().kind)](turn);
}

bool anyone_to_mend(Turn& turn) {
  bool found = false;
  for_each_patient(turn, [&](const Enemy&) { found = true; });
  return found;
}

}  // namespace gridfire
