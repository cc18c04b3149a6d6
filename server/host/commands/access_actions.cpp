#include <fmt/ranges.h>

#include "common/core/error.hpp"
#include "server/host/commands/actions.hpp"

namespace gridfire::action {
namespace {

Stored reply_when_stored(CommandResult result, CommandReply reply) {
  return [result = std::move(result), reply = std::move(reply)](const std::optional<std::string>& error) {
    CommandResult whole = result;
    if (error) {
      whole.lines.push_back(
          fmt::format("Warning: this holds, but is not stored yet, and is lost if the server stops first. {}", *error));
    }
    reply(whole);
  };
}

std::string describe_subject(const AccessRule& rule) {
  if (rule.name.empty()) return subject_text(rule.subject);
  return std::holds_alternative<Identity>(rule.subject) ? rule.name : rule.name + " at " + subject_text(rule.subject);
}

/// Adds a ban or a mute. `done` is "Banned" or "Muted", and `notes` follow it in the reply.
void restrain(const Call& call, const Target& target, const AccessRule& rule, std::string done,
              std::vector<std::string> notes) {
  const auto stored = [&list = call.admission.list(), rule, who = target.describe(), fields = target.fields(),
                       done = std::move(done), notes = std::move(notes), reply = call.reply](const auto& error) {
    // Storing the rule may have brought a longer one to light, which another server made.
    const AccessRule* standing = list.find(rule.kind, rule.subject);
    const std::int64_t until = standing != nullptr ? standing->until : rule.until;
    CommandResult result{.lines = {fmt::format("{} {} {}.", done, who, list.length_until(until))}, .fields = fields};
    result.fields.emplace_back("until", until);
    if (until != rule.until) {
      result.lines.push_back(fmt::format("A longer {0} was on {1}, and it stands. To shorten it, first un{0} {2}.",
                                         rule_kind_names[static_cast<std::size_t>(rule.kind)], who,
                                         subject_text(rule.subject)));
    }
    result.lines.insert(result.lines.end(), notes.begin(), notes.end());
    reply_when_stored(std::move(result), reply)(error);
  };
  call.admission.add(rule, stored);
}

void lift(const Call& call, const AccessRule& rule, std::string line) {
  const Target target{.subject = rule.subject, .name = rule.name};
  expect_power_over(call, target);
  call.admission.lift(rule.kind, rule.subject,
                      reply_when_stored({.lines = {std::move(line)}, .fields = target.fields()}, call.reply));
}

Target read_player(const Call& call, Rest rest) {
  Target target = read_target(call, rest);
  expect_power_over(call, target);
  if (target.identity() == nullptr)
    throw Error("{} is an address, and {} takes a player.", target.describe(), call.name);
  return target;
}

std::string hold_note(const Call& call, AccessRule rule, std::string_view what) {
  rule.since = call.admission.list().now();
  return fmt::format("New players from the same address are {} {}; those who have joined before are not.", what,
                     call.admission.list().length_until(AccessList::end_of_hold(rule)));
}

}  // namespace

void ban(const Call& call) {
  if (targets_in(call, Rest::anything).empty()) {
    throw Error("\"{}\" is neither a player nor an address. The command players lists both.", join_words(call.words));
  }
  const Target target = read_target(call, Rest::anything);
  expect_power_over(call, target);
  const AccessRule rule = read_rule(call, RuleKind::ban, target);
  std::vector<std::string> notes;
  if (const auto* range = std::get_if<AddressRange>(&target.subject)) {
    std::vector<std::string> removed;
    for (const Seat& seat : call.room.roster()) {
      if (seat.is_person() && seat.role != Role::admin && range->contains(seat.origin))
        removed.push_back(describe(seat));
    }
    if (!removed.empty()) notes.push_back(fmt::format("Removed {}.", fmt::join(removed, ", ")));
  } else if (target.seat != nullptr && target.seat->role == Role::admin) {
    throw Error("{} has the admin token, which no ban keeps out. Give the server a new token first.",
                target.describe());
  } else if (target.origin) {
    notes.push_back(hold_note(call, rule, "held out"));
  }
  restrain(call, target, rule, "Banned", std::move(notes));
}

void unban(const Call& call) {
  const std::optional<AccessRule> rule = find_rule(call, RuleKind::ban);
  if (!rule) throw Error("\"{}\" is not banned. The command bans lists who is.", join_words(call.words));
  lift(call, *rule, fmt::format("Lifted the ban on {}.", describe_subject(*rule)));
}

void mute(const Call& call) {
  const Target target = read_player(call, Rest::duration);
  const AccessRule rule = read_rule(call, RuleKind::mute, target);
  std::vector<std::string> notes;
  if (target.origin) notes.push_back(hold_note(call, rule, "muted"));
  restrain(call, target, rule, "Muted", std::move(notes));
}

void unmute(const Call& call) {
  if (const std::optional<AccessRule> rule = find_rule(call, RuleKind::mute))
    return lift(call, *rule, describe_subject(*rule) + " may chat.");
  const Target target = read_seated(call, Rest::nothing);
  call.admission.vouch_for(target.seat->identity);
  call.answer(target.describe() + " may chat.", target.fields());
}

void promote(const Call& call) {
  const Target target = read_player(call, Rest::nothing);
  if (!target.exposed) {
    const std::string line = target.describe() + " is a moderator, here and at later visits.";
    call.admission.add(read_rule(call, RuleKind::moderator, target),
                       reply_when_stored({.lines = {line}, .fields = target.fields()}, call.reply));
    return;
  }
  constexpr std::string_view why = "came through a hub's page without HTTPS, where a key can be stolen";
  if (target.seat == nullptr) throw Error("{} {}, so no role is kept for it.", target.describe(), why);
  call.admission.set_role(*target.seat, std::max(target.seat->role, Role::moderator));
  call.answer(fmt::format("{} is a moderator for this visit only, as it {}.", target.describe(), why), target.fields());
}

void demote(const Call& call) {
  const std::optional<AccessRule> rule = find_rule(call, RuleKind::moderator);
  const Target target = rule ? Target{.subject = rule->subject} : read_seated(call, Rest::nothing);
  if (!rule && target.seat->role == Role::admin)
    throw Error("{} is an admin by the token. To end that, give the server a new token.", target.describe());
  if (!rule && target.seat->role == Role::player)
    throw Error("{} is no moderator. The command moderators lists them.", target.describe());
  for (Seat& seat : call.room.roster()) {
    if (seat.role == Role::moderator && Subject(seat.identity) == target.subject)
      call.admission.set_role(seat, Role::player);
  }
  if (rule) return lift(call, *rule, describe_subject(*rule) + " is a moderator no more.");
  call.answer(target.describe() + " is a moderator no more.", target.fields());
}

void allow(const Call& call) {
  const Target target = read_target(call, Rest::duration);
  expect_power_over(call, target);
  CommandResult result{.lines = {target.describe() + " is on the allow list."}, .fields = target.fields()};
  if (!call.settings.present().allow_list) result.lines.emplace_back("Others may join too, until: set allow-list on");
  call.admission.add(read_rule(call, RuleKind::allow, target), reply_when_stored(std::move(result), call.reply));
}

void disallow(const Call& call) {
  const std::optional<AccessRule> rule = find_rule(call, RuleKind::allow);
  if (!rule) throw Error("\"{}\" is not on the allow list. The command allowed shows it.", join_words(call.words));
  lift(call, *rule, describe_subject(*rule) + " is off the allow list.");
}

void list_rules(const Call& call, RuleKind kind) {
  using Value = AnswerFields::value_type::second_type;
  const AccessList& list = call.admission.list();
  std::vector<AccessRule> rules = list.in_force(kind);
  // Only admins see addresses.
  if (call.role != Role::admin) std::erase_if(rules, [](const AccessRule& rule) { return rule.subject.index() == 0; });
  CommandResult result;
  std::vector<AnswerFields>& records = result.lists[std::string(call.name)];
  const Page page(call, rules.size());
  for (const AccessRule& rule : page.of(rules)) {
    result.lines.push_back(fmt::format("{} {}{}{}{}", subject_text(rule.subject), list.length_until(rule.until),
                                       rule.name.empty() ? "" : ": " + rule.name,
                                       rule.reason.empty() ? "" : " (" + rule.reason + ")",
                                       rule.author.empty() ? "" : ", by " + rule.author));
    const auto* identity = std::get_if<Identity>(&rule.subject);
    const Value address = identity == nullptr ? subject_text(rule.subject)
                          : rule.origin       ? rule.origin->prefix().ip_string()
                                              : Value();
    records.push_back({{"name", rule.name},
                       {"identity", identity != nullptr ? key_to_text(*identity) : Value()},
                       {"address", address},
                       {"reason", rule.reason},
                       {"by", rule.author},
                       {"since", rule.since},
                       {"until", rule.until}});
  }
  page.add_footer(result.lines);
  if (rules.empty()) result.lines.emplace_back(kind == RuleKind::ban ? "Nobody is banned." : "There are none.");
  call.reply(result);
}

void held(const Call& call) {
  std::vector<HeldOut> all = call.room.door().held_out;
  std::ranges::reverse(all);
  CommandResult result{.fields = {{"locked", call.room.door().locked}}};
  std::vector<AnswerFields>& records = result.lists["held"];
  const Page page(call, all.size());
  for (const HeldOut& one : page.of(all)) {
    const std::string address = one.origin.prefix().ip_string();
    result.lines.push_back(fmt::format("#{} {}{} {}", one.number, one.name.str(),
                                       call.role == Role::admin ? " at " + address : "", words_for(one.reason)));
    records.push_back({{"number", one.number},
                       {"name", std::string(one.name.str())},
                       {"identity", key_to_text(one.identity)},
                       {"address", address},
                       {"reason", std::string(words_for(one.reason))}});
  }
  page.add_footer(result.lines);
  if (all.empty()) result.lines.emplace_back("Nobody was held out.");
  call.reply(result);
}

void admit(const Call& call) {
  std::vector<Target> targets = targets_in(call, Rest::nothing);
  std::erase_if(targets, [](const Target& target) { return target.seat != nullptr || target.identity() == nullptr; });
  if (targets.empty())
    throw Error("Nobody named \"{}\" was held out. The command held lists who was.", join_words(call.words));
  if (targets.size() > 1)
    throw Error("{} of that name were held out. Write the number that the command held shows.", targets.size());
  const Target& target = targets.front();
  const AccessList& list = call.admission.list();
  if (list.find(RuleKind::ban, target.subject) != nullptr)
    throw Error("{} is banned. The command unban lifts that.", target.describe());

  if (list.find(RuleKind::kick, target.subject) != nullptr) expect_power_over(call, target);
  const Stored done = reply_when_stored(
      {.lines = {target.describe() + " may join, and must try again."}, .fields = target.fields()}, call.reply);
  if (call.settings.present().allow_list)
    call.admission.add(read_rule(call, RuleKind::allow, target), [](const auto&) {});
  call.admission.vouch_for(*target.identity());
  // Changes are stored in order, so the reply waits for all three.
  call.admission.lift(RuleKind::kick, target.subject, done);
}

void lock(const Call& call) {
  call.room.door().locked = true;
  call.answer("Locked: only those who have joined before may come in.", {{"locked", true}});
}

void unlock(const Call& call) {
  call.room.door().locked = false;
  call.answer("Unlocked: new players may come in.", {{"locked", false}});
}

}  // namespace gridfire::action
