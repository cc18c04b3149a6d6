// Campaign: a party fights through linked maps, and moves on together by their exits.

#include <set>

#include "server/sim/enemies/population.hpp"
#include "server/sim/enemies/strength.hpp"
#include "server/sim/modes/campaign_aims.hpp"
#include "server/sim/modes/campaign_exits.hpp"
#include "server/sim/modes/mode.hpp"
#include "server/sim/modes/party.hpp"
#include "server/sim/perks.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/things/things.hpp"

namespace gridfire {
namespace {

constexpr Ticks exit_countdown = 10s;
/// When every person is this near the exit, the party leaves almost at once.
constexpr Fixed gathered_reach = tiles(4);
constexpr Ticks gathered_countdown{30};
/// A map has no room for the guards that a larger party would call for.
constexpr int largest_mustered_party = 16;

class Campaign final : public Mode {
 public:
  Campaign(std::string map_name, CampaignProgress progress)
      : name_(std::move(map_name)), progress_(std::move(progress)) {}

  [[nodiscard]] ModeTraits traits() const override {
    // It favours parties because the fallen rise by themselves, and enemies come a few at a time.
    return {.respawn = 20s, .pickup_return = 8s, .things_return = false, .favours_parties = true};
  }

  void prepare(World& world) override {
    world.status.score_limit = 0;
    exits_ = CampaignExits(*world.map, progress_);
    if (progress_.visit_to(name_) != nullptr) start_by_the_way_back(world);
    const int maps_behind = static_cast<int>(progress_.visited.size());
    set_stage(world, maps_behind * world.rules.escalation.map_stage / 100);
    if (!world.rules.perks.empty())
      world.perk_rounds = std::min(world.rules.starting_perks + maps_behind, max_perks_held);
  }

  void begin(World& world) override {
    std::set<Cell> dead;
    if (const VisitedMap* visit = progress_.visit_to(name_); visit != nullptr && !world.rules.enemies_return) {
      dead.insert(visit->dead.begin(), visit->dead.end());
    }
    for (const Marker& marker : world.map->markers) {
      if (marker.kind != MarkerKind::enemy || world.rules.enemies.empty()) continue;
      if (!dead.contains(marker.cell)) post_marked_guard(world, marker);
    }
    // A party that comes back has done them.
    if (progress_.visit_to(name_) == nullptr) aims_.begin(world);
    if (aims_.done() && count_markers(*world.map, MarkerKind::aim) > 0) signal_link(world, aim_link);
    has_aims_ = !aims_.done();
    // A bare map would be won at once.
    if (exits_.empty() && !has_aims_ && world.foes_alive == 0) {
      scatter_enemies(world, std::clamp(open_ground_of(world).size() / 60, 6, 200), Duty::guard);
    }
  }

  void step(World& world) override {
    step_revives(world);
    if (next_level_) {
      if (!anyone_choosing(world)) finish_match(world, Team::blue, "On to the next map");
      return;
    }
    if (world.party_size > mustered_for_) reinforce(world);
    if (!aims_.done()) return aims_.step(world, !bosses_.empty());
    if (taken_ == nullptr) watch_exits(world);
    if (taken_ == nullptr) return;
    if (party_has_gathered(world)) leaves_at_ = std::min(leaves_at_, world.now + gathered_countdown);
    world.status.deadline = leaves_at_;
    if (world.now >= leaves_at_) leave(world);
  }

  void judge(World& world) override {
    world.status.enemies_left = world.foes_alive;
    std::erase_if(bosses_,
                  [&](EntityId id) { return !world.enemy(id).is_foe() || !world.kind_of(world.enemy(id)).boss; });
    if (next_level_) return;
    if (exits_.empty() && (has_aims_ ? aims_.done() : world.foes_alive == 0)) {
      ++world.tally.objectives;
      finish_match(world, Team::blue, "The map is cleared");
    } else if (party_is_wiped(world)) {
      next_level_ = NextLevel{.map_name = name_, .campaign = progress_};
      add_totals(world, next_level_->campaign);
      finish_match(world, Team::monsters, "The party has fallen. This map starts again");
    }
  }

