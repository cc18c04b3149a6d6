#include "server/host/reception.hpp"

#include <fmt/core.h>

namespace gridfire {
namespace {

constexpr Duration time_to_join = 10s;

/// Cuts an answer into messages: one for each line, or else pieces of its JSON.
std::deque<Bytes> messages_for(const CommandResult& result, bool as_json) {
  std::deque<Bytes> messages;
  if (as_json) {
    const std::string json = json_of(result);
    for (std::size_t at = 0; at < json.size(); at += decltype(AdminReply::json)::limit) {
      AdminReply part;
      part.json.assign(bytes_of(std::string_view(json).substr(at, decltype(part.json)::limit)));
      messages.push_back(to_bytes(part));
    }
  } else {
    for (const std::string& line : result.lines) messages.push_back(to_bytes(AdminReply{.text = line}));
  }
  messages.push_back(to_bytes(AdminReply{.last = true, .ok = result.ok}));
  return messages;
}

}  // namespace

void Reception::take(const PeerEvent& event, Instant now) {
  using Kind = PeerEvent::Kind;
  if (event.kind == Kind::packet) return take_packet(event, now);
  if (event.kind == Kind::connected) return open(event.peer, now);
  answers_.erase(event.peer.index);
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
  if (slot.seat == nobody) {
    queue_answer(event.peer);
  } else if (!event.payload.empty()) {
    room_.receive_inputs(room_.roster()[slot.seat], event.number, event.payload, now);
  }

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
  if (const auto* login = std::get_if<AdminLogin>(&message)) return log_in(seat, *login, now);
  if (const auto* run = std::get_if<RunCommand>(&message))
    return run_command(seat, unpack_words(run->words), true, now);
  const auto* say = std::get_if<Say>(&message);
  if (say != nullptr && say->text.str().starts_with('/'))
    return run_command(seat, split_words(say->text.str().substr(1)), false, now);
  room_.receive(seat, message, now);
}

void Reception::log_in(Seat& seat, const AdminLogin& login, Instant now) {
  if (seat.role != Role::admin && proves_admin(seat.client->peer, login.proof, now)) {
    admission_.set_role(seat, Role::admin);
    log_(Severity::info, "admin", describe(seat) + " has logged in");
  }
  seat.client->whisper(seat.role == Role::admin ? "You are an admin. /help lists the commands."
                                                : "The token is wrong, or there were too many tries.");
}

bool Reception::proves_admin(Peer peer, const Proof& proof, Instant now) {
  return credentials_.proves_admin(proof, listener_.connection(peer).handshake_hash(), listener_.origin(peer), now);
}

void Reception::admit(Slot& slot, Join request, Instant now) {
  const Peer peer = slot.peer;
  const Origin origin = listener_.origin(peer);
  Connection& connection = listener_.connection(peer);
  const HandshakeHash& handshake = connection.handshake_hash();
  if (!signs_handshake({request.identity.key, request.identity.signature}, handshake))
    return dismiss(peer, {DisconnectReason::misbehaved, "Its signature is wrong."}, now);
  if (credentials_.reveals_token(request.name.str())) request.name = {};

  const bool admin = request.admin_proof && proves_admin(peer, *request.admin_proof, now);
  Applicant arrival{peer, &connection, origin, admin ? Role::admin : Role::player, request};
  if (!admin) {
    std::optional<Disconnect> refusal = admission_.check_bans(request.identity.key, origin);
    if (!refusal) refusal = credentials_.check_password(request.password_proof, handshake, origin, now);
    if (!refusal) refusal = admission_.check_door(arrival, now);
    if (refusal) return dismiss(peer, *refusal, now);
  }
  Seat* seat = room_.join(arrival, now);
  if (seat == nullptr) return dismiss(peer, admission_.refuse_as_full(arrival, now), now);
  slot.seat = seat->id;
  admission_.note_seated(*seat);
  ++counters_.joins;
}

void Reception::answer_admin(Slot& slot, const AdminRequest& request, Instant now) {
  const Peer peer = slot.peer;
  if (!proves_admin(peer, request.proof, now)) return dismiss(peer, {DisconnectReason::wrong_token}, now);
  slot.admin_program = true;
  const auto answer = [this, peer, as_json = request.json](const CommandResult& result) {
    if (!listener_.contains(peer)) return;
    answers_[peer.index] = messages_for(result, as_json);
    queue_answer(peer);
  };
  const Issuer issuer{.place = Issuer::Place::admin_program,
                      .name = "the admin program",
                      .address = listener_.origin(peer).prefix().ip_string()};
  commands_.run(issuer, unpack_words(request.words), answer, now);
}

void Reception::queue_answer(Peer peer) {
  const auto found = answers_.find(peer.index);
  if (found == answers_.end()) return;
  std::deque<Bytes>& messages = found->second;
  while (!messages.empty() && listener_.connection(peer).queue(messages.front())) messages.pop_front();
}

void Reception::run_command(Seat& seat, std::vector<std::string> words, bool from_menu, Instant now) {
  const Peer peer = seat.client->peer;
  seat.client->last_active = now;
  const auto answer = [this, &seat, peer, from_menu](const CommandResult& result) {
    // The player may have gone meanwhile, or have removed itself.
    if (!listener_.contains(peer)) return;
    if (!from_menu) {
      for (const std::string& text : result.lines) seat.client->whisper(text);
    } else if (!seat.client->is_behind()) {
      for (const Bytes& message : messages_for(result, false)) std::ignore = seat.client->connection->queue(message);
    }
  };
  if (seat.role == Role::player && !slots_[peer.index].commands.take(now))
    return answer({.ok = false, .lines = {"That was not run: too many commands at once."}});
  commands_.run({Issuer::Place::seat, describe(seat), seat.number}, std::move(words), answer, now);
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
  answers_.erase(peer.index);
}

void Reception::close_all(const Disconnect& disconnect, Instant now) {
  for (const Slot& slot : slots_) {
    if (slot.seat != nobody) {
      room_.expel(room_.roster()[slot.seat], disconnect);
    } else if (slot.peer != Peer{}) {
      // The answer to the command stop goes out first.
      listener_.flush(slot.peer, now);
      close(slot.peer, disconnect, now);
    }
  }
}

void Reception::tidy(Instant now) {
  for (const Slot& slot : slots_) {
    if (slot.seat != nobody) admission_.note_origin(room_.roster()[slot.seat], listener_.origin(slot.peer));
    if (slot.pending() && now - slot.since > time_to_join) {
      dismiss(slot.peer, {DisconnectReason::misbehaved, "It never joined."}, now);
    }
  }
}

}  // namespace gridfire
