#include "common/hub/hub_list_reader.hpp"

#include <utility>

#include "common/net/fields.hpp"

namespace gridfire {
namespace {

constexpr Duration page_timeout = 600ms;
constexpr Duration refresh_interval = 3s;

}  // namespace

HubListReader::HubListReader(const std::vector<Address>& hub, const Entropy& entropy, Send send)
    : hub_(hub), send_(std::move(send)), nonce_(random_number(entropy)) {}

void HubListReader::ask(const Address& hub, Instant now) {
  HubBuffer buffer;
  send_(hub, write_hub_packet({nonce_, HubListQuery{cookie_, position_}}, buffer));
  asked_ = now;
  due_ = now + page_timeout;
}

void HubListReader::update(Instant now) {
  if (answered_ && now - *answered_ > 3 * refresh_interval) {
    answered_.reset();
    entries_.clear();
  }
  if (now < due_) return;
  challenged_ = false;
  ask(hub_.next_to_ask(), now);
}

void HubListReader::receive(const Address& from, ByteView datagram, Instant now) {
  const std::optional<HubPacket> packet = read_hub_packet(datagram);
  if (!packet || packet->nonce != nonce_ || !hub_.contains(from)) return;
  hub_.answered_from(from);
  if (const auto* challenge = std::get_if<HubChallenge>(&packet->message)) {
    cookie_ = challenge->cookie;
    if (!std::exchange(challenged_, true)) ask(from, now);
  }
  const auto* page = std::get_if<HubListPage>(&packet->message);
  if (page == nullptr || page->first != position_) return;
  answered_ = now;
  round_trip_ = std::max(now, asked_) - asked_;
  total_ = page->total;
  position_ += static_cast<int>(page->entries.size());
  // The order may change between two pages.
  for (const HubListEntry& entry : page->entries) {
    if (std::ranges::count(coming_, entry.code, &HubListEntry::code) == 0) coming_.push_back(entry);
  }
  if (coming_.size() > entries_.size()) entries_ = coming_;
  if (!page->entries.empty() && position_ < std::min(total_, most_entries)) return ask(from, now);
  entries_ = std::exchange(coming_, {});
  position_ = 0;
  due_ = now + refresh_interval;
}

}  // namespace gridfire
