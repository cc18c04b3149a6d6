// Gun game: each kill gives the next weapon of a ladder, and a kill with the last one wins.

#include <fmt/format.h>

#include "server/sim/modes/mode.hpp"

namespace gridfire {
namespace {

class GunGame final : public Mode {
 public:
  [[nodiscard]] ModeTraits traits() const override { return {.time_limit = 10min, .weapon_loot = false}; }

  void prepare(World& world) override {
    ladder_ = world.rules.ladder;
    if (ladder_.empty()) {
      for (const Weapon& weapon : world.rules.player_weapons()) ladder_.push_back({world.rules.id_of(weapon)});
      std::ranges::reverse(ladder_);
    }
    world.status.score_limit = world.settings.score_limit.value_or(std::max(rungs(), usual_kills));
  }

  void step(World& world) override {
    for (Player& player : world.players) {
      if (player.alive()) arm(world, player);
    }
  }

  void judge(World& world) override {
    const int limit = world.status.score_limit;
    for (const Casualty& casualty : world.casualties) {
      if (casualty.killer == nobody) continue;
      Player& killer = world.player(casualty.killer);
      killer.score = std::max(killer.score, 0);
      if (limit == 0 || killer.score < limit - 1) continue;
      if (killer.score >= limit && casualty.weapon == ladder_.back().weapon) {
        killer.score = limit;
        world.status.champion = casualty.killer;
        return finish_match(world, Team::none, "The last weapon made its kill");
      }
      killer.score = limit - 1;
      if (killer.avatar.gunner.weapon() != ladder_.back().weapon)
        world.announce(Milestone::last_weapon, casualty.killer);
    }
  }

  void describe(World& world) override {
    if (world.status.score_limit == 0) return set_objective(world, "Each kill gives you the next weapon");
    if (std::exchange(described_, true)) return;
    std::string last(world.rules.weapon(ladder_.back().weapon).name.str());
    std::ranges::replace(last, '_', ' ');
    set_objective(world, fmt::format("Each kill gives you the next weapon. The {} wins", last));
  }

  [[nodiscard]] bool is_tied(const World& world) const override { return !sole_leader(world); }
  void time_up(World& world) override { finish_on_player_scores(world); }

 private:
  static constexpr int usual_kills = 12;

  [[nodiscard]] int rungs() const { return static_cast<int>(ladder_.size()); }

  /// Any score limit is spread over the whole ladder. Without one, the ladder goes round.
  [[nodiscard]] WeaponId weapon_for(int score, int limit) const {
    if (limit == 0) return ladder_[score % rungs()].weapon;
    return score >= limit - 1 ? ladder_.back().weapon : ladder_[score * (rungs() - 1) / (limit - 1)].weapon;
  }

  void arm(const World& world, Player& player) const {
    const WeaponId weapon = weapon_for(std::max(player.score, 0), world.status.score_limit);
    Avatar& avatar = player.avatar;
    avatar.restraint = Restraint::one_weapon;
    if (avatar.gunner.weapon() == weapon) return;
    avatar.gunner.hold(0);
    avatar.gunner.slots = {};
    if (weapon == starting_weapon) return;
    avatar.gunner.slots[1] = {weapon,
                              static_cast<std::int16_t>(most_ammo(world.rules.weapon(weapon), avatar.build.stats))};
    avatar.gunner.hold(1);
  }

  decltype(Rules::ladder) ladder_;
  bool described_ = false;
};

}  // namespace

std::unique_ptr<Mode> make_gungame() { return std::make_unique<GunGame>(); }

}  // namespace gridfire
