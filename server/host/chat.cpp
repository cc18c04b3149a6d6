// What players say, and who may say it.

#include <fmt/core.h>

#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

/// For how long after a muted player was last here its address may bring it back under another name.
constexpr Duration mute_outlasts_player = 1h;

void take_command(HostState& host, Seat& seat, std::string_view line) {
  if (!seat.client->admin) return whisper(*seat.client, "Commands are for admins. Type /login and the server's token.");
  run_command(host, line, [&host, &seat, peer = seat.client->peer](const CommandResult& result) {
    // The admin may have gone meanwhile, or have removed itself.
    if (!host.listener.contains(peer)) return;
    for (const std::string& text : result.lines) whisper(*seat.client, text);
  });
}

void tell_team(const HostState& host, const Seat& seat, const ChatLine& line) {
  const Bytes bytes = to_bytes(line);
  for (const Seat& other : host.seats) {
    if (!other.client || other.spectator != seat.spectator) continue;
    const bool same_side = seat.spectator || !opposed(line.speaker.team, host.world().player(other.id).team);
    if (same_side || &other == &seat) mention(*other.client, bytes);
  }
}

}  // namespace

void take_chat(HostState& host, Seat& seat, const Say& say) {
  Client& client = *seat.client;
  const std::string_view text = say.text.str();
  if (text.empty()) return;
  if (text.starts_with('/')) return take_command(host, seat, std::string_view(text).substr(1));
  if (!host.settings.chat) return whisper(client, "Chat is turned off on this server.");
  if (seat.mute == Mute::by_name) return whisper(client, "An admin has muted you.");
  if (seat.mute == Mute::by_address) {
    return whisper(client, "Someone at your address is muted, and so for now are you. An admin can unmute you.");
  }
  if (!seat.chat.take(host.now) || !host.all_chat.take(host.now)) {
    return whisper(client, "That was not sent: too many messages at once.");
  }
  host.chat_spent.hold(seat.address, seat.chat.restored, host.now);

  const ChatLine line{say.team_only ? Voice::team : Voice::everyone, party_of(host, seat.id), say.text};
  host.log(Severity::info, "chat", fmt::format("{}{}: {}", seat.name.str(), say.team_only ? " (team)" : "", text));
  if (say.team_only) return tell_team(host, seat, line);
  mention_to_all(host, line);
}

void inherit_chat_limits(HostState& host, Seat& seat) {
  seat.chat.restored = host.chat_spent.until(seat.address);
  if (!seat.client->admin && host.now < host.muted_addresses.until(seat.address)) seat.mute = Mute::by_address;
}

void review_mute(HostState& host, Seat& seat) {
  if (seat.mute == Mute::by_name) host.muted_addresses.hold(seat.address, host.now + mute_outlasts_player, host.now);
  if (seat.mute == Mute::by_address && host.muted_addresses.until(seat.address) <= host.now) seat.mute = Mute::none;
}

std::vector<std::string> mute(HostState& host, std::string_view name) {
  Seat& seat = person_named(host, name);
  seat.mute = Mute::by_name;
  review_mute(host, seat);
  return {fmt::format("{} is muted, and so is anyone new from {}.", seat.name.str(), seat.address.ip_string())};
}

std::vector<std::string> unmute(HostState& host, std::string_view name) {
  Seat& seat = person_named(host, name);
  seat.mute = Mute::none;
  host.muted_addresses.forget(seat.address);
  // The address stays muted if someone else there still is.
  for (Seat& other : host.seats) {
    if (other.mute == Mute::by_name) review_mute(host, other);
  }
  return {fmt::format("{} may chat.", seat.name.str())};
}

}  // namespace gridfire
