#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

constexpr std::size_t backlog_of_one_behind = 8192;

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

void send_feed(HostState& host) {
  for (const Casualty& casualty : host.world().casualties) send_kill(host, casualty);
  for (const Announcement& news : host.world().announcements) {
    if (news.what == Milestone::revived && host.people > small_gathering) continue;
    // A client words a milestone by the situation, so that goes first.
    for (const Seat& seat : host.seats) {
      if (seat.client) send_match_state(host, *seat.client);
    }
    MilestoneNotice notice{news.what, party_of(host, news.who)};
    notice.who.team = news.team;
    mention_to_all(host, notice);
  }
}

}  // namespace gridfire
