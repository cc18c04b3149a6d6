#include "server/content/rules_file.hpp"

#include <fmt/format.h>

#include <cmath>

#include "common/core/embedded.hpp"
#include "common/core/error.hpp"
#include "common/io/files.hpp"
#include "common/rules/match_status.hpp"
#include "common/store/toml_file.hpp"

namespace gridfire {

std::span<const EmbeddedFile> built_in_rules();

namespace {

constexpr int rules_version = 1;
constexpr std::size_t max_rules_bytes = 64 << 10;
constexpr std::array<std::string_view, 7> look_names{"pistol",   "machine_gun", "shotgun", "rifle",
                                                     "ricochet", "rocket",      "orb"};

/// Reads the keys of one table. It rejects any that it does not know before it looks at a value, since a misspelt key
/// would otherwise be reported as a missing one.
class RuleTable {
 public:
  RuleTable(const toml::table& table, std::string_view source, std::string_view title,
            const std::vector<std::string>& keys)
      : table_(table), source_(source), title_(title) {
    for (const auto& [key, value] : table) {
      if (std::ranges::count(keys, key.str()) > 0) continue;
      const std::string shown = clean_text(key.str(), 40);
      reject(key.str(), fmt::format("is not a key of {}; did you mean \"{}\"?", title, nearest_word(shown, keys)));
    }
  }

  [[noreturn]] void reject(std::string_view key, std::string_view why) const {
    const toml::node* node = table_.get(key);
    const auto line = std::max((node != nullptr ? node->source() : table_.source()).begin.line, 1U);
    throw Error("{}:{}: \"{}\" {}", source_, line, clean_text(key, 40), why);
  }

  [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }

  /// Without `otherwise`, the key must be there.
  [[nodiscard]] double number(std::string_view key, double low, double high, std::string_view unit,
                              std::optional<double> otherwise = {}) const {
    if (otherwise && !has(key)) return *otherwise;
    const double value = needed(key).value<double>().value_or(NAN);
    if (std::isnan(value) || value < low || value > high) {
      reject(key, fmt::format("must be a number from {} to {}{}", low, high, unit));
    }
    return value;
  }

  [[nodiscard]] int count(std::string_view key, int low, int high, std::optional<double> otherwise = {}) const {
    const double value = number(key, low, high, "", otherwise);
    if (value != std::floor(value)) reject(key, "must be a whole number");
    return static_cast<int>(value);
  }

  /// Converts milliseconds to ticks, rounding up.
  [[nodiscard]] Ticks time(std::string_view key, int least_ms, Ticks most) const {
    const double ms =
        number(key, least_ms, static_cast<double>(most.count() * 1000) / ticks_per_second, " (milliseconds)");
    return Ticks{std::lround(std::ceil(ms * ticks_per_second / 1000))};
  }

  [[nodiscard]] Fixed length(std::string_view key, double low, Fixed most, std::optional<double> otherwise = {}) const {
    return {
        static_cast<std::int32_t>(std::lround(number(key, low, most.to_double(), " (tiles)", otherwise) * Fixed::one))};
  }

  /// Converts tiles a second to tiles a tick.
  [[nodiscard]] Fixed speed(std::string_view key, double low, Fixed most, std::optional<double> otherwise = {}) const {
    const double value = number(key, low, most.to_double() * ticks_per_second, " (tiles a second)", otherwise);
    return {static_cast<std::int32_t>(std::lround(value * Fixed::one / ticks_per_second))};
  }

  [[nodiscard]] bool boolean(std::string_view key) const {
    if (has(key) && !needed(key).is_boolean()) reject(key, "must be true or false, without quotes");
    return table_[key].value_or(false);
  }

  [[nodiscard]] std::string text(std::string_view key) const {
    constexpr std::size_t limit = decltype(Weapon::name)::limit;
    std::string value = needed(key).value_or(std::string());
    if (value.size() > limit) reject(key, fmt::format("has {} bytes, and may have {}", value.size(), limit));
    if (value.empty() || clean_text(value, limit) != value) {
      reject(key, fmt::format("must be plain text in quotes, of 1 to {} bytes", limit));
    }
    return value;
  }

