#include "server/room/feed.hpp"

#include <fmt/core.h>

namespace gridfire {

Party party_of(const Roster& roster, const World& world, EntityId id) {
  if (index_of(id) >= roster.size()) return {};
  return {.id = id, .name = roster[id].name, .team = world.player(id).team};
}

void Feed::broadcast(const ServerMessage& message) {
  watcher_.published(message);
  const Bytes bytes = to_bytes(message);
  const bool is_chat = std::holds_alternative<ChatLine>(message);
  for (const Seat& seat : roster_) {
    if (seat.client) is_chat ? seat.client->send_chat(bytes) : seat.client->send_if_room(bytes);
  }
}

void Feed::announce_person(const Seat& seat, std::string_view action, Instant now) {
  if (seat.mute == Mute::none && about_people_.take(now)) announce(fmt::format("{} {}.", seat.name.str(), action));
}

void Feed::report_trouble(std::string_view event, std::string_view summary, std::string_view cause) const {
  log_(Severity::warning, event, cause);
  for (const Seat& seat : roster_) {
    if (!seat.client) continue;
    seat.client->whisper(summary);
    if (seat.role == Role::admin) seat.client->whisper(cause);
  }
}

void Feed::report_step(const World& world) {
  for (const Casualty& casualty : world.casualties) report_kill(world, casualty);
  for (const Announcement& announcement : world.announcements) {
    if (announcement.what == Milestone::revived && (roster_.people() > small_gathering || world.is_closed())) continue;
    MilestoneNotice notice{announcement.what, party_of(roster_, world, announcement.who)};
    notice.who.team = announcement.team;
    broadcast(notice);
  }
}

void Feed::report_kill(const World& world, const Casualty& casualty) {
  KillNotice notice{.killer = party_of(roster_, world, casualty.killer),
                    .victim = party_of(roster_, world, casualty.victim),
                    .weapon = casualty.weapon};
  if (casualty.enemy_kind)
    notice.killer = {nobody, world.rules.enemies[*casualty.enemy_kind].name.str(), Team::monsters};
  if (casualty.thing != ThingId::none && (casualty.killer == nobody || casualty.killer == casualty.victim)) {
    notice.killer = {nobody, world.rules.thing(casualty.thing).name.str(), Team::monsters};
  }
  if (casualty.by_ring) notice.killer = {nobody, "the_ring", Team::monsters};
  if (roster_.people() + roster_.bots() <= small_gathering) return broadcast(notice);
  const Bytes bytes = to_bytes(notice);
  for (const EntityId id : {casualty.victim, casualty.killer == casualty.victim ? nobody : casualty.killer}) {
    if (id != nobody && roster_[id].client) roster_[id].client->send_if_room(bytes);
  }
}

}  // namespace gridfire
