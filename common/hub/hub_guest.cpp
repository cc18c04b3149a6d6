#include "common/hub/hub_guest.hpp"

#include <utility>

#include "common/net/fields.hpp"

namespace gridfire {
namespace {

constexpr Duration eager_interval = 250ms;
constexpr Duration eager_time = 3s;
/// A relayed guest goes on trying for the direct way this often.
constexpr Duration patient_interval = 4s;
constexpr Duration silence_limit = 1500ms;
constexpr Duration answer_timeout = 5s;
/// This outlasts the time for which a hub says that it is starting.
constexpr Duration introduction_timeout = 10s;

std::string explain(const std::optional<HubMessage>& answer, const HubCode& code) {
  if (!answer) return "The hub does not answer. Check its address, that it runs, and that its UDP port is open.";
  if (std::holds_alternative<OtherHubVersion>(*answer))
    return "The hub speaks another version. Use the same release as it.";
  const auto* refused = std::get_if<HubRefused>(&*answer);
  if (refused == nullptr)
    return "There is no direct way to the server, and the hub is too busy to relay. Try again later.";
  return explain_refusal(refused->why, code);
}

}  // namespace

HubGuest::HubGuest(HubGuestSettings settings, const Entropy& entropy, Send send, Instant now)
    : settings_(std::move(settings)),
      send_(std::move(send)),
      hub_(settings_.hub),
      nonce_(random_number(entropy)),
      started_(now),
      eager_until_(now + eager_time),
      heard_(now) {}

bool HubGuest::silent(Instant now) const { return now - heard_ >= silence_limit; }

void HubGuest::send_plain(const Address& to, const HubMessage& message) const {
  HubBuffer buffer;
  send_(to, write_hub_packet({nonce_, message}, buffer));
}

void HubGuest::knock(const Address& hub) const {
  send_plain(hub, HubKnock{cookie_, settings_.code, settings_.key, settings_.ipv6});
}

void HubGuest::give_up() { failure_ = explain(last_answer_, settings_.code); }

void HubGuest::update(Instant now) {
  if (!ready_ && now - started_ >= (last_answer_ ? introduction_timeout : answer_timeout)) give_up();
  if (failure_ || (direct_ && !silent(now))) return;
  const bool eager = !ready_ || now < eager_until_ || silent(now);
  if (knocked_ && now - *knocked_ < (eager ? eager_interval : patient_interval)) return;
  knocked_ = now;
  challenged_ = false;
  knock(hub_.next_to_ask());
  for (const Address& way : ways_) send_plain(way, Probe{settings_.code});
  if (punched_from_) send_plain(*punched_from_, Probe{settings_.code});
}

bool HubGuest::receive(const Address& from, ByteView datagram, Instant now) {
  if (!is_hub_datagram(datagram)) {
    if (from == direct_.value_or(hub_.in_use())) heard_ = now;
    // The server goes on using the former way until its listener has followed the guest.
    return ready_ &&
           (hub_.contains(from) || from == direct_ || from == punched_from_ || std::ranges::count(ways_, from) > 0);
  }
  const std::optional<HubPacket> packet = read_hub_packet(datagram);
  if (!packet || packet->nonce != nonce_ || failure_) return false;
  if (hub_.contains(from)) {
    hub_.answered_from(from);
    hear_hub(packet->message, now);
  } else {
    hear_server(from, packet->message, now);
  }
  return false;
}

void HubGuest::hear_hub(const HubMessage& message, Instant now) {
  if (const auto* challenge = std::get_if<HubChallenge>(&message)) {
    cookie_ = challenge->cookie;
    if (!std::exchange(challenged_, true)) knock(hub_.in_use());
    return;
  }
  last_answer_ = message;
  if (const auto* introduction = std::get_if<HubIntroduction>(&message)) {
    if (ways_ != introduction->ways) {
      ways_ = introduction->ways;
      eager_until_ = now + eager_time;
      for (const Address& way : ways_) send_plain(way, Probe{settings_.code});
    }
    if (!introduction->relays) return;
    ready_ = true;
    // A silent direct way is left only for a relay that is there.
    if (!direct_ || !silent(now)) return;
    direct_.reset();
    eager_until_ = now + eager_time;
    return;
  }
  // One who has been introduced waits for the server, which may be registering anew.
  const auto* refused = std::get_if<HubRefused>(&message);
  if (!ready_ && (refused == nullptr || refused->why != HubRefusal::starting)) give_up();
}

void HubGuest::hear_server(const Address& from, const HubMessage& message, Instant now) {
  if (direct_ && !silent(now)) return;
  if (std::holds_alternative<Punch>(message)) {
    if (std::exchange(punched_from_, from) != from) send_plain(from, Probe{settings_.code});
  } else if (std::holds_alternative<ProbeAnswer>(message)) {
    direct_ = from;
    heard_ = now;
    ready_ = true;
  }
}

void HubGuest::send(ByteView datagram) const { send_(direct_.value_or(hub_.in_use()), datagram); }

}  // namespace gridfire
