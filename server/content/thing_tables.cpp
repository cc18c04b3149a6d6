#include "server/content/thing_tables.hpp"

#include "server/content/trigger_tables.hpp"

namespace gridfire {
namespace {

/// These are in the order of `Ground`.
constexpr auto blocking_names = std::to_array<std::string_view>({"nothing", "all", "feet"});

std::optional<ThingId> successor(const RuleTable& becomes, std::string_view moment) {
  if (!becomes.has(moment)) return std::nullopt;
  return becomes.text(moment) == "nothing" ? ThingId::none : thing_at(becomes.reference(moment, "thing"));
}

void read_successors(const RuleTable& keys, ThingKind& kind) {
  if (!keys.has("becomes")) return;
  const RuleTable becomes(keys.table("becomes", "becomes.MOMENT = \"NAME\", or a heading"), keys.file(),
                          "what a thing becomes (broken, end, touch, signal)", {"broken", "end", "touch", "signal"});
  if (becomes.has("broken") && kind.health == 0) becomes.reject("broken", "is only for a thing with health");
  if (becomes.has("end") && kind.lifetime == Ticks{0}) becomes.reject("end", "is only for a thing with a time");
  kind.after_breaking = successor(becomes, "broken").value_or(ThingId::none);
  kind.after_time = successor(becomes, "end").value_or(ThingId::none);
  kind.after_touch = successor(becomes, "touch");
  kind.after_signal = successor(becomes, "signal");
}

}  // namespace

void read_thing(const toml::table& table, RulesFile& file, Rules& rules) {
  const RuleTable keys(table, file, "a thing",
                       {"name", "look", "blocks", "health", "reach", "time", "returns", "speed", "grip", "carry",
                        "heading", "hides", "swallows", "teleports", "signals", "becomes", "on"});
  const std::string name = keys.new_name(rules.things);
  if (name == "nothing" || name != folded(name) || name.find(' ') != name.npos) {
    keys.reject("name", "must be one word in lower case, other than \"nothing\"");
  }
  ThingKind kind{.name = name,
                 .look = keys.look(),
                 .ground = keys.has("blocks") ? keys.choice<Ground>("blocks", blocking_names) : Ground::grass,
                 .health = keys.count("health", 0, max_damage, 0),
                 .lifetime = keys.time("time", 100, max_thing_time, 0),
                 .returns = keys.time("returns", 1000, max_thing_time, 0),
                 .speed = keys.count("speed", least_thing_speed, most_thing_speed, 0),
                 .grip = keys.count("grip", least_thing_grip, 100, 100),
                 .carry = keys.speed("carry", 0, max_carry_speed + Fixed{1}, 0),
                 .heading = keys.angle("heading", -359),
                 .hides = keys.boolean("hides"),
                 .swallows = keys.boolean("swallows"),
                 .teleports = keys.boolean("teleports"),
                 .signals = keys.has("signals") ? keys.choice<Signals>("signals", signals_names) : Signals::never,
                 .triggers = read_triggers(keys, "thing " + name, {When::broken, When::touch, When::end, When::stand})};
  // Nobody stands on a thing that is in the way, so it must reach a player who stands beside it.
  const double least_reach = stops_feet(kind.ground) ? 1.25 : 0;
  kind.reach = keys.length("reach", least_reach, max_thing_reach, least_reach);
  read_successors(keys, kind);
  if (!kind.after_touch && std::ranges::count(kind.triggers, When::touch, &Trigger::when) > 0) {
    kind.after_touch = ThingId::none;
  }
  if (kind.swallows && kind.ground != Ground::water) keys.reject("swallows", "needs blocks = \"feet\"");
  if (kind.signals != Signals::never && !kind.after_touch && kind.health == 0) {
    keys.reject("signals", "needs becomes.touch or health, or else nothing sets it off");
  }
  rules.things.push_back(kind);
}

}  // namespace gridfire