  void describe(World& world) override {
    auto& beacons = world.status.beacons;
    if (next_level_) {
      set_objective(world, "Take a card for the next map");
    } else if (taken_ != nullptr) {
      beacons.push_back({BeaconKind::exit, Team::blue, taken_->cell});
      set_objective(world, "The party is leaving: get to the exit");
    } else if (!aims_.done()) {
      aims_.describe(world);
    } else if (exits_.empty()) {
      point_to_foes(world);
      set_objective(world, "Defeat every enemy");
    } else {
      for (const CampaignExit& exit : exits_.signposted()) {
        if (is_open(exit)) beacons.try_push_back({BeaconKind::exit, Team::blue, exit.cell});
      }
      // Bots would always take the nearest.
      if (beacons.size() > 1 && !has_people(world)) beacons = {beacons[scramble(world.settings.seed) % beacons.size()]};
      if (beacons.empty()) {
        describe_boss_hunt(world);
      } else {
        describe_way_on(world);
      }
    }
    describe_party(world);
  }

  void time_up(World& world) override {
    // A party that is choosing its cards has taken the exit in time.
    if (next_level_ && next_level_->keep_weapons) return finish_match(world, Team::blue, "On to the next map");
    finish_match(world, Team::monsters, "Time is up");
  }

  [[nodiscard]] std::optional<NextLevel> next_level() const override { return next_level_; }

 private:
  void describe_way_on(World& world) const {
    if (const int elites = elites_left(world); elites > 0)
      return set_objective(world, "Take the exit, or for a second card first defeat ", elites, " elite");
    set_objective(world, world.status.beacons.size() > 1 ? "Fight your way to the exits, and choose one"
                                                         : "Fight your way to the exit");
  }

  [[nodiscard]] int elites_left(const World& world) const {
    return static_cast<int>(std::ranges::count_if(world.enemies, [&](const Enemy& enemy) {
      return enemy.alive() && enemy.duty == Duty::guard && elite_of(world, enemy) != nullptr &&
             elite_posts_.contains(enemy.home);
    }));
  }

  void add_totals(const World& world, CampaignProgress& next) const {
    next.seconds = progress_.seconds + (world.now - world.began_at) / 1s;
    next.kills = progress_.kills + world.tally.kills;
  }

  /// A name that the rules lack gives any common kind.
  void post_marked_guard(World& world, const Marker& marker) {
    const auto& kinds = world.rules.enemies;
    const auto find_kind = [&](std::string_view name) {
      return std::ranges::find_if(kinds, [&](const EnemyKind& one) { return one.is_called(name); });
    };
    const auto* kind = find_kind(marker.name);
    const std::optional<std::string_view> elite = kind == kinds.end() ? elite_kind_in(marker.name) : std::nullopt;
    if (elite) kind = find_kind(*elite);
    Enemy* guard = post_guard(
        world, kind == kinds.end() ? any_common_kind(world) : static_cast<int>(kind - kinds.begin()), marker.cell);
    if (guard != nullptr && elite && make_elite(world, *guard)) elite_posts_.insert(marker.cell);
  }

  Enemy* post_guard(World& world, int kind, Cell cell) {
    Enemy* guard = spawn_enemy(world, kind, cell, Duty::guard);
    if (guard == nullptr) return nullptr;
    roll_elite(world, *guard);
    if (world.kind_of(*guard).boss) bosses_.push_back(world.id_of(*guard));
    return guard;
  }

  /// Adds guards for the players who have joined, beside those that nobody has come near yet.
  void reinforce(World& world) {
    const int party = std::min(world.party_size, largest_mustered_party);
    const int share = (party - std::min(mustered_for_, party)) * world.rules.escalation.party_guards;
    mustered_for_ = world.party_size;
    if (first_guards_ == 0) first_guards_ = world.enemies.size();
    int owed = 0;
    for (std::size_t i = 0; i < first_guards_ && share > 0; ++i) {
      const Enemy guard = world.enemies[i];
      const EnemyKind& kind = world.kind_of(guard);
      if (!guard.is_foe() || guard.alert || guard.target != nobody || kind.boss || kind.rooted) continue;
      for (owed += share; owed >= 100; owed -= 100) post_guard(world, guard.kind, guard.home);
    }
  }

