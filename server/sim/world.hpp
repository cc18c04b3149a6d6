#pragma once

#include <bitset>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "common/core/random.hpp"
#include "common/map/map.hpp"
#include "common/rules/avatar.hpp"
#include "common/rules/event.hpp"
#include "common/rules/match_status.hpp"
#include "common/rules/presence.hpp"
#include "server/sim/enemies/chase_fields.hpp"
#include "server/sim/enemies/enemy.hpp"
#include "server/sim/history.hpp"
#include "server/sim/open_ground.hpp"
#include "server/sim/things/thing_state.hpp"

namespace gridfire {

constexpr std::size_t max_bullets = 1 << 16;
/// Triggers that go off while this many effects wait are lost.
constexpr std::size_t max_pending_effects = 2048;

struct MatchSettings {
  ModeKind mode = ModeKind::dm;
  Level difficulty = Level::normal;
  /// Without a value the mode's own limit applies. Zero means no limit.
  std::optional<int> score_limit;
  std::optional<Ticks> time_limit;
  int enemies = 0;  ///< This many are kept alive in any mode.
  Fixed damage_scale = tiles(1);
  bool friendly_fire = false;
  bool wait_for_ready = false;  ///< The match stays in `Phase::waiting` until `Begin`.
  int player_slots = 32;
  std::uint64_t seed = 0;
  int squad_size = 1;  ///< In a royale.
  int danger = 0;      ///< Each level makes enemies worse than `difficulty` does.
  int day = 0;         ///< The date that the seed is, as in 20270104, or zero.
};

/// What a mode asks of the systems that all modes share.
struct ModeTraits {
  std::optional<Ticks> respawn = 2s;         ///< Without it, the mode respawns players itself.
  std::optional<Ticks> pickup_return = 15s;  ///< Without it, what is taken is gone.
  int score_limit = 0;                       ///< The settings may override both limits.
  Ticks time_limit{};
  Ticks drop_life = 20s;
  int damage_taken = 100;        ///< The per cent of each hit that a player loses.
  bool weapon_loot = true;       ///< Without it, every pickup is health.
  bool things_return = true;     ///< Whether the map's things come back, as their `returns` says.
  bool favours_parties = false;  ///< Company helps so much that enemies must grow faster with a party's size.
};

struct Player {
  Presence presence = Presence::absent;
  bool bot = false;
  Team team = Team::none;
  Avatar avatar;
  Angle aim = straight_up;
  std::uint8_t lag = 0;  ///< Its last input's, in the units of `Lag`.
  /// A player who is dead or downed respawns then. In a royale, a downed player dies then.
  std::optional<Tick> respawn_at;
  int score = 0;
  int kills = 0;
  int deaths = 0;

  Presence before_suspension = Presence::absent;
  int health = 0;
  std::uint8_t life = 0;
  std::uint8_t held_before_falling = 0;
  bool carrying = false;
  Team assigned = Team::none;  ///< The team that it keeps to, if it was given one.
  Tick entered_at;
  Tick born_at;
  Vec birthplace;
  Tick heals_at;
  Tick hit_at;  ///< When another player last hurt it.
  Tick shield_ends;
  Tick shows_until;  ///< No bush hides it before this.
  Cell stood_on;     ///< A teleporter takes it only as it steps on.
  Tick back_at;      ///< While spectating: the earliest that it may play again.
  Ticks revived{};   ///< While downed: how long it has been helped.
  Gunner kit;        ///< The weapons that it entered with.
  Afflictions afflictions;
  std::optional<AbilityId> next_ability;  ///< The player has this from its next life on.
  std::optional<Offer> offer;
  InFlight in_flight{};
  // These four are a royale's.
  Team squad = Team::none;  ///< Unlike `team`, it stays while the player spectates.
  int placing = 0;          ///< Where its squad finished, from 1. It is zero until then.
  bool missed_drop = false;
  EntityId felled_by = nobody;

  [[nodiscard]] bool alive() const { return presence == Presence::alive; }
  [[nodiscard]] bool playing() const { return presence >= Presence::alive; }
  /// Whether it takes part and is not a bot.
  [[nodiscard]] bool is_playing_person() const { return playing() && !bot; }
  /// Whether it is alive or down.
  [[nodiscard]] bool has_body() const { return alive() || presence == Presence::downed; }
  [[nodiscard]] bool sits_out() const { return presence == Presence::spectating || missed_drop; }
  [[nodiscard]] bool gliding() const { return avatar.restraint == Restraint::gliding; }
  [[nodiscard]] Vec place() const { return avatar.runner.place; }
  [[nodiscard]] int most_health() const { return full_health + avatar.build.stats[Stat::health]; }
};

struct Pickup {
  Cell cell;
  Item item;
  std::uint8_t life = 0;
  bool present = false;
  bool any_weapon = false;  ///< It gives a random weapon each time that it respawns.
  /// When a map's pickup respawns, or a dropped one vanishes.
  Tick due = Tick::max();
  int rounds = max_ammo;      ///< A weapon that a player dropped keeps what was in it.
  EntityId dropper = nobody;  ///< This player does not take it back until it has stepped away.
};

struct Flag {
  Team team = Team::none;
  Cell base;
  Vec place;
  std::uint8_t life = 0;
  EntityId carrier = nobody;
  std::optional<Tick> returns_at;  ///< It is set while the flag lies dropped.

