#include "server/replicate/event_outbox.hpp"

namespace gridfire {

void EventOutbox::add(const Event& event) {
  if (!pending_.empty() && next_number_ - pending_.front().number >= capacity) {
    std::erase_if(pending_, [&](const Pending& old) { return next_number_ - old.number >= capacity * 3 / 4; });
  }
  Pending& added = pending_.emplace_back();
  added.event = event;
  added.number = next_number_++;
}

void EventOutbox::add_personal(const Event& event) {
  const auto* hit = std::get_if<HitLanded>(&event.what);
  if (hit == nullptr || hit->fatal || has_room_for_decoration()) add(event);
}

void EventOutbox::list_due(Tick now, std::vector<NumberedEvent>& due) {
  std::erase_if(pending_, [&](const Pending& old) { return now - old.event.tick > max_snapshot_age; });
  due.clear();
  for (const Pending& item : pending_) {
    if (item.copies_owed > 0) due.push_back({static_cast<int>(item.number % event_numbers), item.event});
  }
}

void EventOutbox::sent(std::size_t count, std::int64_t packet) {
  for (auto item = pending_.begin(); count > 0; ++item) {
    if (item->copies_owed == 0) continue;
    item->packets[--item->copies_owed] = packet;
    --count;
  }
}

void EventOutbox::acknowledged(std::int64_t packet) {
  std::erase_if(pending_, [&](const Pending& item) { return item.packets[0] == packet || item.packets[1] == packet; });
}

void EventOutbox::lost(std::int64_t packet) {
  for (Pending& item : pending_) {
    std::ranges::replace(item.packets, packet, no_packet);
    if (item.packets[0] == no_packet && item.packets[1] == no_packet) item.copies_owed = std::max(item.copies_owed, 1);
  }
}

}  // namespace gridfire
