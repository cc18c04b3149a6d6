// Royale: everyone drops onto the map with one life, and the last player or squad inside the closing ring wins.

#include <algorithm>
#include <bitset>
#include <tuple>

#include "common/map/flow_field.hpp"
#include "server/sim/bodies.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/modes/mode.hpp"
#include "server/sim/modes/party.hpp"
#include "server/sim/modes/ring_course.hpp"
#include "server/sim/modes/royale_loot.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/squads.hpp"

namespace gridfire {
namespace {

constexpr Ticks drop_time = 10s;
/// A person who joins the drop has at least this long in the air, unless the drop has gone on for `longest_drop`.
constexpr Ticks shortest_glide = 5s;
constexpr Ticks longest_drop = 45s;
constexpr Ticks landing_shield = 4s;
constexpr Ticks bleeding_time = 25s;
constexpr Ticks supply_fall = 10s;
constexpr int players_for_a_supply_drop = 40;
/// People watch bots fight it out for no longer than this.
constexpr Ticks patience_with_bots = 12s;

/// Returns where a glider comes down: below it, unless nobody could stand there or walk away from there.
Vec landing_place(World& world, const Player& player, FlowField& around) {
  constexpr int least_room = 100;
  const std::optional<Vec> below = place_near(world.grid(), player.place());
  if (below) {
    around.aim_at(world.grid(), cell_of(*below), FlowField::Gait::hopping);
    around.search(least_room);
    if (std::ssize(around.found()) >= std::min(least_room, open_ground_of(world).size())) return *below;
  }
  return centre_of(spawn_within(world, {player.place(), {}}));
}

class Royale final : public Mode {
 public:
  [[nodiscard]] ModeTraits traits() const override {
    ModeTraits traits{.respawn = std::nullopt, .pickup_return = std::nullopt, .drop_life = 2min, .damage_taken = 50};
    traits.things_return = false;
    return traits;
  }

  void begin(World& world) override {
    world.status.dropping = true;
    world.status.score_limit = 0;
    lands_at_ = world.now + drop_time;
  }

  void step(World& world) override {
    if (world.status.dropping) {
      board(world);
      if (world.now >= lands_at_) land(world);
      return;
    }
    if (course_.step(world)) send_supplies(world);
    if (world.now == supplies_land_) {
      for (const Cell cell : supplies_) land_supplies(world, cell);
    }
    step_revives(world);
  }

  void judge(World& world) override {
    if (world.status.dropping) return;
    enrich_chests(world);
    const Circle safe = world.status.ring->at(world.now);
    for (const EntityId id : entrants_) {
      // Each has its own tick in the second, so the last two never fall to the ring together.
      if ((number_of(world.now) + index_of(id)) % ticks_per_second == 0)
        hurt_outside_ring(world, world.player(id), safe);
    }
    for (const Casualty& casualty : world.casualties) {
      Player& victim = world.player(casualty.victim);
      if (victim.presence == Presence::dead) spill_belongings(world, victim);
      if (victim.presence == Presence::downed) victim.respawn_at = world.now + bleeding_time;
    }
    for (const EntityId id : entrants_) bleed(world, world.player(id));
    if (!world.casualties.empty() || world.every(beat)) take_stock(world);
  }

  void describe(World& world) override {
    MatchStatus& status = world.status;
    if (status.dropping) {
      status.players_left = static_cast<int>(std::ranges::count_if(world.players, &Player::alive));
      const bool waits = status.players_left < 2;
      status.deadline = waits ? std::nullopt : std::optional(lands_at_);
      return set_objective(world, waits ? "Waiting for a rival" : "Steer to where you want to land. Chests hold loot");
    }
    const Ring& ring = *status.ring;
    const bool closing = world.now >= ring.starts;
    status.deadline = world.now >= ring.ends ? *world.ends_at : closing ? ring.ends : ring.starts;
    status.players_left = players_left_;
    status.squads_left = world.settings.squad_size > 1 ? sides_left_ : 0;
    // A beacon stays for the whole move, as its going would show that somebody is there.
    for (const Cell cell : supplies_) status.beacons.push_back({BeaconKind::supply, Team::none, cell});
    set_objective(world, ring.to.radius == 0   ? "The ring closes for good. Be the last one standing"
                         : closing             ? "The ring is closing. Keep inside it"
                         : course_.move() == 0 ? "Find weapons, and be the last one standing"
                                               : "Get inside the white circle before the ring closes");
  }

  void time_up(World& world) override { crown_the_strongest(world, "Time is up"); }

 private:
  /// Puts whoever has entered into the air, and keeps each squad together.
  void board(World& world) {
    std::uint64_t manifest = 0;
    int aboard = 0;
    for (Player& player : world.players) {
      if (!player.alive()) continue;
      ++aboard;
      manifest = scramble(manifest + index_of(world.id_of(player)) * 4 + player.assigned.number);
      if (!player.gliding()) {
        manifest_ = 0;
        if (!player.bot && world.now < world.began_at + longest_drop)
          lands_at_ = std::max(lands_at_, world.now + shortest_glide);
      }
      player.avatar.restraint = Restraint::gliding;
      player.shield_ends = world.now + landing_shield;
    }
    if (aboard < 2) lands_at_ = world.now + drop_time;
    if (std::exchange(manifest_, manifest) == manifest) return;
    form_squads(world);
    for (const auto& squad : world.lookups.squads) {
      for (std::size_t i = 1; i < squad.size(); ++i) join_up(world, world.player(squad[i]), world.player(squad[0]));
    }
  }

