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

  [[nodiscard]] int score_limit_for(const World& world) const override {
    return traits().score_limit + 5 * doublings_from(8, world);
  }
  [[nodiscard]] bool is_tied(const World& world) const override { return !sole_leader(world); }
  void time_up(World& world) override { finish_on_player_scores(world); }
};

}  // namespace

std::unique_ptr<Mode> make_dm() { return std::make_unique<Deathmatch>(); }

}  // namespace gridfire
