#include "server/host/access/access_list.hpp"

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/core/text.hpp"

namespace gridfire {
namespace {

constexpr std::size_t max_reason_bytes = 1000;

struct TimeUnit {
  char letter;
  std::int64_t seconds;
};
constexpr std::array<TimeUnit, 5> time_units{{{'w', 604'800}, {'d', 86'400}, {'h', 3600}, {'m', 60}, {'s', 1}}};

}  // namespace

std::optional<std::int64_t> seconds_in(std::string_view word) {
  const std::string key = folded(word);
  if (key.empty()) return std::nullopt;
  const std::uint32_t count = number_in<std::uint32_t>(std::string_view(key).substr(0, key.size() - 1)).value_or(0);
  const auto unit = std::ranges::find(time_units, key.back(), &TimeUnit::letter);
  return count == 0 || unit == time_units.end() ? std::nullopt : std::optional(count * unit->seconds);
}

AccessList::AccessList(StoredAccess stored, std::function<std::int64_t()> unix_time)
    : unix_time_(std::move(unix_time)) {
  replace(std::move(stored));
}

const AccessRule* AccessList::find(RuleKind kind, const Subject& subject) const {
  const auto found = entries_.find({kind, subject});
  return found == entries_.end() || is_over(found->second.rule) ? nullptr : &found->second.rule;
}

const AccessRule* AccessList::covering(RuleKind kind, const Origin& origin) const {
  for (const int bits : range_lengths_) {
    if (const AccessRule* rule = find(kind, AddressRange(origin.prefix(), bits))) return rule;
  }
  return nullptr;
}

std::int64_t AccessList::end_of_hold(const AccessRule& rule) {
  return std::min(rule.until == 0 ? INT64_MAX : rule.until, rule.since + longest_hold_seconds);
}

const AccessRule* AccessList::holding_newcomers(RuleKind kind, const Origin& origin) const {
  for (auto at = players_by_origin_.lower_bound({origin, {}}); at != players_by_origin_.end() && at->first == origin;
       ++at) {
    const AccessRule* rule = find(kind, at->second);
    if (rule != nullptr && rule->origin == origin && end_of_hold(*rule) > now()) return rule;
  }
  return nullptr;
}

std::vector<AccessRule> AccessList::in_force(RuleKind kind) const {
  std::map<std::int64_t, const AccessRule*, std::greater<>> by_age;
  for (const auto& [key, entry] : entries_) {
    if (key.first == kind && !is_over(entry.rule)) by_age[entry.order] = &entry.rule;
  }
  std::vector<AccessRule> rules;
  rules.reserve(by_age.size());
  for (const auto& [order, rule] : by_age) rules.push_back(*rule);
  return rules;
}

const AccessRule& AccessList::merge(AccessRule rule) {
  if (const AccessRule* old = find(rule.kind, rule.subject)) {
    rule.until = old->until == 0 || rule.until == 0 ? 0 : std::max(old->until, rule.until);
    if (!old->name.empty()) rule.name = old->name;
    if (!rule.origin) rule.origin = old->origin;
    if (old->reason.find(rule.reason) != std::string::npos) {
      rule.reason = old->reason;
    } else if (!old->reason.empty()) {
      rule.reason = clean_text(old->reason + "; " + rule.reason, std::max(max_reason_bytes, old->reason.size()));
    }
  }
  if (const auto* range = std::get_if<AddressRange>(&rule.subject)) {
    range_lengths_.insert(range->bits());
  } else if (rule.origin) {
    players_by_origin_.emplace(*rule.origin, std::get<Identity>(rule.subject));
  }
  Entry& entry = entries_[{rule.kind, rule.subject}];
  entry = {std::move(rule), ++added_};
  return entry.rule;
}

AccessRule AccessList::add(AccessRule rule) {
  std::erase_if(entries_, [&](const auto& entry) { return is_over(entry.second.rule); });
  std::erase_if(players_by_origin_, [&](const auto& player) {
    return std::ranges::none_of(std::array{RuleKind::ban, RuleKind::kick, RuleKind::mute},
                                [&](RuleKind kind) { return entries_.contains({kind, player.second}); });
  });
  // A kick is over in a minute, and must work however long the list is.
  if (entries_.size() >= capacity && rule.kind != RuleKind::kick && find(rule.kind, rule.subject) == nullptr) {
    throw Error("There are {} bans, mutes, moderators and allowed players, which is the most. Lift some first.",
                capacity);
  }
  return merge(std::move(rule));
}

void AccessList::replace(StoredAccess stored) {
  entries_.clear();
  range_lengths_.clear();
  players_by_origin_.clear();
  for (AccessRule& rule : stored.rules) {
    if (!is_over(rule)) merge(std::move(rule));
  }
  known_ = std::move(stored.known);
}

bool AccessList::knows(const Identity& identity) const {
  return std::ranges::binary_search(known_, identity, {}, &KnownIdentity::identity);
}

bool AccessList::remember(const Identity& identity) {
  if (known_.size() >= most_known_identities && !knows(identity))
    known_.erase(std::ranges::min_element(known_, {}, &KnownIdentity::last_seen));
  const auto at = std::ranges::lower_bound(known_, identity, {}, &KnownIdentity::identity);
  if (at == known_.end() || at->identity != identity) {
    known_.insert(at, {identity, now()});
    return true;
  }
  if (now() - at->last_seen < longest_hold_seconds) return false;
  at->last_seen = now();
  return true;
}

std::string AccessList::length_until(std::int64_t end) const {
  if (end == 0) return "until an admin lifts it";
  const std::int64_t left = std::max<std::int64_t>(end - now(), 1);
  const TimeUnit unit =
      *std::find_if(time_units.begin(), time_units.end() - 1, [&](TimeUnit u) { return left >= 2 * u.seconds; });
  return fmt::format("for another {}{}", (left - 1) / unit.seconds + 1, unit.letter);
}

}  // namespace gridfire
