// This file sorts the hub's datagrams, and deals with its servers.

#include "server/hub/core/hub.hpp"

#include <fmt/core.h>

#include "common/core/overloaded.hpp"
#include "common/net/handshake/noise.hpp"

namespace gridfire {
namespace {

/// A server that holds a code has this long to show that it still runs.
constexpr Duration contest_time = 1500ms;
constexpr Duration contest_lifetime = 10s;
/// A page of the list costs as much as this many knocks.
constexpr int list_page_cost = 8;

}  // namespace

Hub::Hub(HubConfig config, const Entropy& entropy, SendDatagram send, Log log, Instant now)
    : config_(std::move(config)),
      send_(std::move(send)),
      log_(std::move(log)),
      started_(now),
      ephemeral_(KeyPair::generate(entropy)),
      gate_(entropy),
      guesses_(random_bytes<sizeof(Key)>(entropy)),
      requests_(random_bytes<sizeof(Key)>(entropy), {.burst = 2048, .interval = 1ms}),
      checks_(config_.secret, random_bytes<sizeof(Key)>(entropy)) {}

void Hub::receive(const Route& route, ByteView datagram, Instant now) {
  const bool sound = datagram.empty() || datagram.size() > outgoing_.size() ? false
                     : !is_hub_datagram(datagram)                           ? receive_from_guest(route, datagram, now)
                     : has_marker(datagram, HubMarker::relayed)             ? relay_to_guest(route, datagram, now)
                     : has_marker(datagram, HubMarker::sealed)              ? receive_note(route, datagram, now)
                                                                            : receive_request(route, datagram, now);
  if (!sound) ++counters_.junk_packets;
}

void Hub::update(Instant now) {
  registry_.sweep(now, [this](const Registration& server) { forget(server, "fell silent"); });
  guests_.sweep(now);
}

void Hub::answer(const Route& route, std::uint64_t nonce, const HubMessage& message) {
  send_(route, write_hub_packet({nonce, message}, outgoing_));
}

void Hub::challenge(const Route& route, std::uint64_t nonce, Instant now) {
  answer(route, nonce, HubChallenge{gate_.cookie(route, nonce, now), ephemeral_.public_key, !config_.token.empty()});
}

void Hub::notify(const Registration& server, const HubNote& note) {
  send_(server.route, server.session.seal(note, ++notes_sealed_, outgoing_));
}

bool Hub::receive_request(const Route& route, ByteView datagram, Instant now) {
  if (datagram.size() < hub_request_size) return false;
  const std::optional<HubPacket> packet = read_hub_packet(datagram);
  if (!packet) return false;
  const std::uint64_t nonce = packet->nonce;
  const auto proved = [&](const Cookie& cookie, int cost) {
    if (!gate_.accepts(cookie, route, nonce, now)) {
      challenge(route, nonce, now);
      return false;
    }
    if (route.remote.is_loopback() || requests_.of(route.remote).take(now, cost)) return true;
    ++counters_.limited_packets;
    return false;
  };
  bool sound = true;
  std::visit(Overloaded{[&](HubHello) { challenge(route, nonce, now); },
                        [&](OtherHubVersion) { answer(route, nonce, OtherHubVersion{}); },
                        [&](const HubRegistration& request) {
                          if (proved(request.cookie, 1)) sound = enrol(route, nonce, request, now);
                        },
                        [&](const HubKnock& knock) {
                          if (proved(knock.cookie, 1)) introduce(route, nonce, knock, now);
                        },
                        [&](const HubListQuery& query) {
                          if (proved(query.cookie, list_page_cost)) send_list(route, nonce, query.first, now);
                        },
                        [&](const auto&) { sound = false; }},
             packet->message);
  return sound;
}

bool Hub::enrol(const Route& route, std::uint64_t nonce, const HubRegistration& request, Instant now) {
  if (!gate_.admit(Origin(network_of(route.remote)), now)) {
    ++counters_.limited_packets;
    return true;
  }
  const auto outcome = noise_finish(hub_prologue(), noise_initiation(ephemeral_.public_key, request.cookie), ephemeral_,
                                    request.response);
  const auto enrolment = outcome ? read_fields<Enrolment>(outcome->response) : std::nullopt;
  if (!enrolment) return false;
  const auto refuse = [&](HubRefusal why) {
    ++counters_.refused_servers;
    answer(route, nonce, HubRefused{why});
    return true;
  };
  if (!config_.token.empty() && !proof_is_valid(request.token_proof, token_key(config_.token), outcome->hash))
    return refuse(HubRefusal::wrong_token);

  const PublicKey& key = outcome->responder_identity;
  const HubCode code = registry_.code_of(key, enrolment->slot);
  if (const Registration* before = registry_.at(route.remote)) {
    if (before->handshake == outcome->hash) return false;
    forget(*before, "registers anew");
  }
  if (Registration* holder = registry_.with(code)) {
    if (holder->key != key) return refuse(HubRefusal::code_in_use);
    if (holder->run != enrolment->run && !contest(*holder, route, nonce, now)) return true;
    forget(*holder, "has moved");
  }
  if (!registry_.has_room_for(route.remote)) return refuse(HubRefusal::full);

  Registration& server = registry_.add({.route = route,
                                        .code = code,
                                        .key = key,
                                        .handshake = outcome->hash,
                                        .run = enrolment->run,
                                        .session = {outcome->initiator_key, outcome->responder_key}});
  registry_.take_report(server, enrolment->report, now);
  ++counters_.registrations;
  // The code lets a reader in, so it stays out of the log.
  log_("register", fmt::format("\"{}\" has registered from {}{}", server.report.summary.name.str(),
                               route.remote.to_string(), server.listed ? ", and is listed" : ""));
  notify(server, HubWelcome{code, server.listed});
  return true;
}

bool Hub::contest(Registration& holder, const Route& route, std::uint64_t nonce, Instant now) {
  if (!holder.contested || now - *holder.contested > contest_lifetime) holder.contested = now;
  if (holder.heard > *holder.contested) {
    holder.contested.reset();
    answer(route, nonce, HubRefused{HubRefusal::code_in_use});
    return false;
  }
  if (now - *holder.contested >= contest_time) return true;
  notify(holder, ReportWanted{});
  return false;
}

bool Hub::receive_note(const Route& route, ByteView datagram, Instant now) {
  Registration* server = registry_.at(route.remote);
  const std::optional<HubNote> note = server != nullptr ? server->session.open(datagram) : std::nullopt;
  if (!note) {
    // The hub has restarted, or the server's address has changed. Either way it must prove itself again.
    if (datagram.size() < hub_request_size) return false;
    challenge(route, HubSession::number_of(datagram), now);
  } else if (std::holds_alternative<ServerLeaves>(*note)) {
    forget(*server, "has left");
  } else if (const auto* report = std::get_if<ServerReport>(&*note); report != nullptr && server->notes.take(now)) {
    registry_.take_report(*server, *report, now);
    notify(*server, HubWelcome{server->code, server->listed});
  } else {
    ++counters_.limited_packets;
  }
  return true;
}

void Hub::forget(const Registration& server, std::string_view why) {
  log_("leave", fmt::format("\"{}\" at {} {}", server.report.summary.name.str(), server.route.remote.to_string(), why));
  registry_.remove(server);
}

}  // namespace gridfire
