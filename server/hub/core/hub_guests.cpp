// This file deals with the hub's guests: it finds their servers, introduces the two, and relays.

#include "server/hub/core/hub.hpp"

namespace gridfire {
namespace {

/// Every server that was registered before a restart has reported again by then.
constexpr Duration starting_time = 6s;
/// A browser may keep the first way that answers, so the relay waits this long for the direct one. Firefox repeats a
/// check after 0.7 s and then not before 1.5 s, so the wait ends in time for the former.
constexpr Duration direct_head_start = 600ms;
constexpr Duration punch_interval = 200ms;
constexpr Duration list_lifetime = 1s;

}  // namespace

std::variant<Registration*, HubRefusal> Hub::find(const HubCode& code, const std::optional<PublicKey>& key,
                                                  const Address& asker, Instant now) {
  Registration* server = registry_.with(code);
  if (server != nullptr && (server->listed || server->key == key)) return server;
  if (!guesses_.admit(asker, code, server != nullptr, now)) return HubRefusal::too_many_guesses;
  if (server != nullptr) return server;
  ++counters_.wrong_codes;
  return now - started_ < starting_time ? HubRefusal::starting : HubRefusal::unknown_code;
}

void Hub::introduce(const Route& route, std::uint64_t nonce, const HubKnock& knock, Instant now) {
  const auto found = find(knock.code, knock.key, route.remote, now);
  if (const auto* why = std::get_if<HubRefusal>(&found)) return answer(route, nonce, HubRefused{*why});
  const Registration& server = *std::get<Registration*>(found);
  const bool relays = guests_.admit(route, knock.code, now) != nullptr;
  ++(relays ? counters_.introductions : counters_.refused_guests);

  GuestComing coming{.address = route.remote};
  if (knock.ipv6 && !knock.ipv6->is_v4() && !knock.ipv6->is_private() && knock.ipv6 != route.remote)
    coming.ipv6 = knock.ipv6;
  FieldWriter(coming.nonce).number(nonce, coming.nonce.size());
  notify(server, coming);
  answer(route, nonce, HubIntroduction{server.ways_for(route.remote), relays});
}

std::variant<BrowserIntroduction, HubRefusal> Hub::look_up(const HubCode& code, const std::optional<PublicKey>& key,
                                                           const Address& asker, Instant now) {
  // One who names a key is spared the limit on guesses, so this is all that slows a search for that server's code.
  if (!asker.is_loopback() && !requests_.of(asker).take(now)) return HubRefusal::too_many_guesses;
  const auto found = find(code, key, asker, now);
  if (const auto* why = std::get_if<HubRefusal>(&found)) return *why;
  const Registration& server = *std::get<Registration*>(found);
  return BrowserIntroduction{server.key, server.report, server.ways_for(asker), checks_.ticket(code)};
}

Hub::List Hub::list(Instant now) {
  if (!list_ || now - listed_at_ >= list_lifetime) {
    list_ = std::make_shared<const std::vector<HubListEntry>>(registry_.list());
    listed_at_ = now;
  }
  return list_;
}

void Hub::send_list(const Route& route, std::uint64_t nonce, int first, Instant now) {
  const List entries = list(now);
  HubListPage page{.first = first, .total = static_cast<int>(entries->size())};
  for (int at = first; at < page.total && !page.entries.full(); ++at) page.entries.push_back((*entries)[at]);
  answer(route, nonce, page);
}

bool Hub::take_for_relay(Allowance& allowance, ByteView datagram, Instant now) {
  if (!allowance.take(now, static_cast<int>(std::max(datagram.size(), RelayGuest::least_cost)))) {
    ++counters_.limited_packets;
    return false;
  }
  ++counters_.relayed_packets;
  counters_.relayed_bytes += std::ssize(datagram);
  return true;
}

bool Hub::relay_to_guest(const Route& route, ByteView datagram, Instant now) {
  const Registration* server = registry_.at(route.remote);
  const auto relayed = server != nullptr ? server->session.unwrap(datagram) : std::nullopt;
  // A server cannot speak as the hub.
  if (!relayed || is_hub_datagram(relayed->datagram)) return false;
  RelayGuest* guest = guests_.at(relayed->guest, now);
  if (guest == nullptr || guest->code != server->code) return false;
  if (take_for_relay(guest->down, relayed->datagram, now)) send_(guest->route, relayed->datagram);
  return true;
}

bool Hub::receive_from_guest(const Route& route, ByteView datagram, Instant now) {
  if (datagram.size() > max_relayed_size) return false;
  RelayGuest* guest = guests_.at(route.remote, now);
  if (take_check(route, datagram, guest, now)) return true;
  if (guest == nullptr) return false;
  guest->heard = now;
  const Registration* server = registry_.with(guest->code);
  if (server != nullptr && take_for_relay(guest->up, datagram, now))
    send_(server->route, server->session.wrap({route.remote, datagram}, outgoing_));
  return true;
}

bool Hub::take_check(const Route& route, ByteView datagram, RelayGuest* guest, Instant now) {
  const std::optional<StunMessage> message = read_stun(datagram);
  if (!message) return false;
  if (const std::optional<HubCode> proved = checks_.proved_by(*message, route.remote, now)) {
    guest = guests_.admit(route, *proved, now);
    ++(guest != nullptr ? counters_.introductions : counters_.refused_guests);
    // A browser for whom the relay has no room may still find the direct way.
    if (requests_.of(route.remote).take(now)) ask_for_punch(*proved, route.remote);
    return true;
  }
  const std::optional<HubCode> named = checks_.named_by(*message);
  if (!named) return false;
  if (guest == nullptr || guest->code != *named) {
    StunBuffer buffer;
    const ByteView challenge = checks_.challenge(*message, route.remote, *named, now, buffer);
    if (!challenge.empty()) send_(route, challenge);
    return true;
  }
  if (now - guest->introduced >= punch_interval) {
    guest->introduced = now;
    ask_for_punch(*named, route.remote);
  }
  return now - guest->came < direct_head_start;
}

void Hub::ask_for_punch(const HubCode& code, const Address& browser) {
  if (const Registration* server = registry_.with(code)) notify(*server, GuestComing{.address = browser});
}

}  // namespace gridfire
