#include "common/core/overloaded.hpp"
#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

ServerStatus status_of(const HostState& host) {
  return {.name = host.settings.name,
          .map = host.round.map->name,
          .mode = host.round.choice.mode,
          .players = host.people,
          .bots = host.bots_seated,
          .max_players = host.settings.match.player_slots,
          .enemies = host.world().tally.enemies_alive,
          .password = host.password_key.has_value()};
}

void send_answer(HostState& host, Peer peer, CommandResult result) {
  if (!host.listener.contains(peer)) return;
  if (result.lines.empty()) result.lines.emplace_back();
  for (const std::string& line : result.lines) {
    const AdminReply reply{.text = line, .last = &line == &result.lines.back(), .ok = result.ok};
    // Even a list of every seat is smaller than the backlog.
    std::ignore = host.listener.connection(peer).queue(to_bytes(reply));
  }
  host.listener.flush(peer, host.now);
}

void answer_admin(HostState& host, Caller& caller, const AdminRequest& request) {
  const Peer peer = caller.peer;
  if (!proves_admin(host, peer, request.proof)) return dismiss(host, peer, {DisconnectReason::wrong_token});
  caller.answered = true;
  run_command(host, request.line.str(),
              [&host, peer](const CommandResult& result) { send_answer(host, peer, result); });
}

void take_from_caller(HostState& host, Caller& caller, const ClientMessage& message) {
  if (const auto* join = std::get_if<Join>(&message); join != nullptr && !caller.answered) {
    admit(host, caller, *join);
  } else if (const auto* request = std::get_if<AdminRequest>(&message); request != nullptr && !caller.answered) {
    answer_admin(host, caller, *request);
  } else {
    dismiss(host, caller.peer, {DisconnectReason::misbehaved});
  }
}

void take_from_player(HostState& host, Seat& seat, const ClientMessage& message) {
  Client& client = *seat.client;
  if (!std::holds_alternative<MapReply>(message)) {
    client.last_active = host.now;
    client.idled = false;
  }
  const Overloaded taker{[&](const MapReply& m) { take_map_reply(host, seat, m); },
                         [&](const Say& m) { take_chat(host, seat, m); },
                         [&](const SetReady& m) { client.ready = m.ready; },
                         [&](const Vote& m) { client.vote = m.choice; },
                         [&](const SetSpectating& m) {
                           if (!seat.side_changes.take(host.now))
                             return whisper(client, "Wait a few seconds before you do that again.");
                           client.benched = false;
                           set_spectating(host, seat, m.spectating);
                         },
                         [&](const AdminLogin& m) {
                           client.admin = client.admin || proves_admin(host, client.peer, m.proof);
                           whisper(client, client.admin ? "You are an admin. /help lists the commands."
                                                        : "The token is wrong, or there were too many tries.");
                         },
                         [&](const Join&) { dismiss(host, client.peer, {DisconnectReason::misbehaved}); },
                         [&](const AdminRequest&) { dismiss(host, client.peer, {DisconnectReason::misbehaved}); }};
  std::visit(taker, message);
}

void take_packet(HostState& host, const PeerEvent& event) {
  Caller& caller = host.callers[event.peer.index];
  Connection& connection = host.listener.connection(event.peer);
  if (caller.seat != nobody && !event.payload.empty()) take_inputs(host, host.seat(caller.seat), event.payload);

  // Any message may end the connection.
  while (host.listener.contains(event.peer)) {
    const std::optional<ByteView> bytes = connection.next_message();
    if (!bytes) return;
    const std::optional<ClientMessage> message = from_bytes<ClientMessage>(*bytes);
    if (!message) {
      dismiss(host, event.peer, {DisconnectReason::misbehaved});
    } else if (caller.seat == nobody) {
      take_from_caller(host, caller, *message);
    } else if (host.seat(caller.seat).client->messages.take(host.now) || std::holds_alternative<MapReply>(*message)) {
      take_from_player(host, host.seat(caller.seat), *message);
    }
  }
}

void take_event(HostState& host, const PeerEvent& event) {
  using Kind = PeerEvent::Kind;
  if (event.kind == Kind::packet) return take_packet(host, event);
  if (event.kind == Kind::connected) return take_caller(host, event.peer);
  Caller& caller = host.callers[event.peer.index];
  if (caller.seat != nobody) step_away(host, host.seat(caller.seat), event.kind == Kind::closed);
  caller = {};
}

/// In place of a step, while the match is paused or has nobody to play it.
void stand_still(HostState& host) {
  host.watcher.stood_still();
  // Their first snapshots may be of a match that has not yet had a step.
  if (host.newcomers_wait) host.round.replicator.observe(host.world());
}

}  // namespace

