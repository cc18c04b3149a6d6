#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

constexpr std::size_t max_bans = 10'000;

struct Unit {
  char letter;
  std::int64_t seconds;
};
constexpr std::array<Unit, 5> units{{{'w', 604'800}, {'d', 86'400}, {'h', 3600}, {'m', 60}, {'s', 1}}};

/// Of "90s", "10m", "2h", "7d" or "1w".
std::optional<std::int64_t> seconds_in(std::string_view word) {
  const std::uint32_t count = number_in<std::uint32_t>(word.substr(0, word.size() - 1)).value_or(0);
  if (count == 0) return std::nullopt;
  const auto* const unit = std::ranges::find(units, folded(word).back(), &Unit::letter);
  return unit == units.end() ? std::nullopt : std::optional(count * unit->seconds);
}

bool is_over(const HostState& host, const Ban& ban) { return ban.until != 0 && ban.until <= host.services.unix_time(); }

void store_bans(HostState& host, std::vector<std::string>& lines) {
  std::erase_if(host.settings.bans, [&](const Ban& ban) { return is_over(host, ban); });
  try {
    host.services.save_bans(host.settings.bans);
  } catch (const Error& error) {
    lines.push_back(fmt::format("Warning: this holds only until the server stops. {}", error.what()));
  }
}

std::string ban_length(const HostState& host, const Ban& ban) {
  if (ban.until == 0) return "until an admin lifts it";
  const std::int64_t left = ban.until - host.services.unix_time();
  const Unit unit = *std::find_if(units.begin(), units.end() - 1, [&](Unit u) { return left >= 2 * u.seconds; });
  return fmt::format("another {}{}", (left + unit.seconds - 1) / unit.seconds, unit.letter);
}

/// A person, connected or just gone, or an address.
std::optional<Ban> ban_on(HostState& host, std::string_view target) {
  if (const std::optional<Address> address = Address::parse(target)) return Ban{.address = address->host()};
  const Seat* seat = find_person(host, target);
  if (seat == nullptr) return std::nullopt;
  return Ban{.address = seat->address.host(), .name = std::string(seat->name.str())};
}

/// The same, with or without a duration after it. A name may itself end in what looks like one.
Ban read_ban(HostState& host, std::string_view text) {
  if (const std::optional<Ban> for_good = ban_on(host, text)) return *for_good;
  const std::size_t space = text.rfind(' ');
  std::optional<Ban> timed = space == std::string_view::npos ? std::nullopt : ban_on(host, text.substr(0, space));
  if (!timed) throw Error("\"{}\" is neither a player nor an address. The command players lists both.", text);
  const std::string_view duration = text.substr(space + 1);
  const std::optional<std::int64_t> seconds = seconds_in(duration);
  if (!seconds) throw Error("\"{}\" is not a duration. Write one as 90s, 10m, 2h, 7d or 1w.", duration);
  timed->until = host.services.unix_time() + *seconds;
  return *timed;
}

/// Removes those whom `ban` is meant for, and returns how many others play on from its address.
int enforce(HostState& host, const Ban& ban) {
  int bystanders = 0;
  for (Seat& seat : host.seats) {
    if (seat.occupant < Occupant::person || seat.address.host() != ban.address) continue;
    const bool meant = ban.name.empty() ? !(seat.client && seat.client->admin) : seat.name.str() == ban.name;
    if (meant) expel(host, seat, disconnect_for(host, ban));
    if (seat.client) ++bystanders;
  }
  return bystanders;
}

}  // namespace

const Ban* find_ban(const HostState& host, const Address& address) {
  const auto found = std::ranges::find_if(host.settings.bans, [&, from = address.host()](const Ban& ban) {
    return ban.address.host() == from && !is_over(host, ban);
  });
  return found == host.settings.bans.end() ? nullptr : &*found;
}

Disconnect disconnect_for(const HostState& host, const Ban& ban) {
  return {DisconnectReason::banned, fmt::format("The ban lasts {}.", ban_length(host, ban))};
}

std::vector<std::string> ban(HostState& host, std::string_view target) {
  const Ban entry = read_ban(host, target);
  std::vector<Ban>& bans = host.settings.bans;
  std::erase_if(bans, [&](const Ban& old) { return old.address.host() == entry.address || is_over(host, old); });
  if (bans.size() >= max_bans) throw Error("There are {} bans, which is the most. Lift some with unban.", max_bans);
  bans.push_back(entry);
  std::vector<std::string> lines{fmt::format("Banned {} {}{}.", entry.address.ip_string(),
                                             entry.until == 0 ? "" : "for ", ban_length(host, entry))};
  store_bans(host, lines);
  if (const int bystanders = enforce(host, entry); bystanders > 0) {
    lines.push_back(fmt::format("Warning: {} more {} this address. They play on, but cannot join again.", bystanders,
                                bystanders == 1 ? "player shares" : "players share"));
  }
  return lines;
}

std::vector<std::string> unban(HostState& host, std::string_view target) {
  const std::optional<Address> address = Address::parse(target);
  const auto lifted = std::erase_if(host.settings.bans, [&](const Ban& ban) {
    return address ? ban.address.host() == address->host() : folded(ban.name) == folded(target);
  });
  if (lifted == 0) throw Error("\"{}\" is not banned. The command bans lists who is.", target);
  std::vector<std::string> lines{fmt::format("Lifted the ban on {}.", target)};
  store_bans(host, lines);
  return lines;
}

std::vector<std::string> list_bans(HostState& host) {
  constexpr std::size_t most_listed = 2000;
  std::vector<std::string> lines;
  for (auto ban = host.settings.bans.rbegin(); ban != host.settings.bans.rend() && lines.size() < most_listed; ++ban) {
    if (is_over(host, *ban)) continue;
    lines.push_back(fmt::format("{} {}{}", ban->address.ip_string(), ban_length(host, *ban),
                                ban->name.empty() ? "" : ": " + ban->name));
  }
  if (lines.size() == most_listed) lines.emplace_back("Older bans are in the data folder's file of bans.");
  if (lines.empty()) lines.emplace_back("Nobody is banned.");
  return lines;
}

}  // namespace gridfire