  /// Without the key, it takes the choice that has the table's own name.
  template <class Enum, std::size_t Size>
  [[nodiscard]] Enum choice(std::string_view key, const std::array<std::string_view, Size>& names,
                            std::optional<Enum> otherwise = {}) const {
    if (const auto found = named<Enum>(names, has(key) ? text(key) : has("name") ? text("name") : "")) return *found;
    if (!has(key) && otherwise) return *otherwise;
    reject(key, fmt::format("must be one of {}", fmt::join(names, ", ")));
  }

  [[nodiscard]] const toml::table& table(std::string_view key, std::string_view heading) const {
    if (!needed(key).is_table()) reject(key, fmt::format("must be a table: write {} above its keys", heading));
    return *needed(key).as_table();
  }

  [[nodiscard]] std::vector<const toml::table*> tables(std::string_view key, std::size_t most) const {
    std::vector<const toml::table*> found;
    if (!has(key)) return found;
    if (!needed(key).is_array_of_tables()) reject(key, fmt::format("must be written [[{}]], once above each", key));
    for (const toml::node& node : *needed(key).as_array()) {
      if (found.size() == most)
        throw Error("{}:{}: \"{}\" may stand at most {} times", source_, node.source().begin.line, key, most);
      found.push_back(node.as_table());
    }
    return found;
  }

 private:
  [[nodiscard]] const toml::node& needed(std::string_view key) const {
    if (!has(key)) reject(key, fmt::format("is missing from {}", title_));
    return *table_.get(key);
  }

