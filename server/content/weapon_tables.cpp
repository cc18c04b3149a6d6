#include "server/content/weapon_tables.hpp"

#include "server/content/trigger_tables.hpp"

namespace gridfire {
namespace {

/// Version 1 has a fixed list of looks. A name that is not on it looks like the pistol, or for an enemy like an orb.
Look read_look(const RuleTable& keys, std::string_view usual) {
  if (keys.file().version > 1) return keys.has("look") ? keys.look() : Look(usual);
  return first_looks[keys.choice<std::size_t>("look", first_looks, named<std::size_t>(first_looks, usual).value_or(0))];
}

}  // namespace

std::vector<std::string> gun_keys(std::vector<std::string> more) {
  for (const char* key : {"look", "shootspeed", "damage", "speed", "range", "radius", "spread", "pellets", "pierce",
                          "bounces", "splash", "knockback", "path", "mends", "on"}) {
    more.emplace_back(key);
  }
  return more;
}

Weapon read_gun(const RuleTable& keys, std::string_view name, std::string_view usual_look, const std::string& link) {
  // Only effects fire a shot, so it needs no rate.
  const std::optional<double> usual_wait = link.starts_with("shot ") ? std::optional(1000.0) : std::nullopt;
  Weapon gun{.name = name,
             .look = read_look(keys, usual_look),
             .shootspeed = keys.time("shootspeed", 1, max_shootspeed, usual_wait),
             .speed = keys.speed("speed", 1, max_bullet_speed),
             .radius = keys.length("radius", 0, max_body_radius, 0.1),
             .damage = keys.count("damage", 0, max_damage),
             .spread = keys.angle("spread", 0),
             .pellets = keys.count("pellets", 1, max_pellets, 1),
             .pierce = keys.count("pierce", 0, max_pierce, 0),
             .bounces = keys.count("bounces", 0, max_bounces, 0),
             .splash = keys.length("splash", 0, max_splash, 0),
             .knockback = keys.speed("knockback", 0, tiles(1, 2), 0),
             .path = keys.has("path") ? keys.choice<Path>("path", path_names) : Path::straight,
             .mends = keys.boolean("mends"),
             .triggers = read_triggers(keys, link, {When::fire, When::hit, When::kill, When::wall, When::end})};
  const Fixed range = keys.length("range", 0.5, tiles(1000));
  gun.lifetime = Ticks{(range.raw + gun.speed.raw - 1) / gun.speed.raw};
  if (gun.lifetime > max_bullet_life) {
    const Fixed furthest = gun.speed * static_cast<int>(max_bullet_life.count());
    keys.reject("range", fmt::format("is too far: at this speed a bullet flies at most {} tiles", furthest.floor()));
  }
  return gun;
}

void read_weapon(const toml::table& table, RulesFile& file, Rules& rules) {
  const RuleTable keys(
      table, file, "a weapon",
      gun_keys({"name", "description", "ammo", "most_in_flight", "charge", "spin_up", "burst", "rest"}));
  const std::string name = keys.new_name(rules.weapons);
  if (name == "health" || name == "ammo") keys.reject("name", "cannot be health or ammo, which are pickups");
  Weapon weapon = read_gun(keys, name, name, "weapon " + name);
  weapon.description = keys.description();
  weapon.ammo = keys.count("ammo", 0, max_ammo, 0);
  if (rules.weapons.empty() && weapon.ammo != 0)
    keys.reject("ammo", "must be 0 for the first weapon, which never runs out");
  weapon.most_in_flight = keys.count("most_in_flight", 0, 9999, 0);
  if (weapon.most_in_flight != 0 && weapon.most_in_flight < weapon.pellets) {
    keys.reject("most_in_flight",
                fmt::format("must be 0, or leave room for the {} pellets of one shot", weapon.pellets));
  }
  weapon.charge = keys.time("charge", 0, max_shootspeed, 0);
  weapon.spin_up = keys.time("spin_up", 0, max_shootspeed, 0);
  if (weapon.charge > Ticks{0} && weapon.spin_up > Ticks{0})
    keys.reject("spin_up", "is not for a weapon that has a charge");
  weapon.burst = keys.count("burst", 1, max_burst, 1);
  weapon.rest = keys.time("rest", 0, max_shootspeed, 0);
  rules.add_weapon(weapon);
}

void read_shot(const toml::table& table, RulesFile& file, Rules& rules) {
  const RuleTable keys(table, file, "a shot", gun_keys({"name"}));
  const std::string name = keys.new_name(rules.weapons);
  Weapon shot = read_gun(keys, name, name, "shot " + name);
  shot.for_effects = true;
  shot.muzzle = {};
  rules.weapons.push_back(shot);
}

}  // namespace gridfire
