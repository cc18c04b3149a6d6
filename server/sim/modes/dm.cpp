// Deathmatch: everyone for themselves. Only killing players scores.

#include "server/sim/modes/mode.hpp"

namespace gridfire {
namespace {

class Deathmatch final : public Mode {
 public:
  [[nodiscard]] ModeTraits traits() const override { return {.score_limit = 20, .time_limit = 5min}; }

  void judge(World& world) override {
    const int limit = world.status.score_limit;
    for (const Casualty& casualty : world.casualties) {
      if (limit == 0 || casualty.killer == nobody || world.player(casualty.killer).score < limit) continue;
      world.status.champion = casualty.killer;
      return finish_match(world, Team::none, "The kill limit was reached");
    }
  }

  void describe(World& world) override {
    if (world.status.score_limit == 0) return set_objective(world, "Everyone for themselves");
    set_objective(world, "Be the first to ", world.status.score_limit, " kill");
  }

  void time_up(World& world) override {
    const int best = std::ranges::max(world.players, {}, &Player::score).score;
    if (best == 0 || std::ranges::count(world.players, best, &Player::score) > 1) {
      return finish_match(world, Team::none, "Time is up, and it is a draw");
    }
    world.status.champion = world.id_of(*std::ranges::find(world.players, best, &Player::score));
    finish_match(world, Team::none, "Time is up");
  }
};

}  // namespace

std::unique_ptr<Mode> make_dm() { return std::make_unique<Deathmatch>(); }

}  // namespace gridfire