HostState::HostState(HostSettings wishes, HostServices means, MatchWatcher* onlooker)
    : settings(std::move(wishes)),
      services(std::move(means)),
      watcher(onlooker != nullptr ? *onlooker : no_watcher),
      listener({.key = KeyPair::from_secret(settings.secret_key),
                .version = protocol_version,
                .max_connections = settings.match.player_slots + spare_connections,
                .first_packet_number = settings.first_packet_number,
                .status = [this] { return to_bytes(status_of(*this)); }},
               services.entropy, services.send, [this](const PeerEvent& event) { take_event(*this, event); }),
      seats(std::max(settings.match.player_slots, settings.bots)),
      bots(settings.bot_skill, settings.match.seed),
      inputs(seats.size()),
      ranks(seats.size()) {
  for (std::size_t i = 0; i < seats.size(); ++i) seats[i].id = entity_at(i);
  if (!settings.admin_token.empty()) admin_key = token_key(settings.admin_token);
  if (!settings.password.empty()) {
    password_key = gridfire::password_key(settings.password, KeyPair::from_secret(settings.secret_key).public_key);
  }
}

void HostState::order(const Order& order) {
  watcher.ordered(order);
  round.match->apply(order);
}

void HostState::log(Severity severity, std::string_view event, std::string_view text) {
  if (log_lines.take(now)) services.log(severity, event, clean_text(text, 1000));
}

Host::Host(HostSettings settings, HostServices services, Instant now, MatchWatcher* watcher)
    : state_(std::make_unique<HostState>(std::move(settings), std::move(services), watcher)) {
  state_->now = now;
  start_first_round(*state_);
  balance_bots(*state_);
}

Host::~Host() = default;

void Host::receive(const Route& route, ByteView datagram, Instant now) {
  state_->now = now;
  state_->listener.receive(route, datagram, now);
}

void Host::tick(Instant now, Duration late) {
  HostState& host = *state_;
  host.now = now;
  if (++host.counters.ticks % ticks_per_second == 0) tidy_seats(host);
  finish_loading(host);
  run_held_commands(host);
  const bool audience = host.people > 0 || !host.settings.sleep_when_empty;
  const bool running = audience && !host.match_state.paused;
  if (running) {
    let_newcomers_in(host);
    run_round(host);
    step_match(host);
  } else {
    stand_still(host);
  }
  update_standings(host);
  if (running) send_feed(host);
  send_snapshots(host, late);
  send_map_chunks(host);
  host.listener.update(now);
}

bool Host::next_tick_can_wait() const {
  const HostState& host = *state_;
  if (host.people > small_gathering || host.listener.pending() > 0 || host.shedder.shedding()) return false;
  return std::ranges::none_of(host.seats, [](const Seat& seat) {
    return seat.client && (!seat.client->has_map || seat.client->snapshot_credit >= LoadShedder::full_income);
  });
}

bool Host::asleep() const {
  const HostState& host = *state_;
  return host.settings.sleep_when_empty && !host.loading && host.listener.connections() + host.listener.pending() == 0;
}

void Host::command(std::string_view line, Instant now, CommandReply reply) {
  state_->now = now;
  run_command(*state_, line, std::move(reply));
}

void Host::reload_map(Instant now) {
  state_->now = now;
  reload_round(*state_);
}

void Host::shut_down(Instant now) {
  HostState& host = *state_;
  host.now = now;
  const Bytes disconnect = to_bytes(Disconnect{DisconnectReason::shutting_down});
  for (Caller& caller : host.callers) {
    if (host.listener.contains(caller.peer)) host.listener.close(caller.peer, disconnect, now);
    if (caller.seat != nobody) vacate(host, host.seat(caller.seat));
    caller = {};
  }
}

ServerStatus Host::status() const { return status_of(*state_); }

HostCounters Host::counters() const {
  HostCounters counters = state_->counters;
  const ListenerCounters& heard = state_->listener.counters();
  const auto total = [](std::uint64_t count) { return static_cast<std::int64_t>(count); };
  counters.packets_in = total(heard.traffic.packets_received);
  counters.packets_out = total(heard.traffic.packets_sent);
  counters.bytes_in = total(heard.traffic.bytes_received);
  counters.bytes_out = total(heard.traffic.bytes_sent);
  counters.packets_refused = total(heard.junk + heard.handshakes_limited + heard.refused_busy + heard.wrong_version);
  counters.kills += state_->world().tally.kills;
  counters.objectives += state_->world().tally.objectives;
  return counters;
}

const Match& Host::match() const { return *state_->round.match; }

}  // namespace gridfire
