#include "server/room/people/chat.hpp"

#include <fmt/core.h>

#include "server/sim/squads.hpp"

namespace gridfire {
namespace {

/// Such a person may follow anyone, and so could say where they hide.
bool watches_a_royale(const World& world, const Seat& seat) {
  return world.is_closed() && world.counts() && !is_in_the_running(world, world.player(seat.id));
}

}  // namespace

Chat::Chat(const RoomSettings& settings, Roster& roster, Feed& feed, WriteLog log, RevealsSecret reveals_secret)
    : settings_(settings),
      roster_(roster),
      feed_(feed),
      log_(std::move(log)),
      reveals_secret_(std::move(reveals_secret)) {}

void Chat::say(Seat& seat, const Say& say, const World& world, Instant now) {
  Client& client = *seat.client;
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
  if (watches_a_royale(world, seat)) return send_to_onlookers(seat, line, world);
  if (say.team_only) return send_to_team(seat, line, world);
  feed_.broadcast(line);
}

void Chat::send_to_team(const Seat& seat, const ChatLine& line, const World& world) const {
  const Bytes bytes = to_bytes(line);
  for (const Seat& other : roster_) {
    if (!other.client || other.watches() != seat.watches()) continue;
    const bool same_side = seat.watches() || !opposed(line.speaker.team, world.player(other.id).team);
    if (same_side || &other == &seat) other.client->send_chat(bytes);
  }
}

void Chat::send_to_onlookers(const Seat& seat, const ChatLine& line, const World& world) const {
  const Bytes bytes = to_bytes(line);
  for (const Seat& other : roster_) {
    if (other.client && watches_a_royale(world, other)) other.client->send_chat(bytes);
  }
  seat.client->whisper("Until the match ends, only those who are out can read you.");
}

void Chat::inherit_limits(Seat& seat) const { seat.chat.restored = spent_.until(seat.origin); }

}  // namespace gridfire
