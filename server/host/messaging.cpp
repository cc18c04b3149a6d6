#include <fmt/core.h>

#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

constexpr std::size_t backlog_of_one_behind = 8192;

void take_command(HostState& host, Seat& seat, std::string_view line) {
  if (!seat.client->admin) return whisper(*seat.client, "Commands are for admins. Type /login and the server's token.");
  run_command(host, line, [&host, &seat, peer = seat.client->peer](const CommandResult& result) {
    // The admin may have gone meanwhile, or have removed itself.
    if (!host.listener.contains(peer)) return;
    for (const std::string& text : result.lines) whisper(*seat.client, text);
  });
}

void send_kill(HostState& host, const Casualty& casualty) {
  KillNotice notice{
      .killer = party_of(host, casualty.killer), .victim = party_of(host, casualty.victim), .weapon = casualty.weapon};
  if (casualty.enemy_kind)
    notice.killer = {nobody, host.world().rules.enemies[*casualty.enemy_kind].name.str(), Team::monsters};
  if (host.people + host.bots_seated <= small_gathering) return mention_to_all(host, notice);
  const Bytes bytes = to_bytes(notice);
  for (const EntityId id : {casualty.victim, casualty.killer == casualty.victim ? nobody : casualty.killer}) {
    if (id != nobody && host.seat(id).client) mention(*host.seat(id).client, bytes);
  }
}

}  // namespace

void tell(Client& client, const ServerMessage& message) {
  if (!client.connection->queue(to_bytes(message))) client.overflowed = true;
}

bool is_behind(const Client& client) { return client.connection->backlog() > backlog_of_one_behind; }

void mention(Client& client, ByteView message) {
  if (!is_behind(client)) std::ignore = client.connection->queue(message);
}

void mention_to_all(HostState& host, const ServerMessage& message) {
  host.watcher.told(message);
  const Bytes bytes = to_bytes(message);
  for (const Seat& seat : host.seats) {
    if (seat.client) mention(*seat.client, bytes);
  }
}

void announce(HostState& host, std::string_view text) { mention_to_all(host, ChatLine{.text = text}); }

void whisper(Client& client, std::string_view text) { mention(client, to_bytes(ChatLine{.text = text})); }

Party party_of(const HostState& host, EntityId id) {
  if (index_of(id) >= host.seats.size()) return {};
  return {.id = id, .name = host.seats[index_of(id)].name, .team = host.world().players[index_of(id)].team};
}

void take_chat(HostState& host, Seat& seat, const Say& say) {
  Client& client = *seat.client;
  const std::string& text = say.text.str();
  if (text.empty()) return;
  if (text.starts_with('/')) return take_command(host, seat, std::string_view(text).substr(1));
  if (!host.settings.chat) return whisper(client, "Chat is turned off on this server.");
  if (seat.muted) return whisper(client, "An admin has muted you.");
  if (!client.chat.take(host.now) || !host.all_chat.take(host.now)) {
    return whisper(client, "That was not sent: too many messages at once.");
  }

  const ChatLine line{say.team_only ? Voice::team : Voice::everyone, party_of(host, seat.id), say.text};
  host.log(Severity::info, "chat", fmt::format("{}{}: {}", seat.name.str(), say.team_only ? " (team)" : "", text));
  if (!say.team_only) return mention_to_all(host, line);
  const Bytes bytes = to_bytes(line);
  for (const Seat& other : host.seats) {
    if (!other.client || other.spectator != seat.spectator) continue;
    const bool same_side = seat.spectator || !opposed(line.speaker.team, host.world().players[index_of(other.id)].team);
    if (same_side || &other == &seat) mention(*other.client, bytes);
  }
}

void send_feed(HostState& host) {
  for (const Casualty& casualty : host.world().casualties) send_kill(host, casualty);
  for (const Announcement& news : host.world().announcements) {
    if (news.what == Milestone::revived && host.people > small_gathering) continue;
    // A client words a milestone by the situation, so that goes first.
    for (const Seat& seat : host.seats) {
      if (seat.client) send_situation(host, *seat.client);
    }
    MilestoneNotice notice{news.what, party_of(host, news.who)};
    notice.who.team = news.team;
    mention_to_all(host, notice);
  }
}

}  // namespace gridfire
