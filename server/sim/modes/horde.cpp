// Horde: a party holds out against growing waves. The score limit is the number of waves.

#include "server/sim/difficulty.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/modes/mode.hpp"
#include "server/sim/modes/party.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"

namespace gridfire {
namespace {

constexpr Ticks first_wave_after = 3s;
constexpr Ticks between_waves = 6s;
constexpr Ticks between_groups{45};
/// After this long without a kill, beacons show where enemies are, however many are left.
constexpr Ticks lull = 15s;
constexpr int waves_between_bosses = 5;
constexpr int pack_size = 4;
constexpr int largest_wave = 40'000;
/// Enemies come in among the further half of this many cells nearest to a player: about a screen away.
constexpr int cells_searched = 1200;
constexpr Fixed furthest_gate = tiles(40);

class Horde final : public Mode {
 public:
  [[nodiscard]] ModeTraits traits() const override {
    return {.respawn = std::nullopt, .pickup_return = 20s, .score_limit = 10};
  }

  void prepare(World& world) override {
    world.status.waves = world.status.score_limit;
    for (const Marker& marker : world.map->markers) {
      if (marker.kind == MarkerKind::enemy) gates_.push_back(marker.cell);
    }
  }

  void step(World& world) override {
    step_revives(world);
    if (fighting_) {
      if (to_come_ + bosses_to_come_ > 0 && world.every(between_groups)) send_groups(world);
    } else if (!next_wave_at_) {
      if (world.head_count() > 0) count_down(world, first_wave_after);
    } else if (world.now >= *next_wave_at_) {
      start_wave(world);
    }
  }

  void judge(World& world) override {
    const int left = world.foes_alive + to_come_ + bosses_to_come_;
    if (std::exchange(world.status.enemies_left, left) != left) last_kill_at_ = world.now;
    if (fighting_ && left == 0) {
      end_wave(world);
    } else if (party_is_wiped(world)) {
      finish_match(world, Team::monsters, "The party has fallen");
    }
  }

  void describe(World& world) override {
    describe_party(world);
    if (!fighting_) return set_objective(world, world.status.wave == 0 ? "Get ready" : "Stock up for the next wave");
    const bool last_few = world.status.enemies_left <= most_stragglers;
    if (last_few || world.now >= last_kill_at_ + lull) point_to_foes(world);
    set_objective(world, world.status.boss_health > 0 ? "Bring down the boss"
                         : last_few                   ? "Finish off the last of them"
                                                      : "Survive the wave");
  }

  void time_up(World& world) override { finish_match(world, Team::blue, "The party held out to the end"); }

 private:
  void count_down(World& world, Ticks wait) {
    next_wave_at_ = world.now + wait;
    world.status.deadline = next_wave_at_;
  }

  void start_wave(World& world) {
    next_wave_at_.reset();
    world.status.deadline = world.ends_at;
    const int party = world.head_count();
    if (party == 0) return;
    const int wave = ++world.status.wave;
    bosses_to_come_ = wave % waves_between_bosses == 0 && boss_kind(world) ? wave / waves_between_bosses : 0;
    // Each player after the first adds half as many again, and bosses come in place of half of them.
    std::int64_t size = (4 + std::int64_t{wave} * 3) * (party + 1) * difficulty_of(world).numbers / 200;
    if (bosses_to_come_ > 0) size /= 2;
    to_come_ = world.rules.enemies.empty() ? 0 : static_cast<int>(std::min<std::int64_t>(size, largest_wave));
    fighting_ = true;
    world.announce(Milestone::wave_started);
    send_groups(world);
  }

  void end_wave(World& world) {
    fighting_ = false;
    ++world.tally.objectives;
    world.announce(Milestone::wave_cleared);
    for (Player& player : world.players) {
      if (player.presence == Presence::downed || player.before_suspension == Presence::downed)
        player.respawn_at = world.now;
    }
    if (world.status.wave == world.status.waves) return finish_match(world, Team::blue, "Every wave was beaten");
    count_down(world, between_waves);
  }

  static std::optional<int> boss_kind(const World& world) {
    const auto& kinds = world.rules.enemies;
    const auto boss = std::ranges::find(kinds, Behaviour::boss, &EnemyKind::behaviour);
    return boss == kinds.end() ? std::nullopt : std::optional(static_cast<int>(boss - kinds.begin()));
  }

  /// Sends one group for every few players, unless the field is already full.
  void send_groups(World& world) {
    living_.clear();
    for (const Player& player : world.players) {
      if (player.alive()) living_.push_back(cell_of(footing(world, player)));
    }
    const int party = static_cast<int>(living_.size());
    if (party == 0) return;
    const int most_at_once = 6 + world.status.wave + 4 * party;
    for (int groups = std::min(1 + party / 3, 64); groups > 0 && world.foes_alive < most_at_once; --groups) {
      if (to_come_ + bosses_to_come_ == 0) return;
      send_group(world, entry_cell(world, living_[world.random.below(party)]));
    }
  }

  void send_group(World& world, Cell cell) {
    if (bosses_to_come_ > 0) {
      if (!spawn_enemy(world, *boss_kind(world), cell, Duty::hunter)) return;
      if (--bosses_to_come_ == 0) world.announce(Milestone::boss_arrived);
      return;
    }
    // A new kind joins in every second wave.
    const int kind = any_common_kind(world, 1 + world.status.wave / 2);
    const int size = world.rules.enemies[kind].behaviour == Behaviour::chaser ? pack_size : 2;
    for (int i = 0; i < size && to_come_ > 0; ++i) {
      const Cell beside = stroll(world.grid(), cell, i * 2, world.random);
      if (spawn_enemy(world, kind, exposure_of(world, beside) == Exposure::on_top ? cell : beside, Duty::hunter))
        --to_come_;
    }
  }

  /// Picks one of the map's enemy markers if a hidden one is near enough, or else a cell that is a walk away from
  /// `player`.
  Cell entry_cell(World& world, Cell player) {
    for (std::size_t i = 0; i < std::min<std::size_t>(gates_.size(), 4); ++i) {
      const Cell gate = gates_[world.random.below(static_cast<int>(gates_.size()))];
      if (within(centre_of(gate), centre_of(player), furthest_gate) && exposure_of(world, gate) == Exposure::hidden) {
        return gate;
      }
    }
    around_.aim_at(world.grid(), player);
    around_.search(cells_searched);
    const std::span<const Cell> cells = around_.found();
    const int count = static_cast<int>(cells.size());
    const auto walk_away = least_exposed(world, [&] { return cells[world.random.between(count / 2, count - 1)]; });
    if (walk_away) return *walk_away;
    // A player on an islet leaves no room there. On a tiny map there is none anywhere, and the wave must still come.
    return least_exposed(world, [&] { return open_ground_of(world).any_cell(world.random); }).value_or(cells.back());
  }

  std::vector<Cell> gates_;
  bool fighting_ = false;
  std::optional<Tick> next_wave_at_;
  Tick last_kill_at_;
  int to_come_ = 0;
  int bosses_to_come_ = 0;
  std::vector<Cell> living_;
  FlowField around_;
};

}  // namespace

std::unique_ptr<Mode> make_horde() { return std::make_unique<Horde>(); }

}  // namespace gridfire
