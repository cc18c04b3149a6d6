#include "server/content/enemy_tables.hpp"

#include "server/content/behaviours.hpp"
#include "server/content/trigger_tables.hpp"
#include "server/content/weapon_tables.hpp"

namespace gridfire {
namespace {

ActionKeys keys_of(MoveKind kind) {
  const std::array<ActionKeys, move_kind_names.size()> keys{{
      /* shoot */ {{"gun"}, {"reach", "lock", "stray", "ring", "volleys", "sweep", "damage"}},
      /* bite */ {{"damage"}, {}},
      /* charge */ {{"damage", "reach", "speed"}, {"lock"}},
      /* explode */ {{"reach", "area"}, {}},
      /* mend */ {{"amount", "area"}, {}},
      /* summon */ {{"enemy", "count", "most"}, {"reach"}},
      /* grab */ {{"damage", "reach", "speed"}, {"lock"}},
      /* erupt */ {{"damage", "area", "speed"}, {"gun", "ring"}},
  }};
  return keys[static_cast<std::size_t>(kind)];
}

WeaponId read_enemy_gun(const RuleTable& owner, std::string_view heading, const EnemyKind& kind, Rules& rules) {
  const RuleTable keys(owner.table("gun", heading), owner.file(), "an enemy's gun", gun_keys({}));
  if (rules.weapons.full()) {
    owner.reject("gun", fmt::format("is one too many: weapons, shots and guns may be {} in all", max_weapon_kinds));
  }
  return rules.add_gun(read_gun(keys, kind.name.str(), "orb", fmt::format("enemy {}", kind.name.str())), kind);
}

EnemyMove read_move(const toml::table& table, RulesFile& file, const EnemyKind& enemy, Rules& rules) {
  const auto kind = RuleTable::action_of<MoveKind>(table, file, move_kind_names);
  ActionKeys allowed = keys_of(kind);
  allowed.optional.insert(allowed.optional.end(), {"wind_up", "rest", "pace", "first_phase", "last_phase"});
  const std::string title = fmt::format("the move {}", move_kind_names[static_cast<std::size_t>(kind)]);
  const RuleTable keys = RuleTable::of_action(table, file, title, std::move(allowed));

  const int phases = 1 + static_cast<int>(enemy.phases.size());
  const int first_phase = keys.count("first_phase", 1, phases, 1);
  const int amount = kind == MoveKind::mend     ? keys.count("amount", 1, 100)
                     : kind == MoveKind::summon ? keys.count("count", 1, max_summoned)
                                                : keys.count("damage", 0, max_damage, 0);
  return {.kind = kind,
          .wind_up = keys.time("wind_up", 100, max_wind_up),
          .lock = keys.time("lock", 0, max_wind_up, 0),
          .reach = kind == MoveKind::bite ? biting_reach(enemy)
                                          : keys.length("reach", 0.5, max_enemy_reach, max_enemy_reach.to_double()),
          .area = keys.length("area", 0.5, max_effect_radius, 0),
          .gun = keys.has("gun") ? std::optional(read_enemy_gun(keys, "[enemy.move.gun]", enemy, rules)) : std::nullopt,
          .ring = keys.count("ring", 1, max_pellets, 1),
          .rest = keys.time("rest", 0, max_enemy_time, 1000),
          .pace = keys.count("pace", 0, 100, 0),
          .stray = keys.angle("stray", 0),
          .volleys = keys.count("volleys", 1, max_volleys, 1),
          .sweep = keys.angle("sweep", -359),
          .amount = amount,
          .speed = keys.speed("speed", 1, max_rush_speed, 0),
          .minion = keys.has("enemy") ? keys.reference("enemy", "enemy") : 0,
          .most = keys.count("most", 1, max_summoned, 0),
          .first_phase = first_phase - 1,
          .last_phase = keys.count("last_phase", first_phase, phases, max_boss_phases) - 1};
}

void read_phases(const RuleTable& keys, EnemyKind& kind) {
  for (const char* key : {"phase", "entrance", "least_fight", "most_fight"}) {
    if (keys.has(key) && !kind.boss) keys.reject(key, "is only for an enemy with boss = true");
  }
  if (kind.most_fight > Ticks{0} && kind.most_fight < kind.least_fight) {
    keys.reject("most_fight", "must be at least least_fight");
  }
  for (const toml::table* table : keys.tables("phase", max_boss_phases - 1)) {
    const RuleTable phase(*table, keys.file(), "a phase", {"below", "speed", "rest"});
    kind.phases.push_back({.below = phase.count("below", 1, kind.phases.empty() ? 99 : kind.phases.back().below - 1),
                           .speed = phase.count("speed", 0, max_per_cent, 100),
                           .rest = phase.count("rest", 0, max_per_cent, 100)});
  }
}

/// Reads the keys that both forms of an enemy have.
EnemyKind read_body(const RuleTable& keys, const Rules& rules) {
  const std::string name = keys.new_name(rules.enemies);
  return {.name = name,
          .look = keys.look(),
          .description = keys.description(),
          .radius = keys.length("radius", 0.125, max_body_radius, 0.375),
          .health = keys.count("health", 1, max_enemy_health),
          .speed = keys.speed("speed", 0, max_enemy_speed),
          .score = keys.count("score", 0, 1000, 1),
          .triggers =
              read_triggers(keys, "enemy " + name,
                            {When::fire, When::kill, When::hurt, When::broken, When::pulse, When::begin, When::phase})};
}

/// The short form, which is the only one in version 1, names a behaviour in place of a gait and moves.
EnemyKind read_short_form(const toml::table& table, RulesFile& file, Rules& rules) {
  const RuleTable keys(table, file, "an enemy",
                       {"name", "behaviour", "health", "speed", "radius", "wind_up", "bite", "score", "gun", "on"});
  const auto behaviour = keys.choice<Behaviour>("behaviour", behaviour_names);
  const EnemyKind kind = read_body(keys, rules);
  EnemyMove move{.wind_up = keys.time("wind_up", 100, max_wind_up), .amount = keys.count("bite", 0, max_damage, 0)};
  if (behaviour == Behaviour::chaser) {
    if (keys.has("gun")) keys.reject("gun", "is not for a chaser, which only bites");
    if (move.amount == 0) keys.reject("bite", "must be at least 1 for a chaser");
  } else {
    move.gun = read_enemy_gun(keys, "[enemy.gun]", kind, rules);
  }
  return behaving_as(behaviour, kind, move, rules);
}

EnemyKind read_long_form(const toml::table& table, RulesFile& file, Rules& rules) {
  const RuleTable keys(
      table, file, "an enemy",
      {"name",    "look",     "description", "alias",      "health", "speed", "radius", "score", "gait",
       "nearest", "furthest", "turn",        "dodge",      "shield", "pack",  "common", "group", "lifespan",
       "boss",    "entrance", "least_fight", "most_fight", "phase",  "move",  "on"});
  EnemyKind kind = read_body(keys, rules);
  if (keys.has("alias")) kind.alias = keys.text("alias");
  kind.boss = keys.boolean("boss");
  kind.shield = keys.angle("shield", 0);
  kind.gait = keys.has("gait") ? keys.choice<Gait>("gait", gait_names) : Gait::chase;
  kind.nearest = keys.length("nearest", 0, max_enemy_reach, biting_gap_kept(kind).to_double());
  kind.furthest =
      keys.length("furthest", kind.nearest.to_double(), max_enemy_reach, std::max(kind.nearest.to_double(), 7.0));
  kind.turn = wrap_angle(
      std::lround(keys.number("turn", 5, 1000, " (degrees a second)", 0) * Angle::turn / 360 / ticks_per_second));
  kind.dodge = keys.time("dodge", 100, max_enemy_time, 0);
  kind.pack = keys.boolean("pack");
  kind.rooted = kind.speed == Fixed{};
  kind.common = keys.boolean("common");
  kind.group = keys.count("group", 1, max_summoned, 2);
  kind.lifespan = keys.time("lifespan", 100, max_enemy_time, 0);
  kind.entrance = keys.time("entrance", 0, 10s, 0);
  kind.least_fight = keys.time("least_fight", 0, max_enemy_time, 0);
  kind.most_fight = keys.time("most_fight", 0, max_enemy_time, 0);
  read_phases(keys, kind);
  if (!keys.has("move"))
    keys.reject("move", "is missing from an enemy: write [[enemy.move]] above each of its attacks");
  for (const toml::table* move : keys.tables("move", max_enemy_moves))
    kind.moves.push_back(read_move(*move, file, kind, rules));
  return kind;
}

}  // namespace

void read_enemy(const toml::table& table, RulesFile& file, Rules& rules) {
  const bool is_short = file.version == 1 || table.contains("behaviour") || table.contains("wind_up");
  rules.enemies.push_back(is_short ? read_short_form(table, file, rules) : read_long_form(table, file, rules));
}

void read_elite(const toml::table& table, RulesFile& file, Rules& rules) {
  const RuleTable keys(table, file, "an elite",
                       {"name", "look", "description", "health", "speed", "rest", "knockback", "regeneration", "on"});
  const std::string name = keys.new_name(rules.elites);
  rules.elites.push_back({.name = name,
                          .look = keys.look(),
                          .description = keys.description(),
                          .health = keys.count("health", 1, max_per_cent, 100),
                          .speed = keys.count("speed", 0, max_per_cent, 100),
                          .rest = keys.count("rest", 0, max_per_cent, 100),
                          .knockback = keys.count("knockback", 0, 100, 100),
                          .regeneration = keys.count("regeneration", 0, 100, 0),
                          .triggers = read_triggers(keys, "elite " + name, {When::hurt, When::broken, When::pulse})});
}

void read_wave(const toml::table& table, RulesFile& file, Rules& rules) {
  const RuleTable keys(table, file, "a wave", {"name", "enemies", "boss", "first_wave", "last_wave", "size", "on"});
  WaveMix mix{.name = keys.new_name(rules.waves),
              .first_wave = keys.count("first_wave", 1, max_wave_number, 1),
              .size = keys.count("size", 1, max_per_cent, 100)};
  mix.last_wave = keys.count("last_wave", mix.first_wave, max_wave_number, max_wave_number);
  for (const int kind : keys.references("enemies", "enemy", max_mix_length)) mix.kinds.push_back(kind);
  if (keys.has("boss")) mix.boss = keys.reference("boss", "enemy");
  if (mix.boss && !rules.enemies[*mix.boss].boss) keys.reject("boss", "must name an enemy with boss = true");
  mix.triggers = read_triggers(keys, fmt::format("wave {}", mix.name.str()), {When::begin});
  rules.waves.push_back(mix);
}

Escalation read_escalation(const toml::table& table, RulesFile& file) {
  std::vector<std::string> allowed;
  allowed.reserve(std::size(escalation_keys));
  for (const EscalationKey& key : escalation_keys) allowed.emplace_back(key.name);
  const RuleTable keys(table, file, "the escalation", allowed);
  Escalation escalation;
  for (const auto& [name, field, least] : escalation_keys) {
    escalation.*field = keys.count(name, least, max_per_cent, escalation.*field);
  }
  return escalation;
}

}  // namespace gridfire