  static void join_up(World& world, Player& player, const Player& first) {
    if (within(player.place(), first.place(), half_view.y)) return;
    player.avatar.runner = {.place = centre_of(stroll(world.grid(), cell_of(first.place()), 4, world.random))};
    player.life = next_life(player.life);
  }

  void land(World& world) {
    FlowField around;
    for (Player& player : world.players) {
      player.respawn_at.reset();
      if (player.alive()) {
        raise_player(world, player, landing_place(world, player, around));
        player.shield_ends = world.now + landing_shield;
        entrants_.push_back(world.id_of(player));
        continue;
      }
      player.missed_drop = true;
      if (player.before_suspension == Presence::alive) player.before_suspension = Presence::dead;
    }
    world.status.dropping = false;
    people_ran_at_ = world.now;
    course_.begin(world, static_cast<int>(entrants_.size()));
    take_stock(world);
  }

  void send_supplies(World& world) {
    world.loot_tier = 2 * course_.move() >= course_.moves() ? 1 : 0;
    supplies_.clear();
    const Ring& ring = *world.status.ring;
    if (ring.to.radius == 0) return;
    for (int i = 0; i <= players_left_ / players_for_a_supply_drop; ++i) {
      const Cell cell = spawn_within(world, ring.to.circle());
      if (std::ranges::count(supplies_, cell) == 0) supplies_.try_push_back(cell);
    }
    supplies_land_ = std::min(world.now + supply_fall, ring.starts);
    world.announce(Milestone::supplies_coming);
  }

  /// Losing the connection is no shelter: a player who is away dies as soon as the ring has passed it.
  void hurt_outside_ring(World& world, Player& player, Circle safe) const {
    if (safe.holds(player.place())) return;
    if (player.before_suspension >= Presence::alive) player.before_suspension = Presence::dead;
    if (player.presence == Presence::downed && player.respawn_at) *player.respawn_at -= 3s;
    if (!player.alive()) return;
    const std::size_t fallen = world.casualties.size();
    hurt(world, world.id_of(player), {.damage = course_.damage(), .heading = angle_of(safe.centre - player.place())});
    if (world.casualties.size() > fallen) world.casualties[fallen].by_ring = true;
  }

  static void bleed(World& world, Player& player) {
    if (player.presence != Presence::downed) return;
    const bool bled = player.revived == Ticks{0} && world.now >= player.respawn_at.value_or(world.now);
    if (!bled && has_living_mate(world, player)) return;
    player.presence = Presence::dead;
    player.respawn_at.reset();
    spill_belongings(world, player);
    amend_frame(world, world.id_of(player));
  }

  /// Counts who is left, gives the squads that are out their places, and ends the match if it is decided.
  void take_stock(World& world) {
    std::bitset<max_teams + 1> squads;
    players_left_ = sides_left_ = 0;
    Player* survivor = nullptr;
    for (const EntityId id : entrants_) {
      Player& player = world.player(id);
      if (!player.has_body()) continue;
      survivor = &player;
      ++players_left_;
      sides_left_ += player.squad == Team::none || !squads[player.squad.number] ? 1 : 0;
      squads.set(player.squad.number);
    }
    bool people_run = false;
    bool people_wait = false;
    for (Player& player : world.players) {
      const bool runs = is_in_the_running(world, player);
      // A squad that was counted out is in again if one of it comes back from a lost connection.
      if (runs) player.placing = 0;
      const bool took_part = player.presence != Presence::absent && !player.missed_drop;
      if (took_part && !runs && player.placing == 0) player.placing = sides_left_ + 1;
      people_run = people_run || (!player.bot && runs);
      people_wait = people_wait || player.is_playing_person();
    }
    if (people_run || !people_wait) people_ran_at_ = world.now;

    // If the last ones fall together, the very last to fall wins.
    if (survivor == nullptr && !world.casualties.empty()) survivor = &world.player(world.casualties.back().victim);
    if (sides_left_ <= 1)
      return crown(world, survivor,
                   world.settings.squad_size > 1 ? "The last squad standing" : "The last one standing");
    if (world.now >= people_ran_at_ + patience_with_bots) crown_the_strongest(world, "Only bots were left");
  }

  void crown_the_strongest(World& world, std::string_view verdict) const {
    const auto strength = [](const Player& player) { return std::tuple(player.alive(), player.kills, player.health); };
    const Player& best = *std::ranges::max_element(world.players, {}, strength);
    crown(world, best.alive() && !world.status.dropping ? &best : nullptr, verdict);
  }

  void crown(World& world, const Player* winner, std::string_view verdict) const {
    for (Player& player : world.players) {
      const bool won = winner != nullptr && (&player == winner || !opposed(player.squad, winner->squad));
      if (won) {
        player.placing = 1;
      } else if (player.placing == 1 || (player.placing == 0 && is_in_the_running(world, player))) {
        player.placing = 2;
      }
    }
    world.status.dropping = false;
    world.status.players_left = players_left_;
    if (winner != nullptr && winner->squad == Team::none) world.status.champion = world.id_of(*winner);
    finish_match(world, winner != nullptr ? winner->squad : Team::none, verdict);
  }

  Tick lands_at_;
  std::uint64_t manifest_ = 0;  ///< A hash of who was aboard when the squads were formed.
  std::vector<EntityId> entrants_;
  RingCourse course_;
  BoundedVector<Cell, 6> supplies_;
  Tick supplies_land_ = Tick::min();
  int players_left_ = 0;
  int sides_left_ = 0;
  Tick people_ran_at_;
};

}  // namespace

std::unique_ptr<Mode> make_royale() { return std::make_unique<Royale>(); }

}  // namespace gridfire
