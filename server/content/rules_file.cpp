#include "server/content/rules_file.hpp"

#include <mutex>

#include "common/core/embedded.hpp"
#include "common/io/files.hpp"
#include "common/protocol/rules_codec.hpp"
#include "server/content/enemy_tables.hpp"
#include "server/content/rules_overlay.hpp"
#include "server/content/thing_tables.hpp"
#include "server/content/trigger_tables.hpp"
#include "server/content/weapon_tables.hpp"

namespace gridfire {

std::span<const EmbeddedFile> built_in_rules();
std::span<const EmbeddedFile> mutator_files();

namespace {

constexpr int rules_version = 2;
constexpr std::size_t max_rules_bytes = 256 << 10;
constexpr int max_shot_kinds = max_weapon_kinds - max_player_weapons - max_enemy_kinds;

void read_perk(const toml::table& table, RulesFile& file, Rules& rules) {
  std::vector<std::string> allowed{"name", "look", "description", "stacks", "needs_friend", "on"};
  for (const StatFacts& stat : stat_facts) allowed.emplace_back(stat.name);
  const RuleTable keys(table, file, "a perk", allowed);
  const std::string name = keys.new_name(rules.perks);
  Perk perk{.name = name,
            .look = keys.look(),
            .description = keys.description(),
            .stacks = keys.count("stacks", 1, max_perks_held, 3),
            .needs_friend = keys.boolean("needs_friend"),
            .triggers = read_triggers(keys, "perk " + name,
                                      {When::fire, When::hit, When::kill, When::wall, When::end, When::hop,
                                       When::landing, When::hurt, When::revive, When::broken, When::use, When::pulse})};
  for (std::size_t i = 0; i < stat_facts.size(); ++i) {
    const auto [stat, least, most] = stat_facts[i];
    perk.stats.values[i] = static_cast<std::int16_t>(keys.count(stat, least, most, 0));
  }
  if (perk.stats == Stats{} && perk.triggers.empty())
    keys.reject("name", "is a perk that does nothing: give it a stat or a trigger");
  rules.perks.push_back(perk);
}

void read_ability(const toml::table& table, RulesFile& file, Rules& rules) {
  const RuleTable keys(table, file, "an ability", {"name", "look", "description", "cooldown", "on"});
  const std::string name = keys.new_name(rules.abilities);
  rules.abilities.push_back({.name = name,
                             .look = keys.look(),
                             .description = keys.description(),
                             .cooldown = keys.time("cooldown", 100, max_ability_wait),
                             .triggers = read_triggers(keys, "ability " + name, {When::use})});
  if (rules.abilities.back().triggers.empty())
    keys.reject("on", "is missing from an ability: write on.use = { do = ... }");
}

void read_prop(const toml::table& table, RulesFile& file, Rules& rules) {
  const RuleTable keys(table, file, "a prop", {"name", "look", "radius", "time", "health", "most", "lures", "on"});
  const std::string name = keys.new_name(rules.props);
  const int health = keys.count("health", 0, max_damage, 0);
  rules.props.push_back({.name = name,
                         .look = keys.look(),
                         .radius = keys.length("radius", 0.125, health > 0 ? max_body_radius : max_splash),
                         .lifetime = keys.time("time", 100, max_prop_life),
                         .health = health,
                         .most = keys.count("most", 1, 64, 4),
                         .lures = keys.boolean("lures"),
                         .triggers = read_triggers(keys, "prop " + name,
                                                   {When::pulse, When::touch, When::hurt, When::broken, When::end})});
}

struct TableKind {
  std::string_view heading;
  std::size_t most;
  void (*read)(const toml::table&, RulesFile&, Rules&);
};

/// Weapons come first and shots next, because that gives them their ids.
constexpr auto table_kinds = std::to_array<TableKind>({
    {"weapon", max_player_weapons, read_weapon},
    {"shot", max_shot_kinds, read_shot},
    {"prop", max_prop_kinds, read_prop},
    {"ability", max_ability_kinds, read_ability},
    {"enemy", max_enemy_kinds, read_enemy},
    {"elite", max_elites, read_elite},
    {"wave", max_wave_mixes, read_wave},
    {"perk", max_perk_kinds, read_perk},
    {"thing", max_thing_kinds, read_thing},
});

[[noreturn]] void refuse_as_too_large(std::string_view place) {
  throw Error("{} the rules pass the {} bytes that players can be sent; shorten descriptions, or take something out",
              place, max_catalogue_bytes);
}

/// With `weighs`, it refuses the first table with which the rules are too large to send, if that is the file's own.
Rules read_rules(const toml::table& root, RulesFile file, bool weighs) {
  std::vector<std::string> allowed{"version",  "enemies_return", "slots",      "tier_bonus", "recovery",
                                   "crawling", "starting_perks", "escalation", "ladder",     "monsters_each"};
  for (const TableKind& kind : table_kinds) allowed.emplace_back(kind.heading);
  const RuleTable keys(root, file, "the rules", allowed);
  Rules rules{.enemies_return = keys.boolean("enemies_return"),
              .slots = keys.count("slots", 2, weapon_slots, weapon_slots),
              .tier_bonus = keys.count("tier_bonus", 0, 200, 0),
              .recovery = keys.count("recovery", 0, 100, 100),
              .crawling = keys.boolean("crawling"),
              .starting_perks = keys.count("starting_perks", 0, max_perks_held, 0)};
  rules.monsters_each = keys.count("monsters_each", 0, max_monsters_each, 0);
  if (keys.has("escalation")) rules.escalation = read_escalation(keys.table("escalation", "[escalation]"), file);

  for (const auto& [heading, most, read] : table_kinds) {
    for (const toml::table* table : keys.tables(heading, most)) {
      file.names[heading].push_back((*table)["name"].value_or(std::string()));
    }
  }
  const char* const whole =
      "is missing: a rules file replaces all the rules, so start from a copy of the built-in ones, or write extends = "
      "true";
  if (!keys.has("weapon")) keys.reject("weapon", whole);
  for (const auto& [heading, most, read] : table_kinds) {
    for (const toml::table* table : keys.tables(heading, most)) {
      read(*table, file, rules);
      if (!weighs || fits_in_offer(rules)) continue;
      const toml::source_position start = table->source().begin;
      if (start) refuse_as_too_large(fmt::format("{}:{}: with this {}", file.source, start.line, heading));
      weighs = false;
    }
  }
  if (keys.has("ladder")) {
    for (const int weapon : keys.references("ladder", "weapon", max_rungs)) rules.ladder.push_back({weapon_at(weapon)});
  }
  if (rules.enemies.empty()) keys.reject("enemy", whole);
  return rules;
}

}  // namespace

Rules parse_rules(std::string_view toml, std::string_view source) {
  toml::table root = parse_toml(toml, source);
  if (root.contains("extends")) extend_rules(root, source, parse_toml(default_rules_text(), "rules.toml"));
  // Maps count on things, so a file without any has the built-in ones.
  if (!root.contains("thing")) {
    const auto things = std::ranges::find(built_in_rules(), "things.toml", &EmbeddedFile::name);
    root.insert("thing", *parse_toml(text_of(things->bytes), things->name)["thing"].as_array());
  }
  // The version is checked first, because a later format may have other keys.
  const toml::node* stated = root.get("version");
  const RulesFile file{.source = source, .version = stated != nullptr ? stated->value_or(0) : 1};
  if (file.version < 1 || file.version > rules_version) {
    throw Error("{}:{}: \"version\" must be 1 or {}, the formats that this Gridfire reads", source,
                stated->source().begin.line, rules_version);
  }
  Rules rules = read_rules(root, file, false);
  if (fits_in_offer(rules)) return rules;
  // Weighing the rules after each table is slow, so it is done only to find the line.
  read_rules(root, file, true);
  refuse_as_too_large(fmt::format("{}: in all,", source));
}

Rules read_rules_file(const std::filesystem::path& path) {
  return parse_rules(text_of(read_file(path, max_rules_bytes)), path.string());
}

std::string_view default_rules_text() {
  static const std::string text = [] {
    std::string all;
    for (const EmbeddedFile& part : built_in_rules()) all.append(all.empty() ? "" : "\n").append(text_of(part.bytes));
    return all;
  }();
  return text;
}

const Rules& default_rules() {
  static const Rules rules = parse_rules(default_rules_text(), "rules.toml");
  return rules;
}

const Rules& mutator_rules(Mutator mutator) {
  static std::mutex mutex;
  static std::map<Mutator, Rules> parsed;
  if (mutator == Mutator::none) return default_rules();
  const std::lock_guard lock(mutex);
  if (const auto found = parsed.find(mutator); found != parsed.end()) return found->second;
  const std::string name = fmt::format("{}.toml", mutator_names[static_cast<std::size_t>(mutator)]);
  const EmbeddedFile& file = *std::ranges::find(mutator_files(), name, &EmbeddedFile::name);
  return parsed.emplace(mutator, parse_rules(text_of(file.bytes), name)).first->second;
}

}  // namespace gridfire
