#include <fmt/core.h>

#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

constexpr Duration time_to_join = 10s;
constexpr Duration time_to_return = 60s;

constexpr std::array<std::string_view, 10> disconnect_words{"left",        "wrong password",    "server full", "banned",
                                                            "kicked",      "shutting down",     "replaced",    "idle",
                                                            "wrong token", "broke the protocol"};

void close_connection(HostState& host, Peer peer, const Disconnect& disconnect) {
  ++host.counters.disconnects[static_cast<std::size_t>(disconnect.why)];
  host.listener.close(peer, to_bytes(disconnect), host.now);
  host.callers[peer.index] = {};
}

/// Limited, or a name would be a way round every rule of the chat.
void announce_at_door(HostState& host, const Seat& seat, std::string_view deed) {
  if (seat.mute != Mute::none || !host.comings_and_goings.take(host.now)) return;
  announce(host, fmt::format("{} {}.", seat.name.str(), deed));
}

std::optional<Disconnect> reason_to_refuse(HostState& host, Peer peer, const Join& request) {
  const Address& address = host.listener.route(peer).remote;
  if (const Ban* ban = find_ban(host, address)) return disconnect_for(host, *ban);
  if (!host.password_key) return std::nullopt;
  if (!request.password_proof) return Disconnect{DisconnectReason::wrong_password};
  if (!host.password_guesses.may_try(address, host.now)) {
    return Disconnect{DisconnectReason::wrong_password,
                      "There were too many wrong tries from your address; wait a minute."};
  }
  const HandshakeHash& hash = host.listener.connection(peer).handshake_hash();
  if (proof_is_valid(*request.password_proof, *host.password_key, hash)) return std::nullopt;
  host.password_guesses.failed(address, host.now);
  return Disconnect{DisconnectReason::wrong_password};
}

/// The seat that a token was issued for. A connection that still holds it is the player's own ghost.
Seat* reclaim_seat(HostState& host, const ReturnToken& token) {
  const auto seat = std::ranges::find_if(
      host.seats, [&](const Seat& s) { return s.occupant >= Occupant::person && s.token == token; });
  if (seat == host.seats.end()) return nullptr;
  if (seat->client) {
    close_connection(host, seat->client->peer, {DisconnectReason::replaced});
    step_away(host, *seat, false);
  }
  if (host.people < host.settings.match.player_slots) return &*seat;
  return nullptr;
}

/// Bots give way to a newcomer, then those who have left, and then those who are idle.
Seat* make_room(HostState& host) {
  const auto first = [&](auto matches) {
    const auto found = std::ranges::find_if(host.seats, matches);
    return found == host.seats.end() ? nullptr : &*found;
  };
  const auto reserved = std::ranges::count_if(host.seats, [&](const Seat& seat) {
    return seat.occupant == Occupant::away && seat.reserved && seat.kept_until > host.now;
  });
  if (host.people + reserved >= host.settings.match.player_slots) {
    const Seat* idler = first([](const Seat& s) { return s.client && s.client->idled && !s.client->admin; });
    if (idler == nullptr) return nullptr;
    dismiss(host, idler->client->peer, {DisconnectReason::idle});
  }
  Seat* seat = free_seat(host);
  if (seat == nullptr) seat = first([](const Seat& s) { return s.occupant == Occupant::bot; });
  if (seat != nullptr) vacate(host, *seat);
  return seat;
}

void bench_if_idle(HostState& host, Seat& seat) {
  Client& client = *seat.client;
  const Duration limit = host.settings.idle_limit;
  if (host.match_state.paused) client.last_active = host.now;
  if (client.idled || limit == Duration{} || host.now - client.last_active <= limit) return;
  if (!seat.spectator) {
    whisper(client, "You were idle, so you are watching. Move to play again.");
    client.benched = true;
  }
  set_spectating(host, seat, true);
  client.idled = true;
}

}  // namespace

void take_caller(HostState& host, Peer peer) {
  if (peer.index >= host.callers.size()) host.callers.resize(peer.index + 1);
  host.callers[peer.index] = {.peer = peer, .since = host.now};
  if (host.listener.connections() < host.people + spare_connections) return;
  const Caller longest = std::ranges::min(
      host.callers, {}, [](const Caller& caller) { return caller.waits() ? caller.since : Instant::max(); });
  dismiss(host, longest.peer, {DisconnectReason::full, "Too many are connecting at once."});
}

