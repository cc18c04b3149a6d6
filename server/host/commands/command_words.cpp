#include "server/host/commands/command_words.hpp"

#include <fmt/ranges.h>

#include <sstream>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"

namespace gridfire {
namespace {

/// No name has more words than this.
constexpr std::size_t most_name_words = PlayerName::limit / 2;

/// "ip:" and "id:" mark a word as an address or a key, even if someone has it as a name.
bool is_marked(std::string_view word) {
  return (word.starts_with("ip:") || word.starts_with("id:")) && parse_subject(word);
}

std::string marked(const Subject& subject) {
  return (std::holds_alternative<AddressRange>(subject) ? "ip:" : "") + subject_text(subject);
}

/// Adds the people whom `text` names, by number, by name or by key.
void add_people(const Call& call, const std::string& text, CommandWords rest, std::vector<Target>& targets) {
  const auto number = text.starts_with('#') ? number_in<std::int64_t>(text.substr(1)) : std::nullopt;
  const std::optional<Subject> subject = call.role == Role::player ? std::nullopt : parse_subject(text);
  const std::string key = number || is_marked(text) ? "" : folded(text);
  const std::size_t before = targets.size();
  const auto is_added = [&](std::int64_t other) { return std::ranges::count(targets, other, &Target::number) > 0; };
  const auto has_key = [&](const Identity& identity) {
    return targets.size() == before && subject == Subject(identity);
  };

  for (Seat& seat : call.room.roster()) {
    if (seat.state == SeatState::free) continue;
    const bool hidden = call.role != Role::player && seat.name_source == NameSource::given;
    const bool by_name = !key.empty() && (seat.name_key == key || (hidden && folded(seat.own_name.str()) == key));
    if ((seat.number != number && !by_name && !(seat.is_person() && has_key(seat.identity))) || is_added(seat.number))
      continue;
    targets.push_back(
        {seat.identity, std::string(seat.known_as()), seat.number, seat.origin, seat.exposed, &seat, rest});
  }
  // Anyone can knock under the name of a player, which must not get in the way of commands about that player. But
  // a favour must not go to a player who has taken the name of someone outside.
  const bool favour = call.name == "admit" || call.name == "promote" || call.name == "allow";
  if (call.role == Role::player || (targets.size() > before && !favour)) return;
  for (const HeldOut& held : call.room.door().held_out) {
    const bool by_name = !key.empty() && folded(held.name.str()) == key;
    if ((held.number != number && !by_name && !has_key(held.identity)) || is_added(held.number)) continue;
    targets.push_back(
        {held.identity, std::string(held.name.str()), held.number, held.origin, held.exposed, nullptr, rest});
  }
  if (subject && std::holds_alternative<Identity>(*subject) && targets.size() == before)
    targets.push_back({.subject = *subject, .rest = rest});
}

bool fits(CommandWords words, Rest rest) {
  switch (rest) {
    case Rest::nothing:
      return words.empty();
    case Rest::something:
      return !words.empty();
    case Rest::duration:
      return words.empty() || seconds_in(words[0]) || folded(words[0]) == "forever";
    case Rest::anything:
      break;
  }
  return true;
}

[[noreturn]] void refuse_ambiguous(CommandWords words, std::vector<std::string> forms) {
  constexpr std::size_t most_forms = 6;
  forms.resize(std::min(forms.size(), most_forms));
  throw Error("\"{}\" could mean more than one, so nothing was done. Write {}.", join_words(words),
              fmt::join(forms, ", or "));
}

Target only_one(const Call& call, const std::vector<Target>& targets) {
  if (targets.empty())
    throw Error("Nobody named \"{}\" is here. The command players lists who is.", join_words(call.words));
  if (targets.size() == 1) return targets.front();
  std::vector<std::string> forms;
  forms.reserve(targets.size());
  for (const Target& target : targets) {
    forms.push_back(target.number != 0 ? fmt::format("#{} for {}", target.number, target.name)
                                       : marked(target.subject) + " for the address");
  }
  refuse_ambiguous(call.words, forms);
}

void refuse_bot(const Target& target) {
  if (target.seat != nullptr && !target.seat->is_person())
    throw Error("{} is a bot. The command bots sets how many there are.", target.describe());
}

}  // namespace

std::vector<std::string> split_words(std::string_view line) {
  std::istringstream text{std::string(line)};
  std::vector<std::string> words;
  for (std::string word; text >> word;) words.push_back(word);
  return words;
}

std::string join_words(CommandWords words) { return fmt::to_string(fmt::join(words, " ")); }

std::string describe(const Seat& seat) { return fmt::format("{} (#{})", seat.known_as(), seat.number); }

std::string Target::describe() const {
  return number != 0 ? fmt::format("{} (#{})", name, number) : subject_text(subject);
}

AnswerFields Target::fields() const {
  if (identity() == nullptr) return {{"address", subject_text(subject)}};
  return {{"name", name}, {"number", number}, {"identity", key_to_text(*identity())}};
}

std::vector<Target> targets_in(const Call& call, Rest rest) {
  const CommandWords words = call.words;
  std::vector<Target> targets;
  const std::optional<Subject> subject = parse_subject(words[0]);
  if (subject && std::holds_alternative<AddressRange>(*subject) && fits(words.subspan(1), rest))
    targets.push_back({.subject = *subject, .rest = words.subspan(1)});
  for (std::size_t count = 1; count <= std::min(words.size(), is_marked(words[0]) ? 1 : most_name_words); ++count) {
    if (fits(words.subspan(count), rest))
      add_people(call, join_words(words.first(count)), words.subspan(count), targets);
  }
  return targets;
}

Target read_target(const Call& call, Rest rest) { return only_one(call, targets_in(call, rest)); }

Target read_seated(const Call& call, Rest rest) {
  std::vector<Target> targets = targets_in(call, rest);
  std::erase_if(targets, [](const Target& target) { return target.seat == nullptr; });
  Target target = only_one(call, targets);
  refuse_bot(target);
  return target;
}

void expect_power_over(const Call& call, const Target& target) {
  refuse_bot(target);
  if (call.role == Role::admin) return;
  const Identity* identity = target.identity();
  if (identity == nullptr) throw Error("Only an admin can do that to an address.");
  const auto in_charge = [&](const Seat& seat) { return seat.role != Role::player && seat.identity == *identity; };
  if (call.room.roster().find(in_charge) != nullptr ||
      call.admission.list().find(RuleKind::moderator, *identity) != nullptr)
    throw Error("Only an admin can do that to {}, who is a moderator or an admin.", target.describe());
}

AccessRule read_rule(const Call& call, RuleKind kind, const Target& target) {
  AccessRule rule{.subject = target.subject,
                  .name = target.name,
                  .kind = kind,
                  .author = call.issuer.name,
                  .origin = target.origin};
  if (target.rest.empty()) return rule;
  // A reason needs a duration before it, because otherwise the rest of a mistyped name would pass for one.
  if (!fits(target.rest, Rest::duration)) {
    throw Error("\"{}\" is not a duration. Write one as 90s, 10m, 2h, 7d, 1w or forever, and then the reason.",
                target.rest[0]);
  }
  if (const std::optional<std::int64_t> seconds = seconds_in(target.rest[0]))
    rule.until = call.admission.list().now() + *seconds;
  rule.reason = clean_text(join_words(target.rest.subspan(1)), ChatText::limit);
  return rule;
}

std::optional<AccessRule> find_rule(const Call& call, RuleKind kind) {
  const std::string text = join_words(call.words);
  const std::vector<Target> targets = targets_in(call, Rest::nothing);
  const std::string name = is_marked(text) ? "" : folded(text);
  const std::vector<AccessRule> all = call.admission.list().in_force(kind);
  std::vector<AccessRule> found;
  std::ranges::copy_if(all, std::back_inserter(found), [&](const AccessRule& rule) {
    // Only admins see addresses. A refusal would list them, and an answer would confirm a guess.
    if (call.role != Role::admin && !std::holds_alternative<Identity>(rule.subject)) return false;
    return (!name.empty() && folded(rule.name) == name) ||
           std::ranges::count(targets, rule.subject, &Target::subject) > 0;
  });
  // An address that has no rule of its own names the players who were there.
  const std::optional<Subject> subject = parse_subject(text);
  if (const auto* range = found.empty() && subject ? std::get_if<AddressRange>(&*subject) : nullptr) {
    expect_power_over(call, {.subject = *range});
    std::ranges::copy_if(all, std::back_inserter(found), [&](const AccessRule& rule) {
      return rule.origin && AddressRange(rule.origin->prefix()) == *range;
    });
  }
  if (found.size() <= 1) return found.empty() ? std::nullopt : std::optional(found.front());
  std::vector<std::string> forms;
  forms.reserve(found.size());
  for (const AccessRule& rule : found) forms.push_back(marked(rule.subject));
  refuse_ambiguous(call.words, forms);
}

}  // namespace gridfire
