#pragma once

#include <map>
#include <set>

#include "server/host/access/access_rule.hpp"

namespace gridfire {

/// Reads "90s", "10m", "2h", "7d" or "1w" as seconds.
std::optional<std::int64_t> seconds_in(std::string_view word);

/// The rules in force, with at most one of each kind for each subject, and the players who have joined before.
class AccessList {
 public:
  static constexpr std::size_t capacity = 10'000;
  /// Anyone can make a new key, so a rule against a player also holds new ones from its origin, for up to this long.
  static constexpr std::int64_t longest_hold_seconds = 86'400;

  AccessList(StoredAccess stored, std::function<std::int64_t()> unix_time);

  /// These three give a rule in force, or null.
  [[nodiscard]] const AccessRule* find(RuleKind kind, const Subject& subject) const;
  [[nodiscard]] const AccessRule* covering(RuleKind kind, const Origin& origin) const;
  /// Finds a rule against a player who was at `origin`, which still holds new identities from there.
  [[nodiscard]] const AccessRule* holding_newcomers(RuleKind kind, const Origin& origin) const;
  /// Lists the newest first.
  [[nodiscard]] std::vector<AccessRule> in_force(RuleKind kind) const;

  /// Returns the rule as it then stands. One that is already on the subject keeps its end if that is later, its name
  /// and reason, and its origin if the new one has none. Throws `Error` if the list is full.
  AccessRule add(AccessRule rule);
  void lift(RuleKind kind, const Subject& subject) { entries_.erase({kind, subject}); }
  void replace(StoredAccess stored);

  [[nodiscard]] bool knows(const Identity& identity) const;
  /// Returns whether that is news worth storing, which it is about once a day for each player.
  bool remember(const Identity& identity);

  [[nodiscard]] std::int64_t now() const { return unix_time_(); }
  /// Gives "until an admin lifts it" or "for another 2h".
  [[nodiscard]] std::string length_until(std::int64_t end) const;
  [[nodiscard]] static std::int64_t end_of_hold(const AccessRule& rule);

 private:
  struct Entry {
    AccessRule rule;
    std::int64_t order = 0;
  };

  [[nodiscard]] bool is_over(const AccessRule& rule) const { return rule.until != 0 && rule.until <= now(); }
  const AccessRule& merge(AccessRule rule);

  std::function<std::int64_t()> unix_time_;
  std::map<std::pair<RuleKind, Subject>, Entry> entries_;
  std::int64_t added_ = 0;
  /// These two only say where to look, and may name rules that have gone.
  std::set<int> range_lengths_;
  std::set<std::pair<Origin, Identity>> players_by_origin_;
  std::vector<KnownIdentity> known_;
};

}  // namespace gridfire