  [[nodiscard]] bool is_open(const CampaignExit& exit) const { return !exit.leads_to.empty() || bosses_.empty(); }

  /// A party that returns starts a few steps from the exit to the map that it comes from.
  void start_by_the_way_back(World& world) const {
    const std::vector<Cell> cells = exits_.cells_near_way_to(progress_.came_from, world.grid());
    if (!cells.empty()) world.lookups.spawns_of(Team::blue) = cells;
  }

  /// Bots follow people, and lead only when there are none.
  static bool has_people(const World& world) { return std::ranges::any_of(world.players, &Player::is_playing_person); }

  void watch_exits(World& world) {
    for (const Player& player : world.players) {
      // A person who spawned on an exit must move before it counts. A bot that is there already would never move.
      if (!player.alive() || (!player.bot && player.place() == player.birthplace)) continue;
      const CampaignExit* exit = exits_.at(cell_of(player.place()));
      if (exit == nullptr || !is_open(*exit) || (player.bot && (!exit->onward || has_people(world)))) continue;
      taken_ = exit;
      leaves_at_ = world.now + exit_countdown;
      return world.announce(Milestone::exit_reached, world.id_of(player));
    }
  }

  [[nodiscard]] bool party_has_gathered(const World& world) const {
    const bool people = has_people(world);
    return std::ranges::all_of(world.players, [&](const Player& player) {
      return !player.alive() || (people && player.bot) ||
             within(player.place(), centre_of(taken_->cell), gathered_reach);
    });
  }

  [[nodiscard]] VisitedMap progress_here(const World& world) const {
    std::set<Cell> alive;
    for (const Enemy& enemy : world.enemies) {
      if (enemy.is_foe()) alive.insert(enemy.home);
    }
    VisitedMap visit{.name = name_};
    for (const Marker& marker : world.map->markers) {
      if (marker.kind == MarkerKind::enemy && !alive.contains(marker.cell)) visit.dead.push_back(marker.cell);
    }
    return visit;
  }

  void leave(World& world) {
    ++world.tally.objectives;
    world.announce(Milestone::exit_taken);
    if (taken_->leads_to.empty()) return finish_match(world, Team::blue, "The campaign is won");

    CampaignProgress next{.came_from = name_, .visited = progress_.visited};
    std::erase_if(next.visited, [&](const VisitedMap& map) { return map.name == name_; });
    if (next.visited.size() >= max_campaign_maps) next.visited.erase(next.visited.begin());
    next.visited.push_back(progress_here(world));
    add_totals(world, next);
    next_level_ = NextLevel{.map_name = taken_->leads_to, .campaign = std::move(next), .keep_weapons = true};
    // A map gives its card only once, or a party could walk to and fro for them.
    if (progress_.visit_to(name_) == nullptr) {
      offer_perks(world);
      if (!elite_posts_.empty() && elites_left(world) == 0) offer_perks(world);
    }
    if (!anyone_choosing(world)) return finish_match(world, Team::blue, "On to the next map");
    for (const Duty duty : {Duty::guard, Duty::hunter}) dismiss_enemies(world, duty);
    raise_the_fallen(world);
    world.status.deadline.reset();
  }

  std::string name_;
  CampaignProgress progress_;  ///< As it was when the map began.
  CampaignExits exits_;
  std::vector<EntityId> bosses_;  ///< Only the living ones.
  int mustered_for_ = 1;          ///< The size of the party that the guards' number suits.
  std::size_t first_guards_ = 0;  ///< Only the enemies in these first slots are copied.
  std::set<Cell> elite_posts_;
  CampaignAims aims_;
  bool has_aims_ = false;
  const CampaignExit* taken_ = nullptr;
  Tick leaves_at_;
  std::optional<NextLevel> next_level_;
};

}  // namespace

std::unique_ptr<Mode> make_campaign(std::string map_name, CampaignProgress progress) {
  return std::make_unique<Campaign>(std::move(map_name), std::move(progress));
}

}  // namespace gridfire