  [[nodiscard]] bool at_base() const { return carrier == nobody && !returns_at; }
};

/// A mine, a turret, a patch of fire, or whatever else an effect has left behind.
struct Prop {
  Vec place;
  Attack cause;  ///< It says whose the prop is, and which way it faces.
  Tick ends_at;
  int health = 0;
  std::uint8_t kind = 0;
  std::uint8_t life = 0;
  bool present = false;
};

struct Bullet {
  Flight flight;
  /// It counts up by one for each bullet, and wraps.
  std::uint32_t id = 0;
  WeaponId weapon{};
  std::uint8_t lag = 0;  ///< In the units of `Lag`.
  std::uint8_t hits = 0;
  Boost boost;
  EntityId spared = nobody;
  Attack cause;                                    ///< Its attacker is `nobody` once a player who fired it has left.
  std::array<EntityId, max_pierce + 1> victims{};  ///< The first `hits` are valid.
};

/// An event and its audience. The simulation makes all but `BulletSeen` and `ShotHeard`.
struct WorldEvent {
  Event event;
  /// The one player whom it concerns, or `nobody` for all who are near `spot`.
  EntityId only_for = nobody;
  Spot spot;
  /// For a shot: the shooter's team, and the id of the first pellet. The others follow it.
  Team team = Team::none;
  std::uint32_t first_bullet = 0;
  bool foreseen = false;  ///< The shooter's client has predicted this shot.
};

/// A player died or went down.
struct Casualty {
  EntityId victim = nobody;
  EntityId killer = nobody;        ///< A player, or `nobody`.
  std::optional<int> enemy_kind;   ///< It is set if an enemy was the killer.
  std::optional<WeaponId> weapon;  ///< A bite has none.
  Ticks lived{};
  Team killer_team = Team::none;  ///< The killer's team when the shot was fired.
  ThingId thing = ThingId::none;  ///< It is set if a thing did it.
  bool by_ring = false;
};

struct Announcement {
  Milestone what = Milestone::match_started;
  EntityId who = nobody;
  Team team = Team::none;
};

/// Totals since the match began.
struct Tally {
  std::int64_t kills = 0;       ///< Of players and enemies.
  std::int64_t objectives = 0;  ///< Captures, aims done, exits taken, and maps and waves cleared.
  std::int64_t things_broken = 0;
  int enemies_alive = 0;
  /// The indexes of these are those of the rules. What a weapon's hits set off counts as that weapon's damage.
  std::array<std::int64_t, max_weapon_kinds> damage_by_weapon{};
  std::array<std::int64_t, max_enemy_kinds> enemies_killed{};
  std::array<std::int64_t, max_perk_kinds> perks_taken{};
  std::array<std::int64_t, max_ability_kinds> abilities_used{};
};

/// Indexes and scratch space, which the systems keep to find things quickly.
struct Lookups {
  SpatialIndex players;  ///< The living, where they stand after this tick's movement. Items are ids.
  SpatialIndex pickups;  ///< Items index `World::pickups`.
  bool pickups_moved = true;
  SpatialIndex bullets;  ///< Players' bullets. Items index `World::bullets`.
  Tick bullets_indexed_at = Tick::min();
  std::vector<SpatialIndex::Entry> entries;  ///< Room for rebuilding any index.
  Fixed widest_body = player_radius;
  int breakable_props = 0;
  std::vector<EntityId> lures;

  std::array<std::vector<Cell>, 3> spawns;  ///< Maps mark spawns for anyone, for blue and for red.
  /// The players who spawned since the last history frame, and their cells modulo 128.
  std::vector<EntityId> newcomers;
  std::bitset<std::size_t{128} * 128> claimed;

  /// The first is squad 1. It still lists those who have left since it was formed.
  std::vector<BoundedVector<EntityId, max_squad_size>> squads;

  std::vector<EntityId> free_enemies;
  std::vector<EntityId> attackers;                 ///< The enemies whose move goes on a step on this tick.
  std::vector<std::pair<EntityId, Cell>> fallers;  ///< The enemies that go into a pit on this tick.
  std::vector<Arrival> arrivals;
  ChaseFields chase_fields;
  std::shared_ptr<const OpenGround> open_ground;  ///< It comes from the setup, or is built on first use.

  /// A team that maps do not mark uses anyone's spawns.
  std::vector<Cell>& spawns_of(Team team) { return spawns[team.number < spawns.size() ? team.number : 0]; }
};

struct World {
  std::shared_ptr<const Map> map;
  Rules rules;
  MatchSettings settings;
  ModeTraits traits;

