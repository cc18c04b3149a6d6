#include "server/room/people/chat.hpp"

#include <fmt/core.h>

namespace gridfire {

Chat::Chat(const RoomSettings& settings, Roster& roster, Feed& feed, WriteLog log, RevealsSecret reveals_secret)
    : settings_(settings),
      roster_(roster),
      feed_(feed),
      log_(std::move(log)),
      reveals_secret_(std::move(reveals_secret)) {}

void Chat::say(Seat& seat, const Say& say, const World& world, Instant now) {
  const Client& client = *seat.client;
  if (say.text.empty()) return;
  if (!settings_.chat) return client.whisper("Chat is turned off on this server.");
  if (seat.mute == Mute::by_identity) return client.whisper("An admin has muted you.");
  if (seat.mute == Mute::by_origin) {
    return client.whisper("Someone at your address is muted, and so for now are you. An admin can unmute you.");
  }
  if (!seat.chat.take(now) || !all_lines_.take(now)) {
    return client.whisper("That was not sent: too many messages at once.");
  }
  spent_.hold(seat.origin, seat.chat.restored, now);
  // This comes after the rate limits, because the refusal confirms a guess.
  if (reveals_secret_(say.text.str())) {
    return client.whisper("That was not sent, because it holds the admin token. To log in, type /login and the token.");
  }

  const ChatLine line{say.team_only ? Voice::team : Voice::everyone, party_of(roster_, world, seat.id), say.text};
  log_(Severity::info, "chat",
       fmt::format("{}{}: {}", seat.name.str(), say.team_only ? " (team)" : "", say.text.str()));
  if (say.team_only) return send_to_team(seat, line, world);
  feed_.broadcast(line);
}

void Chat::send_to_team(const Seat& seat, const ChatLine& line, const World& world) const {
  const Bytes bytes = to_bytes(line);
  for (const Seat& other : roster_) {
    if (!other.client || other.watches() != seat.watches()) continue;
    const bool same_side = seat.watches() || !opposed(line.speaker.team, world.player(other.id).team);
    if (same_side || &other == &seat) other.client->send_if_room(bytes);
  }
}

void Chat::inherit_limits(Seat& seat) const { seat.chat.restored = spent_.until(seat.origin); }

}  // namespace gridfire
