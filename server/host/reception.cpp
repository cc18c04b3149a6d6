#include "server/host/reception.hpp"

#include <fmt/core.h>

namespace gridfire {
namespace {

constexpr Duration time_to_join = 10s;

}  // namespace

void Reception::take(const PeerEvent& event, Instant now) {
  using Kind = PeerEvent::Kind;
  if (event.kind == Kind::packet) return take_packet(event, now);
  if (event.kind == Kind::connected) return open(event.peer, now);
  const EntityId seat = std::exchange(slots_[event.peer.index], {}).seat;
  if (seat == nobody) return;
  const bool left = event.kind == Kind::closed;
  ++(left ? counters_.disconnects[static_cast<std::size_t>(DisconnectReason::left)] : counters_.timeouts);
  room_.step_away(room_.roster()[seat], left ? SeatState::left : SeatState::dropped, now);
}

/// If a connection takes the last spare place, the one that has been pending longest gives way.
void Reception::open(Peer peer, Instant now) {
  if (peer.index >= slots_.size()) slots_.resize(peer.index + 1);
  slots_[peer.index] = {.peer = peer, .since = now};
  if (listener_.connections() < room_.roster().people() + spare_connections) return;
  const Slot oldest =
      std::ranges::min(slots_, {}, [](const Slot& slot) { return slot.pending() ? slot.since : Instant::max(); });
  dismiss(oldest.peer, {DisconnectReason::full, "Too many are connecting at once."}, now);
}

void Reception::take_packet(const PeerEvent& event, Instant now) {
  Slot& slot = slots_[event.peer.index];
  Connection& connection = listener_.connection(event.peer);
  if (slot.seat != nobody && !event.payload.empty())
    room_.receive_inputs(room_.roster()[slot.seat], event.number, event.payload, now);

  // Any message may end the connection.
  while (listener_.contains(event.peer)) {
    const std::optional<ByteView> bytes = connection.next_message();
    if (!bytes) return;
    const std::optional<ClientMessage> message = from_bytes<ClientMessage>(*bytes);
    if (!message || slot.admin_program) {
      dismiss(event.peer, {DisconnectReason::misbehaved}, now);
    } else if (slot.pending()) {
      take_from_pending(slot, *message, now);
    } else if (slot.messages.take(now) || std::holds_alternative<MapReply>(*message)) {
      take_from_player(room_.roster()[slot.seat], *message, now);
    }
  }
}

void Reception::take_from_pending(Slot& slot, const ClientMessage& message, Instant now) {
  if (const auto* join = std::get_if<Join>(&message)) return admit(slot, *join, now);
  if (const auto* request = std::get_if<AdminRequest>(&message)) return answer_admin(slot, *request, now);
  dismiss(slot.peer, {DisconnectReason::misbehaved}, now);
}

void Reception::take_from_player(Seat& seat, const ClientMessage& message, Instant now) {
  Client& client = *seat.client;
  if (const auto* login = std::get_if<AdminLogin>(&message)) {
    if (proves_admin(client.peer, login->proof, now)) seat.role = Role::admin;
    client.send_reliably(RoleNotice{seat.role});
    return client.whisper(seat.role == Role::admin ? "You are an admin. /help lists the commands."
                                                   : "The token is wrong, or there were too many tries.");
  }
  if (const auto* run = std::get_if<RunCommand>(&message))
    return run_chat_command(seat, join_words(unpack_words(run->words)), now);
  const auto* say = std::get_if<Say>(&message);
  if (say != nullptr && say->text.str().starts_with('/')) return run_chat_command(seat, say->text.str().substr(1), now);
  room_.receive(seat, message, now);
}

bool Reception::proves_admin(Peer peer, const Proof& proof, Instant now) {
  return credentials_.proves_admin(proof, listener_.connection(peer).handshake_hash(), listener_.origin(peer), now);
}

void Reception::admit(Slot& slot, Join request, Instant now) {
  const Peer peer = slot.peer;
  const Origin origin = listener_.origin(peer);
  Connection& connection = listener_.connection(peer);
  const bool admin = request.admin_proof && proves_admin(peer, *request.admin_proof, now);
  if (!admin) {
    if (const Ban* ban = bans_.find(origin)) return dismiss(peer, bans_.disconnect_for(*ban), now);
    const auto refusal = credentials_.check_password(request.password_proof, connection.handshake_hash(), origin, now);
    if (refusal) return dismiss(peer, *refusal, now);
  }
  if (credentials_.reveals_token(request.name.str())) request.name = {};
  const Seat* seat = room_.join({peer, &connection, origin, admin ? Role::admin : Role::player, request}, now);
  if (seat == nullptr) return dismiss(peer, {DisconnectReason::full}, now);
  slot.seat = seat->id;
  ++counters_.joins;
}

void Reception::answer_admin(Slot& slot, const AdminRequest& request, Instant now) {
  const Peer peer = slot.peer;
  if (!proves_admin(peer, request.proof, now)) return dismiss(peer, {DisconnectReason::wrong_token}, now);
  slot.admin_program = true;
  const auto send_answer = [this, peer](CommandResult result) {
    if (!listener_.contains(peer)) return;
    if (result.lines.empty()) result.lines.emplace_back();
    for (const std::string& line : result.lines) {
      const AdminReply reply{.text = line, .last = &line == &result.lines.back(), .ok = result.ok};
      // Even a list of every seat is smaller than the backlog.
      std::ignore = listener_.connection(peer).queue(to_bytes(reply));
    }
  };
  commands_.run(unpack_words(request.words), send_answer, now);
}

void Reception::run_chat_command(Seat& seat, std::string_view line, Instant now) {
  Client& client = *seat.client;
  client.last_active = now;
  if (seat.role != Role::admin) return client.whisper("Commands are for admins. Type /login and the server's token.");
  const auto whisper_answer = [this, &seat, peer = client.peer](const CommandResult& result) {
    // The admin may have gone meanwhile, or have removed itself.
    if (!listener_.contains(peer)) return;
    for (const std::string& text : result.lines) seat.client->whisper(text);
  };
  commands_.run(split_words(line), whisper_answer, now);
}

void Reception::dismiss(Peer peer, const Disconnect& disconnect, Instant now) {
  if (const EntityId seat = slots_[peer.index].seat; seat != nobody)
    return room_.expel(room_.roster()[seat], disconnect);
  if (refusal_lines_.take(now)) {
    log_(Severity::info, "refused",
         fmt::format("{}: {}", listener_.origin(peer).to_string(), texts_of(disconnect.why).log));
  }
  close(peer, disconnect, now);
}

void Reception::close(Peer peer, const Disconnect& disconnect, Instant now) {
  ++counters_.disconnects[static_cast<std::size_t>(disconnect.why)];
  listener_.close(peer, to_bytes(disconnect), now);
  slots_[peer.index] = {};
}

void Reception::close_all(const Disconnect& disconnect, Instant now) {
  for (const Slot& slot : slots_) {
    if (slot.seat != nobody) {
      room_.expel(room_.roster()[slot.seat], disconnect);
    } else if (slot.peer != Peer{}) {
      close(slot.peer, disconnect, now);
    }
  }
}

void Reception::tidy(Instant now) {
  for (const Slot& slot : slots_) {
    if (slot.seat != nobody) room_.roster()[slot.seat].origin = listener_.origin(slot.peer);
    if (slot.pending() && now - slot.since > time_to_join) {
      dismiss(slot.peer, {DisconnectReason::misbehaved, "It never joined."}, now);
    }
  }
}

}  // namespace gridfire
