#include "server/content/trigger_tables.hpp"

#include <fmt/ranges.h>

#include "common/rules/rules.hpp"

namespace gridfire {
namespace {

ActionKeys keys_of(EffectKind kind) {
  const std::array<ActionKeys, effect_names.size()> keys{{
      /* blast */ {{}, {"damage", "share", "radius", "speed", "ahead", "anyone"}},
      /* arc */ {{"radius"}, {"damage", "share", "count"}},
      /* burn */ {{"damage", "time"}, {"radius", "ahead", "anyone"}},
      /* chill */ {{"time"}, {"radius", "ahead", "anyone"}},
      /* stun */ {{"time"}, {"radius", "ahead", "anyone"}},
      /* pull */ {{"speed", "time"}, {"radius", "ahead", "anyone"}},
      /* heal */ {{}, {"amount", "share", "radius"}},
      /* shield */ {{}, {"amount", "share", "radius"}},
      /* refund */ {{"amount"}, {"radius"}},
      /* recharge */ {{"time"}, {"radius"}},
      /* dash */ {{"speed", "time"}, {"turn"}},
      /* reflect */ {{"radius"}, {"ahead"}},
      /* shoot */ {{"shot"}, {"turn", "ahead", "radius"}},
      /* leave */ {{"prop"}, {"count", "ahead"}},
      /* spawn */ {{"enemy"}, {"count", "ahead"}},
      /* build */ {{"thing"}, {"count", "amount", "radius", "ahead"}},
      /* drop */ {{"item"}, {"count"}},
  }};
  return keys[static_cast<std::size_t>(kind)];
}

/// Notes that `chain` things follow from `link`, and so one more from all that makes it. Says whether every chain is
/// still short enough, which an endless one never is.
bool lengthen(RulesFile& file, const std::string& link, int chain) {
  RulesFile::Link& entry = file.links[link];
  if (chain <= entry.chain) return true;
  entry.chain = chain;
  return chain <= max_chain &&
         std::ranges::all_of(entry.made_by, [&](const std::string& maker) { return lengthen(file, maker, chain + 1); });
}

/// Reads what the effect makes, if it makes anything.
std::uint8_t read_product(const RuleTable& keys, const std::string& maker) {
  RulesFile& file = keys.file();
  if (keys.has("thing")) return static_cast<std::uint8_t>(keys.reference("thing", "thing"));
  if (keys.has("item")) return static_cast<std::uint8_t>(keys.choice<PickupKind>("item", pickup_names));
  for (const std::string_view kind : {"shot", "prop", "enemy"}) {
    if (!keys.has(kind)) continue;
    const std::size_t position = keys.reference(kind, kind) + (kind == "shot" ? file.names["weapon"].size() : 0);
    RulesFile::Link& product = file.links[fmt::format("{} {}", kind, keys.text(kind))];
    product.made_by.insert(maker);
    if (!lengthen(file, maker, product.chain + 1)) {
      keys.reject(kind, fmt::format("makes a chain that is endless, or has more than {} steps", max_chain));
    }
    return static_cast<std::uint8_t>(position);
  }
  return 0;
}

Effect read_effect(const RuleTable& keys, EffectKind kind, const std::string& link) {
  return {.kind = kind,
          .amount = keys.has("damage") ? keys.count("damage", 0, max_damage)
                                       : keys.count("amount", kind == EffectKind::heal ? -100 : 0,
                                                    kind == EffectKind::build ? max_patch_cells : 1000, 0),
          .share = keys.count("share", 0, 1000, 0),
          .radius = keys.length("radius", 0.25, max_effect_radius, 0),
          .ahead = keys.length("ahead", 0, max_effect_radius, 0),
          .turn = keys.angle("turn", -359),
          .speed = keys.speed("speed", 0, tiles(1, 2), 0),
          .time = keys.time("time", 50, kind == EffectKind::dash || kind == EffectKind::pull ? 2s : max_effect_time, 0),
          .count = keys.count("count", 1, max_effect_count, 1),
          .what = read_product(keys, link),
          .anyone = keys.boolean("anyone")};
}

/// Whether an effect without a radius has a body to go to at this moment.
bool has_target(When when) {
  return when == When::hit || when == When::hurt || when == When::touch || when == When::end || when == When::stand;
}

Trigger read_trigger(const toml::table& table, RulesFile& file, When when, const std::string& link) {
  const auto kind = RuleTable::action_of<EffectKind>(table, file, effect_names);
  ActionKeys allowed = keys_of(kind);
  if (when == When::pulse || when == When::stand) allowed.needed.emplace_back("every");
  if (kind <= EffectKind::pull && !has_target(when)) allowed.needed.emplace_back("radius");
  allowed.optional.insert(allowed.optional.end(), {"chance", "if"});
  const std::string title = fmt::format("the effect {}", effect_names[static_cast<std::size_t>(kind)]);
  const RuleTable keys = RuleTable::of_action(table, file, title, std::move(allowed));

  const Ticks every = keys.time("every", 100, max_effect_time, 100);
  return {.when = when,
          .only_if = keys.choice<Condition>("if", condition_names, Condition::always),
          .chance = keys.count("chance", 1, 100, 100),
          .beats = static_cast<int>((every + beat - Ticks{1}) / beat),
          .effect = read_effect(keys, kind, link)};
}

}  // namespace

Triggers read_triggers(const RuleTable& owner, const std::string& link, std::initializer_list<When> moments) {
  Triggers triggers;
  if (!owner.has("on")) return triggers;
  std::vector<std::string> names;
  for (const When when : moments) names.emplace_back(when_names[static_cast<std::size_t>(when)]);
  const std::string title = fmt::format("the moments of {} ({})", link, fmt::join(names, ", "));
  const RuleTable on(owner.table("on", "on.MOMENT = { do = ... }, or a heading"), owner.file(), title, names);
  for (const When when : moments) {
    const std::string_view name = when_names[static_cast<std::size_t>(when)];
    for (const toml::table* table : on.one_or_more_tables(name, max_triggers)) {
      if (triggers.full()) on.reject(name, fmt::format("is too much: {} may have {} effects", link, max_triggers));
      triggers.push_back(read_trigger(*table, owner.file(), when, link));
    }
  }
  return triggers;
}

}  // namespace gridfire
