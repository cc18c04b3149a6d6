#include "server/content/enemy_tables.hpp"

#include "server/content/trigger_tables.hpp"
#include "server/content/weapon_tables.hpp"

namespace gridfire {

void read_enemy(const toml::table& table, RulesFile& file, Rules& rules) {
  const RuleTable keys(table, file, "an enemy",
                       {"name", "behaviour", "health", "speed", "radius", "wind_up", "bite", "score", "gun", "on"});
  const std::string name = keys.new_name(rules.enemies);
  const EnemyKind kind{.name = name,
                       .behaviour = keys.choice<Behaviour>("behaviour", behaviour_names),
                       .radius = keys.length("radius", 0.125, max_body_radius, 0.375),
                       .wind_up = keys.time("wind_up", 100, 5s),
                       .health = keys.count("health", 1, 1'000'000),
                       .speed = keys.speed("speed", 0, tiles(1, 4)),
                       .bite = keys.count("bite", 0, max_damage, 0),
                       .score = keys.count("score", 0, 1000, 1),
                       .triggers = read_triggers(keys, "enemy " + name,
                                                 {When::fire, When::kill, When::hurt, When::broken, When::pulse})};
  if (kind.behaviour == Behaviour::chaser) {
    if (keys.has("gun")) keys.reject("gun", "is not for a chaser, which only bites");
    if (kind.bite == 0) keys.reject("bite", "must be at least 1 for a chaser");
    rules.add_enemy(kind);
  } else {
    const RuleTable gun(keys.table("gun", "[enemy.gun]"), file, "an enemy's gun", gun_keys({}));
    rules.add_enemy(kind, read_gun(gun, name, "orb", "enemy " + name));
  }
}

}  // namespace gridfire
