#include "server/host/ban_list.hpp"

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"

namespace gridfire {
namespace {

constexpr std::size_t max_reason_bytes = 1000;

struct Unit {
  char letter;
  std::int64_t seconds;
};
constexpr std::array<Unit, 5> units{{{'w', 604'800}, {'d', 86'400}, {'h', 3600}, {'m', 60}, {'s', 1}}};

}  // namespace

std::optional<std::int64_t> seconds_in(std::string_view word) {
  const std::string key = folded(word);
  if (key.empty()) return std::nullopt;
  const std::uint32_t count = number_in<std::uint32_t>(std::string_view(key).substr(0, key.size() - 1)).value_or(0);
  const auto* const unit = std::ranges::find(units, key.back(), &Unit::letter);
  return count == 0 || unit == units.end() ? std::nullopt : std::optional(count * unit->seconds);
}

BanList::BanList(std::vector<Ban> bans, std::function<std::int64_t()> unix_time) : unix_time_(std::move(unix_time)) {
  replace(std::move(bans));
}

const Ban* BanList::find(const Origin& origin) const {
  const auto found = entries_.find(origin);
  return found == entries_.end() || is_over(found->second.ban) ? nullptr : &found->second.ban;
}

std::vector<Ban> BanList::in_force() const {
  std::map<std::int64_t, const Ban*, std::greater<>> by_age;
  for (const auto& [origin, entry] : entries_) {
    if (!is_over(entry.ban)) by_age[entry.order] = &entry.ban;
  }
  std::vector<Ban> bans;
  bans.reserve(by_age.size());
  for (const auto& [order, ban] : by_age) bans.push_back(*ban);
  return bans;
}

const Ban& BanList::merge(Ban ban) {
  const Origin origin(ban.address);
  ban.address = origin.prefix();
  if (const Ban* old = find(origin)) {
    ban.until = old->until == 0 || ban.until == 0 ? 0 : std::max(old->until, ban.until);
    if (!old->name.empty()) ban.name = old->name;
    if (old->reason.find(ban.reason) != std::string::npos) {
      ban.reason = old->reason;
    } else if (!old->reason.empty()) {
      ban.reason = clean_text(old->reason + "; " + ban.reason, std::max(max_reason_bytes, old->reason.size()));
    }
  }
  return (entries_[origin] = {std::move(ban), ++added_}).ban;
}

Ban BanList::add(Ban ban) {
  std::erase_if(entries_, [&](const auto& entry) { return is_over(entry.second.ban); });
  if (entries_.size() >= capacity && find(Origin(ban.address)) == nullptr) {
    throw Error("There are {} bans, which is the most. Lift some with unban.", capacity);
  }
  return merge(std::move(ban));
}

void BanList::lift(const Origin& origin) { entries_.erase(origin); }

std::vector<Ban> BanList::replace(std::vector<Ban> bans) {
  std::erase_if(bans, [&](const Ban& ban) { return is_over(ban); });
  std::vector<Ban> added;
  for (const Ban& ban : bans) {
    if (find(Origin(ban.address)) == nullptr) added.push_back(ban);
  }
  entries_.clear();
  for (Ban& ban : bans) merge(std::move(ban));
  return added;
}

std::string BanList::length_of(const Ban& ban) const {
  if (ban.until == 0) return "until an admin lifts it";
  const std::int64_t left = std::max<std::int64_t>(ban.until - now(), 1);
  const Unit unit = *std::find_if(units.begin(), units.end() - 1, [&](Unit u) { return left >= 2 * u.seconds; });
  return fmt::format("for another {}{}", (left - 1) / unit.seconds + 1, unit.letter);
}

Disconnect BanList::disconnect_for(const Ban& ban) const {
  return {DisconnectReason::banned, fmt::format("The ban lasts {}.", length_of(ban))};
}

}  // namespace gridfire
