#include "server/host/ban_commands.hpp"

#include <fmt/format.h>

namespace gridfire {
namespace {

Stored reply_when_stored(std::vector<std::string> lines, CommandReply reply) {
  return [lines = std::move(lines), reply = std::move(reply)](const std::optional<std::string>& error) {
    CommandResult result{.lines = lines};
    if (error)
      result.lines.push_back(
          fmt::format("Warning: this holds, but is not stored yet, and is lost if the server stops first. {}", *error));
    reply(result);
  };
}

bool is_at(const Seat& seat, const Ban& ban) { return seat.is_person() && seat.origin == Origin(ban.address); }

}  // namespace

std::vector<std::string> enforce_ban(Room& room, const BanList& bans, const Ban& ban) {
  std::vector<std::string> removed;
  for (Seat& seat : room.roster()) {
    if (!is_at(seat, ban)) continue;
    const bool meant = ban.name.empty() ? seat.role != Role::admin : seat.name_key == folded(ban.name);
    if (!meant) continue;
    removed.push_back(describe(seat));
    room.expel(seat, bans.disconnect_for(ban));
  }
  return removed;
}

void add_ban(Room& room, BanList& bans, const HostServices& services, CommandWords words, const CommandReply& reply) {
  auto [person, asked] = read_ban(room.roster(), words, bans.now());
  const Ban ban = bans.add(asked);
  const std::string address = ban.address.ip_string();
  const std::string who = person != nullptr ? fmt::format("{} at {}", describe(*person), address) : address;
  const std::int64_t asked_until = std::exchange(asked.until, ban.until);

  std::vector<std::string> lines;
  const bool whole_address = person == nullptr;
  const std::vector<std::string> removed = enforce_ban(room, bans, asked);
  if (whole_address && !removed.empty()) lines.push_back(fmt::format("Removed {}.", fmt::join(removed, ", ")));
  const auto others = std::ranges::count_if(room.roster(), [&](const Seat& s) { return s.client && is_at(s, ban); });
  if (others > 0) {
    lines.push_back(fmt::format("Warning: {} more {} this address. They play on, but cannot join again.", others,
                                others == 1 ? "player shares" : "players share"));
  }
  services.store_ban(ban, [&bans, ban, address, who, asked_until, lines, reply](const auto& error) {
    // Storing the ban may have brought a longer one to light, which another server made while this one slept.
    const Ban* known = bans.find(Origin(ban.address));
    const Ban& standing = known != nullptr ? *known : ban;
    std::vector<std::string> all{fmt::format("Banned {} {}.", who, bans.length_of(standing))};
    if (standing.until != asked_until) {
      all.push_back(fmt::format("A longer ban was on {0}, and it stands. To shorten it, first unban {0}.", address));
    }
    all.insert(all.end(), lines.begin(), lines.end());
    reply_when_stored(std::move(all), reply)(error);
  });
}

void lift_ban(BanList& bans, const HostServices& services, CommandWords words, const CommandReply& reply) {
  const Ban ban = read_banned(bans, words);
  bans.lift(Origin(ban.address));
  const std::string line =
      fmt::format("Lifted the ban on {}{}.", ban.name.empty() ? "" : ban.name + " at ", ban.address.ip_string());
  services.lift_ban(ban.address, reply_when_stored({line}, reply));
}

std::vector<std::string> list_bans(const BanList& bans) {
  constexpr std::size_t most_listed = 2000;
  const std::vector<Ban> all = bans.in_force();
  std::vector<std::string> lines;
  for (const Ban& ban : std::span(all).first(std::min(all.size(), most_listed))) {
    lines.push_back(fmt::format("{} {}{}{}", ban.address.ip_string(), bans.length_of(ban),
                                ban.name.empty() ? "" : ": " + ban.name,
                                ban.reason.empty() ? "" : " (" + ban.reason + ")"));
  }
  if (all.size() > most_listed) lines.push_back(fmt::format("{} older bans are not listed.", all.size() - most_listed));
  if (lines.empty()) lines.emplace_back("Nobody is banned.");
  return lines;
}

}  // namespace gridfire