  const toml::table& table_;
  std::string_view source_;
  std::string_view title_;
};

/// Returns the keys that a player's weapon and an enemy's gun share, and `more`.
std::vector<std::string> gun_keys(std::vector<std::string> more) {
  for (const char* key : {"look", "shootspeed", "damage", "speed", "range", "radius", "spread", "pellets", "pierce",
                          "bounces", "splash", "knockback"}) {
    more.emplace_back(key);
  }
  return more;
}

Weapon read_gun(const RuleTable& keys, std::string_view name, WeaponLook usual_look) {
  Weapon gun{.name = name,
             .look = keys.choice<WeaponLook>("look", look_names, usual_look),
             .shootspeed = keys.time("shootspeed", 1, max_shootspeed),
             .speed = keys.speed("speed", 1, max_bullet_speed),
             .radius = keys.length("radius", 0, max_body_radius, 0.1),
             .damage = keys.count("damage", 0, max_damage),
             .spread = wrap_angle(std::lround(keys.number("spread", 0, 359, " (degrees)", 0) * Angle::turn / 360)),
             .pellets = keys.count("pellets", 1, max_pellets, 1),
             .pierce = keys.count("pierce", 0, max_pierce, 0),
             .bounces = keys.count("bounces", 0, max_bounces, 0),
             .splash = keys.length("splash", 0, max_splash, 0),
             .knockback = keys.speed("knockback", 0, tiles(1, 2), 0)};
  const Fixed range = keys.length("range", 0.5, tiles(1000));
  gun.lifetime = Ticks{(range.raw + gun.speed.raw - 1) / gun.speed.raw};
  if (gun.lifetime > max_bullet_life) {
    const Fixed furthest = gun.speed * static_cast<int>(max_bullet_life.count());
    keys.reject("range", fmt::format("is too far: at this speed a bullet flies at most {} tiles", furthest.floor()));
  }
  return gun;
}

template <class Things>
std::string new_name(const RuleTable& keys, const Things& so_far) {
  std::string name = keys.text("name");
  const auto has_it = [&](const auto& thing) { return thing.name.str() == name; };
  if (std::ranges::any_of(so_far, has_it)) keys.reject("name", fmt::format("must be new: there is already a {}", name));
  return name;
}

Weapon read_weapon(const toml::table& table, std::string_view source, const Rules& so_far) {
  const RuleTable keys(table, source, "a weapon", gun_keys({"name", "ammo", "most_in_flight"}));
  const std::string name = new_name(keys, so_far.weapons);
  if (name == "health" || name == "ammo") keys.reject("name", "cannot be health or ammo, which are pickups");
  Weapon weapon = read_gun(keys, name, WeaponLook::pistol);
  weapon.ammo = keys.count("ammo", 0, max_ammo, 0);
  if (so_far.weapons.empty() && weapon.ammo != 0)
    keys.reject("ammo", "must be 0 for the first weapon, which never runs out");
  weapon.most_in_flight = keys.count("most_in_flight", 0, 9999, 0);
  if (weapon.most_in_flight != 0 && weapon.most_in_flight < weapon.pellets) {
    keys.reject("most_in_flight",
                fmt::format("must be 0, or leave room for the {} pellets of one shot", weapon.pellets));
  }
  return weapon;
}

void read_enemy(const toml::table& table, std::string_view source, Rules& rules) {
  const RuleTable keys(table, source, "an enemy",
                       {"name", "behaviour", "health", "speed", "radius", "wind_up", "bite", "score", "gun"});
  const EnemyKind kind{.name = new_name(keys, rules.enemies),
                       .behaviour = keys.choice<Behaviour>("behaviour", behaviour_names),
                       .radius = keys.length("radius", 0.125, max_body_radius, 0.375),
                       .wind_up = keys.time("wind_up", 100, 5s),
                       .health = keys.count("health", 1, 1'000'000),
                       .speed = keys.speed("speed", 0, tiles(1, 4)),
                       .bite = keys.count("bite", 0, max_damage, 0),
                       .score = keys.count("score", 0, 1000, 1)};
  if (kind.behaviour == Behaviour::chaser) {
    if (keys.has("gun")) keys.reject("gun", "is not for a chaser, which only bites");
    if (kind.bite == 0) keys.reject("bite", "must be at least 1 for a chaser");
    rules.add_enemy(kind);
  } else {
    const RuleTable gun(keys.table("gun", "[enemy.gun]"), source, "an enemy's gun", gun_keys({}));
    rules.add_enemy(kind, read_gun(gun, kind.name.str(), WeaponLook::orb));
  }
}

}  // namespace

Rules parse_rules(std::string_view toml, std::string_view source) {
  const toml::table root = parse_toml(toml, source);
  // The version is checked first, because a later format may have other keys.
  if (const toml::node* version = root.get("version"); version != nullptr && version->value<int>() != rules_version) {
    throw Error("{}:{}: \"version\" must be {}, the format that this Gridfire reads", source,
                version->source().begin.line, rules_version);
  }

  const RuleTable keys(root, source, "the rules", {"version", "enemies_return", "weapon", "enemy"});
  Rules rules{.enemies_return = keys.boolean("enemies_return")};
  for (const toml::table* table : keys.tables("weapon", max_player_weapons))
    rules.add_weapon(read_weapon(*table, source, rules));
  for (const toml::table* table : keys.tables("enemy", max_enemy_kinds)) read_enemy(*table, source, rules);
  const char* const whole =
      "is missing: a rules file replaces all the rules, so start from a copy of the built-in ones";
  if (rules.weapons.empty()) keys.reject("weapon", whole);
  if (rules.enemies.empty()) keys.reject("enemy", whole);
  return rules;
}

Rules read_rules_file(const std::filesystem::path& path) {
  return parse_rules(text_of(read_file(path, max_rules_bytes)), path.string());
}

std::string_view default_rules_text() { return text_of(built_in_rules().front().bytes); }

const Rules& default_rules() {
  static const Rules rules = parse_rules(default_rules_text(), "rules.toml");
  return rules;
}

}  // namespace gridfire
