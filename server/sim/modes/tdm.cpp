// Team deathmatch: each kill of an opponent is a point for the side that fired the shot.

#include "server/sim/modes/mode.hpp"

namespace gridfire {
namespace {

class TeamDeathmatch final : public Mode {
 public:
  [[nodiscard]] ModeTraits traits() const override { return {.score_limit = 40, .time_limit = 6min}; }

  void judge(World& world) override {
    for (const Casualty& casualty : world.casualties) {
      if (!casualty.killer_team.is_numbered() || casualty.killer_team == world.player(casualty.victim).team) continue;
      score_for(world, casualty.killer_team, "The kill limit was reached");
    }
  }

  void describe(World& world) override {
    if (world.status.score_limit == 0) return set_objective(world, "Outscore the other team");
    set_objective(world, "Be the first team to ", world.status.score_limit, " kill");
  }

  [[nodiscard]] int score_limit_for(const World& world) const override { return 10 * ((world.party_size + 1) / 2); }
  [[nodiscard]] bool is_tied(const World& world) const override { return teams_are_tied(world); }
  void time_up(World& world) override { finish_on_team_scores(world); }
};

}  // namespace

std::unique_ptr<Mode> make_tdm() { return std::make_unique<TeamDeathmatch>(); }

}  // namespace gridfire