  /// The last tick that was simulated. `history.at(now)` is never null.
  Tick now;
  Random random;
  std::vector<Player> players;  ///< By id.
  std::vector<Bullet> bullets;  ///< The oldest is first.
  std::uint32_t next_bullet = 0;
  // Ids go on from the players' through these four, in this order. `props` grows up to `prop_slots`.
  std::vector<Flag> flags;
  std::vector<Pickup> pickups;  ///< The map's come first, and dropped ones from `first_drop` on.
  std::vector<Prop> props;
  std::vector<Enemy> enemies;
  std::size_t prop_slots = 0;
  std::size_t first_drop = 0;
  int foes_alive = 0;  ///< The enemies that the mode has set against the party.
  int party_size = 0;  ///< It is `head_count()`, which only orders change.
  int stage = 0;       ///< How far a co-op run has come. The mode sets it.

  ThingState things;

  std::vector<PendingEffect> pending_effects;  ///< The oldest is first.
  int effect_work = 0;                         ///< What effects have cost on this tick.
  int perk_rounds = 0;                         ///< Each player is owed perks until it has this many.
  Tick choosing_ends;                          ///< The last offer holds up the game until then.
  int loot_tier = 0;                           ///< Weapons that appear have this tier. The mode sets it.

  History history;
  Tick first_tick;  ///< History goes back no further.
  Tick began_at;    ///< When `Phase::playing` began.
  std::optional<Tick> ends_at;
  MatchStatus status;
  Tally tally;
  Lookups lookups;

  // These hold what happened on the last tick.
  std::vector<WorldEvent> events;
  std::vector<Casualty> casualties;
  std::vector<Announcement> announcements;

  /// The terrain as it is now.
  [[nodiscard]] const Grid& grid() const { return things.terrain.grid(); }
  /// Returns null for a cell without a thing.
  [[nodiscard]] const ThingKind* thing_at(Cell cell) const { return rules.find(grid().thing(cell)); }
  [[nodiscard]] Sides sides() const { return facts_of(settings.mode).sides; }
  [[nodiscard]] bool counts() const { return status.phase == Phase::playing; }
  /// Whether a royale has landed, after which nobody enters or respawns.
  [[nodiscard]] bool is_closed() const { return status.ring.has_value(); }
  [[nodiscard]] bool is_player(EntityId id) const { return index_of(id) < players.size(); }
  [[nodiscard]] std::size_t first_prop() const { return players.size() + flags.size() + pickups.size(); }
  [[nodiscard]] std::size_t first_enemy() const { return first_prop() + prop_slots; }
  [[nodiscard]] bool is_prop(EntityId id) const { return index_of(id) - first_prop() < prop_slots; }
  [[nodiscard]] Prop& prop(EntityId id) { return props[index_of(id) - first_prop()]; }
  [[nodiscard]] const Prop& prop(EntityId id) const { return props[index_of(id) - first_prop()]; }
  [[nodiscard]] EntityId id_of(const Prop& one) const { return entity_at(first_prop() + (&one - props.data())); }
  [[nodiscard]] const PropKind& kind_of(const Prop& one) const { return rules.props[one.kind]; }
  /// Returns this tick's history frame, or the last tick's if this one's is yet to be recorded.
  [[nodiscard]] const HistoryFrame& latest_frame() const {
    const HistoryFrame* present = history.at(now);
    return present != nullptr ? *present : *history.at(now - Ticks{1});
  }
  [[nodiscard]] Player& player(EntityId id) { return players[index_of(id)]; }
  [[nodiscard]] const Player& player(EntityId id) const { return players[index_of(id)]; }
  [[nodiscard]] Enemy& enemy(EntityId id) { return enemies[index_of(id) - first_enemy()]; }
  [[nodiscard]] const Enemy& enemy(EntityId id) const { return enemies[index_of(id) - first_enemy()]; }
  [[nodiscard]] EntityId id_of(const Player& one) const { return entity_at(&one - players.data()); }
  [[nodiscard]] EntityId id_of(const Enemy& one) const { return entity_at(first_enemy() + (&one - enemies.data())); }
  [[nodiscard]] const EnemyKind& kind_of(const Enemy& one) const { return rules.enemies[one.kind]; }
  [[nodiscard]] int head_count() const { return static_cast<int>(std::ranges::count_if(players, &Player::playing)); }
  /// It is true on one tick in each `period`.
  [[nodiscard]] bool every(Ticks period) const { return (now - first_tick) % period == Ticks{0}; }

  /// Adds an event for one player.
  template <class What>
  void send_event(EntityId whom, What what) {
    events.push_back({.event = {now, what}, .only_for = whom, .spot = spot_of(player(whom).place())});
  }
  /// Adds an event for everyone who can see `spot`.
  template <class What>
  WorldEvent& broadcast_event(Spot spot, What what) {
    return events.emplace_back(WorldEvent{.event = {now, what}, .spot = spot});
  }
  void announce(Milestone what, EntityId who = nobody) {
    announcements.push_back({what, who, who == nobody ? Team::none : player(who).team});
  }
};

}  // namespace gridfire
