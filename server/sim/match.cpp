#include "server/sim/match.hpp"

#include "server/sim/bodies.hpp"
#include "server/sim/bullets.hpp"
#include "server/sim/effects/afflictions.hpp"
#include "server/sim/effects/props.hpp"
#include "server/sim/enemies/enemies.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/modes/mode.hpp"
#include "server/sim/perks.hpp"
#include "server/sim/pickups.hpp"
#include "server/sim/players.hpp"
#include "server/sim/roster.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/state_hash.hpp"
#include "server/sim/things/contacts.hpp"
#include "server/sim/things/things.hpp"

namespace gridfire {
namespace {

constexpr Ticks describing_period{30};
constexpr Ticks target_period{45};
constexpr Ticks balancing_period = 3s;
constexpr Ticks longest_sudden_death = 2min;

std::unique_ptr<Mode> make_mode(MatchSetup& setup) {
  switch (setup.settings.mode) {
    case ModeKind::campaign:
      return make_campaign(std::move(setup.map_name), std::move(setup.campaign));
    case ModeKind::horde:
      return make_horde();
    case ModeKind::tdm:
      return make_tdm();
    case ModeKind::ctf:
      return make_ctf();
    case ModeKind::royale:
      return make_royale();
    case ModeKind::gungame:
      return make_gungame();
    case ModeKind::dm:
      break;
  }
  return make_dm();
}

/// Room for a busy tick, so that steady play does not allocate.
void make_room(World& world) {
  const std::size_t players = world.players.size();
  const std::size_t bodies = world.first_enemy() + world.enemies.size();
  world.bullets.reserve(std::min(players * 32 + bodies, max_bullets));
  world.events.reserve(64 + players * 4);
  world.casualties.reserve(players);
  world.announcements.reserve(16);
  world.pending_effects.reserve(64 + players);
  world.lookups.lures.reserve(world.prop_slots);
  world.lookups.entries.reserve(std::max(bodies, world.bullets.capacity()));
  world.lookups.bullets.reserve(world.bullets.capacity());
  world.lookups.newcomers.reserve(players * 2);
  world.lookups.arrivals.reserve(64);
  world.lookups.attackers.reserve(world.enemies.size());
  world.lookups.free_enemies.reserve(world.enemies.size());
}

void describe(World& world, Mode& mode) {
  world.status.beacons.clear();
  if (!world.settings.score_limit) {
    // It never falls, so that nobody wins by others leaving.
    world.status.score_limit = std::max(world.status.score_limit, mode.score_limit_for(world));
  }
  mode.describe(world);
  if (world.status.sudden_death) set_objective(world, "Sudden death: take the lead to win");
}

/// A draw goes on until somebody leads, for up to a quarter of the time again.
void watch_the_clock(World& world, Mode& mode) {
  MatchStatus& status = world.status;
  const bool out_of_time = world.ends_at && world.now >= *world.ends_at;
  if (!out_of_time && !status.sudden_death) return;
  const bool tied = world.party_size > 1 && mode.is_tied(world);
  if (tied && !std::exchange(status.sudden_death, true)) {
    status.deadline = world.ends_at = world.now + std::min((world.now - world.began_at) / 4, longest_sudden_death);
    world.announce(Milestone::sudden_death);
  } else if (!tied || out_of_time) {
    mode.time_up(world);
  }
}

/// Ends the warm-up: whatever happened in it is undone.
void begin_play(World& world, Mode& mode) {
  world.status.phase = Phase::playing;
  world.began_at = world.now;
  const Ticks limit = world.settings.time_limit.value_or(world.traits.time_limit);
  if (limit > Ticks{0}) world.status.deadline = world.ends_at = world.now + limit;
  if (world.settings.wait_for_ready) restore_things(world);
  restock_pickups(world);
  dismiss_enemies(world, Duty::practice);
  world.bullets.clear();
  world.pending_effects.clear();
  clear_props(world);
  for (Player& player : world.players) {
    player.in_flight = {};
    player.kit.shots_fired = player.avatar.gunner.shots_fired;
    player.avatar.gunner = player.kit;
    if (player.playing()) raise_player(world, player, choose_spawn(world, player));
    if (player.before_suspension >= Presence::alive) {
      player.before_suspension = Presence::dead;
      player.respawn_at = world.now;
    }
  }
  index_players(world);
  mode.begin(world);
  describe(world, mode);
}

}  // namespace

struct Match::State {
  World world;
  std::unique_ptr<Mode> mode;
};

Match::Match(MatchSetup setup) : state_(std::make_unique<State>()) {
  auto& [world, mode] = *state_;
  mode = make_mode(setup);
  world.map = std::move(setup.map);
  world.rules = std::move(setup.rules);
  world.settings = setup.settings;
  world.rules.friendly_fire = world.settings.friendly_fire;
  world.perk_rounds = world.rules.perks.empty() ? 0 : world.rules.starting_perks;
  world.traits = mode->traits();
  world.now = world.first_tick = setup.start;
  world.random = {scramble(world.settings.seed)};
  world.next_bullet = static_cast<std::uint32_t>(number_of(setup.start));
  world.players.resize(std::clamp(world.settings.player_slots, 1, max_players));
  world.status = {.mode = world.settings.mode,
                  .phase = Phase::waiting,
                  .score_limit = world.settings.score_limit.value_or(world.traits.score_limit),
                  .objective = "Warm up until the match starts"};
  world.status.challenge = {world.settings.difficulty, world.settings.danger, world.settings.day};

  if (world.sides() == Sides::two_teams) world.status.scores.resize(2);

  lay_out_things(world);
  gather_spawns(world);
  mode->prepare(world);
  if (setup.open_ground && setup.open_ground->starts() == world.lookups.spawns_of(Team::none)) {
    world.lookups.open_ground = std::move(setup.open_ground);
  }
  lay_out_pickups(world);
  make_room_for_props(world);
  restock_pickups(world);
  if (!world.settings.wait_for_ready) begin_play(world, *mode);
  top_up_enemies(world);
  make_room(world);
  record_frame(world);
}

Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

void Match::apply(const Order& order) {
  World& world = state_->world;
  std::visit(
      [&]<class Kind>(const Kind& what) {
        if constexpr (!std::is_same_v<Kind, Begin>) {
          obey(world, what);
        } else if (world.status.phase == Phase::waiting) {
          begin_play(world, *state_->mode);
        }
      },
      order);
  world.party_size = world.head_count();
}

void Match::step(std::span<const Input> inputs) {
  auto& [world, mode] = *state_;
  world.events.clear();
  world.casualties.clear();
  world.announcements.clear();
  std::vector<ThingChange>& changes = world.things.changes;
  changes.erase(changes.begin(), changes.begin() + static_cast<std::ptrdiff_t>(world.things.changes_of_last_tick));
  if (world.counts() && world.now == world.began_at) world.announce(Milestone::match_started);
  world.now += Ticks{1};
  world.effect_work = 0;

  // Everything moves, and the history frame is recorded.
  step_players(world, inputs);
  step_contacts(world);
  step_timers(world);
  if (world.sides() == Sides::two_teams && world.status.phase != Phase::finished && world.every(balancing_period)) {
    balance_teams(world);
  }
  index_players(world);
  step_pickups(world);
  step_props(world);
  if (world.every(beat)) step_offers(world);
  if (world.counts()) mode->step(world);
  move_enemies(world);
  record_frame(world);

  // Then attacks land, and each amends that frame.
  release_attacks(world);
  step_afflictions(world);
  step_bullets(world);

  if (!world.lookups.arrivals.empty()) admit_arrivals(world);
  if (world.counts()) mode->judge(world);
  if (world.counts()) watch_the_clock(world, *mode);
  if (world.counts() && (world.every(describing_period) || !world.announcements.empty())) describe(world, *mode);
  if (world.status.phase == Phase::waiting && world.every(target_period)) set_up_targets(world);
  top_up_enemies(world);
  world.things.changes_of_last_tick = changes.size();
}

const World& Match::world() const { return state_->world; }
const MatchStatus& Match::status() const { return state_->world.status; }
std::optional<NextLevel> Match::next_level() const { return state_->mode->next_level(); }
std::uint64_t Match::state_hash() const { return hash_of(state_->world); }

}  // namespace gridfire
