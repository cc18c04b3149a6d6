#pragma once

#include <variant>
#include <vector>

#include "common/core/address_range.hpp"
#include "common/net/handshake/identity.hpp"

namespace gridfire {

/// The database stores these by name.
enum class RuleKind : std::uint8_t { ban, kick, mute, moderator, allow };
constexpr std::array<std::string_view, 5> rule_kind_names{"ban", "kick", "mute", "moderator", "allow"};

/// Whom a rule is about: everyone at some addresses, or one player.
using Subject = std::variant<AddressRange, Identity>;

/// Gives an address, a range, or "id:" and a key.
std::string subject_text(const Subject& subject);
std::optional<Subject> parse_subject(std::string_view text);

/// One decision of an admin about somebody. Its times are in seconds since 1970.
struct AccessRule {
  Subject subject;
  std::string name;
  std::string reason;
  std::int64_t until = 0;  ///< Zero is for ever.
  RuleKind kind = RuleKind::ban;
  std::string author;
  std::int64_t since = 0;
  std::optional<Origin> origin;  ///< Where the player was, if the subject is one.

  friend bool operator==(const AccessRule&, const AccessRule&) = default;
};

/// A player who has joined before.
struct KnownIdentity {
  Identity identity{};
  std::int64_t last_seen = 0;
};

/// Past this many, the one who has been away longest is forgotten, and counts as new again.
constexpr std::size_t most_known_identities = 20'000;

/// What servers that share a data folder know about people.
struct StoredAccess {
  std::vector<AccessRule> rules;     ///< Oldest first.
  std::vector<KnownIdentity> known;  ///< In the order of their keys.
};

}  // namespace gridfire