bool proves_admin(HostState& host, Peer peer, const Proof& proof) {
  const Address& address = host.listener.route(peer).remote;
  if (!host.admin_key || !host.token_guesses.may_try(address, host.now)) return false;
  if (proof_is_valid(proof, *host.admin_key, host.listener.connection(peer).handshake_hash())) return true;
  host.token_guesses.failed(address, host.now);
  return false;
}

void admit(HostState& host, Caller& caller, const Join& request) {
  const Peer peer = caller.peer;
  const bool admin = request.admin_proof && proves_admin(host, peer, *request.admin_proof);
  if (const auto refusal = admin ? std::nullopt : reason_to_refuse(host, peer, request)) {
    return dismiss(host, peer, *refusal);
  }
  Seat* seat = request.token ? reclaim_seat(host, *request.token) : nullptr;
  const bool returning = seat != nullptr && seat->kept_until > host.now;
  if (seat != nullptr && !returning) vacate(host, *seat);
  if (!returning) {
    seat = make_room(host);
    if (seat == nullptr) return dismiss(host, peer, {DisconnectReason::full});
    host.services.entropy(seat->token);
  }
  // A new name would be a way to speak.
  occupy(host, *seat, Occupant::person, (seat->mute != Mute::none ? seat->name : request.name).str());
  caller.seat = seat->id;
  seat->address = host.listener.route(peer).remote;
  if (!returning || request.spectator) seat->spectator = request.spectator;

  Client& client = *(seat->client = std::make_unique<Client>());
  client.peer = peer;
  client.connection = &host.listener.connection(peer);
  client.admin = admin;
  client.last_active = host.now;
  client.snapshot_credit = first_snapshot_credit(host, seat->id);
  if (!returning) inherit_chat_limits(host, *seat);
  ++host.counters.joins;
  host.log(
      Severity::info, "join",
      fmt::format("{} {} from {}", seat->name.str(), returning ? "returned" : "joined", seat->address.to_string()));
  tell(client, Welcome{.you = seat->id, .token = seat->token, .server_name = host.settings.name});
  offer_map(host, *seat);
  if (host.people <= small_gathering && host.people > 1) announce_at_door(host, *seat, "joined");
  balance_bots(host);
}

void dismiss(HostState& host, Peer peer, const Disconnect& disconnect) {
  const EntityId id = host.callers[peer.index].seat;
  const std::string_view why = disconnect_words[static_cast<std::size_t>(disconnect.why)];
  if (id != nobody) {
    host.log(Severity::info, "leave", fmt::format("{} was removed: {}", host.seat(id).name.str(), why));
    vacate(host, host.seat(id));
  } else if (host.refusal_lines.take(host.now)) {
    host.log(Severity::info, "refused", fmt::format("{}: {}", host.listener.route(peer).remote.to_string(), why));
  }
  close_connection(host, peer, disconnect);
}

void expel(HostState& host, Seat& seat, const Disconnect& disconnect) {
  if (seat.client) return dismiss(host, seat.client->peer, disconnect);
  vacate(host, seat);
}

void step_away(HostState& host, Seat& seat, bool meant_to) {
  ++(meant_to ? host.counters.disconnects[static_cast<std::size_t>(DisconnectReason::left)] : host.counters.timeouts);
  if (seat.in_match) host.order(Suspend{seat.id, true});
  // Coming back is as good a sign of life as moving.
  if (seat.client->benched) seat.spectator = false;
  seat.client.reset();
  seat.occupant = Occupant::away;
  seat.kept_until = host.now + time_to_return;
  seat.reserved = !meant_to;
  host.inputs[index_of(seat.id)] = {};
  --host.people;
  // Nobody is left to end a pause.
  if (host.people == 0) host.match_state.paused = false;
  const std::string_view deed = meant_to ? "left" : "lost the connection";
  host.log(Severity::info, "leave", fmt::format("{} {}", seat.name.str(), deed));
  if (host.people < small_gathering) announce_at_door(host, seat, deed);
}

void tidy_seats(HostState& host) {
  for (const Caller& caller : host.callers) {
    if (caller.waits() && host.now - caller.since > time_to_join) {
      dismiss(host, caller.peer, {DisconnectReason::misbehaved, "It never joined."});
    }
  }
  for (Seat& seat : host.seats) {
    if (seat.occupant == Occupant::away && seat.kept_until <= host.now) vacate(host, seat);
    if (seat.client && seat.client->overflowed) dismiss(host, seat.client->peer, {DisconnectReason::misbehaved});
    if (!seat.client) continue;
    seat.address = host.listener.route(seat.client->peer).remote;
    review_mute(host, seat);
    bench_if_idle(host, seat);
  }
  balance_bots(host);
}

}  // namespace gridfire
