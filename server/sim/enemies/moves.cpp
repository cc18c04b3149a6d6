#include "server/sim/enemies/moves.hpp"

#include "server/sim/enemies/acts.hpp"
#include "server/sim/enemies/gaits.hpp"
#include "server/sim/enemies/strength.hpp"

namespace gridfire {
namespace {

constexpr Ticks longest_tunnel = 4s;
constexpr Fixed tunnel_end = tiles(5, 4);  ///< From the target.

/// Goes on to the next move that its phase has. If there is none, it stays at this one.
void next_move(const EnemyKind& kind, Enemy& enemy) {
  const int phase = kind.boss ? enemy.rank : 0;
  for (std::size_t tried = 0; tried < kind.moves.size(); ++tried) {
    enemy.move = static_cast<std::uint8_t>((enemy.move + 1U) % kind.moves.size());
    if (phase >= kind.moves[enemy.move].first_phase && phase <= kind.moves[enemy.move].last_phase) return;
  }
}

/// A move that would do nothing is passed over.
bool is_idle(Turn& turn) {
  const EnemyMove& move = turn.move();
  const int phase = turn.kind.boss ? turn.enemy.rank : 0;
  if (phase < move.first_phase || phase > move.last_phase) return true;
  if (move.kind == MoveKind::summon) return turn.enemy.minions >= move.most;
  return move.kind == MoveKind::mend && !anyone_to_mend(turn);
}

bool is_placed(Turn& turn) {
  if (!turn.nearer_than(turn.move().reach)) return false;
  switch (turn.move().kind) {
    case MoveKind::mend:
    case MoveKind::summon:
      return true;
    case MoveKind::erupt:
      return turn.on_screen();
    case MoveKind::charge:
    case MoveKind::grab:
      return turn.in_view() && turn.can_walk(turn.to_target);
    case MoveKind::shoot:
    case MoveKind::bite:
    case MoveKind::explode:
      break;
  }
  return turn.lobs() ? turn.on_screen() : turn.in_view();
}

void wind_up(Turn& turn) {
  Enemy& enemy = turn.enemy;
  const EnemyMove& move = turn.move();
  enemy.stage = MoveStage::winding;
  enemy.ready_at = turn.world.now + move.wind_up;
  turn.stand();
  turn.take_aim();
  if (move.stray == Angle{}) return;
  enemy.facing = angle_of(turn.to_target) + wrap_angle(turn.world.random.between(-move.stray.raw, move.stray.raw));
}

}  // namespace

bool begin_move(Turn& turn) {
  World& world = turn.world;
  Enemy& enemy = turn.enemy;
  if (turn.kind.moves.empty() || world.now < enemy.ready_at || world.status.phase == Phase::finished) return false;
  if (is_idle(turn)) {
    next_move(turn.kind, enemy);
    return false;
  }
  if (!is_placed(turn)) {
    // A target that keeps out of one move's reach must still face the others.
    if (world.now >= enemy.ready_at + 2s && turn.kind.moves.size() > 1) {
      next_move(turn.kind, enemy);
      enemy.ready_at = world.now;
    }
    return false;
  }
  if (turn.move().kind == MoveKind::erupt) {
    enemy.stage = MoveStage::tunnelling;
    enemy.ready_at = world.now + longest_tunnel;
  } else {
    wind_up(turn);
  }
  return true;
}

void continue_move(Turn& turn, Fixed speed) {
  const Enemy& enemy = turn.enemy;
  switch (enemy.stage) {
    case MoveStage::tunnelling:
      return turn.nearer_than(tunnel_end) ? wind_up(turn) : turn.approach(turn.move().speed);
    case MoveStage::winding:
      if (turn.move().pace > 0) return follow_gait(turn, speed * turn.move().pace / 100);
      if (turn.move().stray == Angle{} && turn.world.now < enemy.ready_at - turn.move().lock) turn.take_aim();
      return turn.stand();
    case MoveStage::firing:
      if (turn.move().sweep == Angle{}) turn.take_aim();
      return turn.stand();
    case MoveStage::posing:
      turn.take_aim();
      return turn.stand();
    case MoveStage::walking:
    case MoveStage::rushing:
    case MoveStage::holding:
      break;
  }
}

void advance_move(Turn& turn) {
  if (turn.enemy.stage == MoveStage::tunnelling) return wind_up(turn);
  const bool goes_on = turn.enemy.stage != MoveStage::posing && act(turn);
  if (!goes_on && turn.enemy.alive()) break_off(turn.world, turn.enemy);
}

void break_off(World& world, Enemy& enemy) {
  const MoveStage stage = std::exchange(enemy.stage, MoveStage::walking);
  if (stage == MoveStage::walking || stage == MoveStage::posing) return;
  if (stage == MoveStage::holding) world.player(enemy.target).avatar.grip = 0;
  if (stage != MoveStage::winding) enemy.velocity = {};
  const EnemyKind& kind = world.kind_of(enemy);
  // The rest varies so that a group does not attack in step.
  enemy.ready_at =
      world.now + rest_of(world, enemy, kind.moves[enemy.move].rest) * world.random.between(100, 130) / 100;
  ++enemy.attacks;
  next_move(kind, enemy);
}

}  // namespace gridfire
