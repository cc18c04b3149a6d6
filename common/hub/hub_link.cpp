#include "common/hub/hub_link.hpp"

#include "common/core/overloaded.hpp"
#include "common/net/fields.hpp"
#include "common/net/handshake/noise.hpp"

namespace gridfire {
namespace {

using State = HubStanding::State;

/// Two of these in a row may be lost before a router that forgets after 20 s does so.
constexpr Duration idle_interval = 5s;
constexpr Duration busy_interval = 2s;
constexpr Duration retry_interval = 500ms;
constexpr Duration busy_time = 30s;
/// A hub that has never answered is given up on sooner than one that may be restarting.
constexpr Duration first_patience = 4s;
constexpr Duration later_patience = 15s;
constexpr std::uint32_t next_slot_step = 1 << 16;

}  // namespace

HubLink::HubLink(HubLinkSettings settings, Entropy entropy, SendDatagram send)
    : settings_(std::move(settings)),
      entropy_(std::move(entropy)),
      send_(std::move(send)),
      dice_{random_number(entropy_)},
      enrolment_{.slot = settings_.port, .run = random_bytes<8>(entropy_)},
      number_(random_number(entropy_) >> 1),
      enrolled_at_number_(number_) {}

void HubLink::set_addresses(const std::vector<Address>& addresses, Instant now) {
  hub_ = HubAddresses(addresses);
  due_ = now;
}

/// Servers that lost a hub together must not all come back at once.
Duration HubLink::spread(Duration interval) { return interval * dice_.between(80, 100) / 100; }

ServerReport HubLink::report(Instant now) {
  ServerReport report = settings_.report();
  if (report.summary.players > 0) busy_until_ = now + busy_time;
  if (!report.listed) report.summary = {.name = report.summary.name, .protocol = report.summary.protocol};
  report.hub = hub_.in_use();
  report.round_trip_ms = static_cast<int>(round_trip_ / 1ms);
  return report;
}

void HubLink::send_plain(const Route& route, const HubPacket& packet) {
  HubBuffer buffer;
  send_(route, write_hub_packet(packet, buffer));
}

void HubLink::update(Instant now) {
  if (now < due_) return;
  const Duration waited = now - waiting_since_.value_or(now);
  waiting_since_ = now - waited;
  if (waited >= (standing_.state == State::calling ? first_patience : later_patience)) standing_ = {State::no_answer};

  // The local address is left open, so that the system can follow a change of network.
  const Route route{hub_.next_to_ask()};
  HubBuffer buffer;
  ++number_;
  send_(route,
        session_ ? session_->seal(report(now), number_, buffer) : write_hub_packet({number_, HubHello{}}, buffer));
  asked_ = now;
  due_ = now + spread(waited < first_patience || now < busy_until_ ? retry_interval : idle_interval);
}

void HubLink::receive(const Route& route, ByteView datagram, Instant now, const Deliver& deliver) {
  if (const auto packet = read_hub_packet(datagram)) return receive_plain(route, *packet, now);
  if (!session_ || !hub_.contains(route.remote)) return;
  if (has_marker(datagram, HubMarker::sealed)) {
    const std::optional<HubNote> note = session_->open(datagram);
    if (!note) return;
    hub_.answered_from(route.remote);
    receive_note(*note, now);
  } else if (const auto relayed = session_->unwrap(datagram)) {
    // The hub's own machine is not this one, which is spared the limits.
    const Address& vouched =
        relayed->guest.is_loopback() && !route.remote.is_loopback() ? route.remote : relayed->guest;
    deliver({.remote = relayed->guest, .carrier = Carrier::relay}, Origin(vouched), relayed->datagram);
  }
}

void HubLink::receive_plain(const Route& route, const HubPacket& packet, Instant now) {
  if (const auto* probe = std::get_if<Probe>(&packet.message)) {
    if (last_code_ == probe->code) send_plain(route, {packet.nonce, ProbeAnswer{}});
    return;
  }
  if (!hub_.contains(route.remote) || packet.nonce < enrolled_at_number_ || packet.nonce > number_) return;
  hub_.answered_from(route.remote);
  if (const auto* challenge = std::get_if<HubChallenge>(&packet.message)) {
    if (challenge->closed && settings_.token.empty()) return refused(State::needs_token, now);
    if (packet.nonce > enrolled_at_number_) enrol(packet.nonce, *challenge, now);
  } else if (const auto* refusal = std::get_if<HubRefused>(&packet.message)) {
    if (refusal->why == HubRefusal::wrong_token) refused(State::wrong_token, now);
    if (refusal->why == HubRefusal::full) refused(State::full, now);
    if (refusal->why != HubRefusal::code_in_use || !session_) return;
    enrolment_.slot += next_slot_step;
    session_.reset();
  } else if (std::holds_alternative<OtherHubVersion>(packet.message)) {
    refused(State::other_version, now);
  }
}

void HubLink::enrol(std::uint64_t nonce, const HubChallenge& challenge, Instant now) {
  enrolled_at_number_ = nonce;
  round_trip_ = now - asked_;
  enrolment_.report = report(now);
  HubBuffer payload;
  const auto outcome = noise_respond(hub_prologue(), noise_initiation(challenge.ephemeral, challenge.cookie),
                                     settings_.key, KeyPair::generate(entropy_), write_fields(enrolment_, payload));
  if (!outcome) return;
  session_.emplace(outcome->responder_key, outcome->initiator_key);
  HubRegistration request{.cookie = challenge.cookie};
  request.response.assign(outcome->response);
  if (challenge.closed) request.token_proof = prove(token_key(settings_.token), outcome->hash);
  send_plain({hub_.in_use()}, {nonce, request});
  asked_ = now;
  // A report that overtook the registration would be challenged, and spoil it.
  due_ = std::max(due_, now + 2 * round_trip_);
}

void HubLink::refused(State state, Instant now) {
  standing_ = {state};
  session_.reset();
  waiting_since_.reset();
  due_ = now + spread(later_patience);
}

void HubLink::receive_note(const HubNote& note, Instant now) {
  std::visit(Overloaded{[&](const HubWelcome& welcome) {
                          standing_ = {State::registered, welcome.code, welcome.listed};
                          last_code_ = welcome.code;
                          round_trip_ = now - asked_;
                          waiting_since_.reset();
                          due_ = now + spread(now < busy_until_ ? busy_interval : idle_interval);
                        },
                        [&](const GuestComing& guest) { punch(guest, now); },
                        [&](ReportWanted) { due_ = std::min(due_, now); }, [](const auto&) {}},
             note);
}

void HubLink::punch(const GuestComing& guest, Instant now) {
  busy_until_ = now + busy_time;
  due_ = std::min(due_, now + busy_interval);
  for (const std::optional<Address>& target : {std::optional(guest.address), guest.ipv6}) {
    // A hub on the internet has no business inside the server's network.
    if (!target || (target->is_private() && !hub_.in_use().is_private())) continue;
    if (punches_.take(now)) send_plain({*target}, {FieldReader(guest.nonce).number(8), Punch{}});
  }
}

void HubLink::relay(const Route& route, ByteView datagram) {
  HubBuffer buffer;
  if (session_) send_({hub_.in_use()}, session_->wrap({route.remote, datagram}, buffer));
}

void HubLink::leave() {
  HubBuffer buffer;
  if (session_) send_({hub_.in_use()}, session_->seal(ServerLeaves{}, ++number_, buffer));
  session_.reset();
  due_ = Instant::max();
}

}  // namespace gridfire
