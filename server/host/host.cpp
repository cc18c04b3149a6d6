#include "server/host/host.hpp"

#include "server/host/reception.hpp"
#include "server/host/result_keeper.hpp"

namespace gridfire {

/// Owns the host's parts, and connects them.
class Host::Impl {
 public:
  Impl(HostSettings given, HostServices outside, Instant start, MatchWatcher* watcher)
      : now(start),
        settings(std::move(given)),
        services(with_limited_log(std::move(outside))),
        key(KeyPair::from_secret(settings.secret_key)),
        credentials(settings.password, settings.admin_token, key.public_key),
        listener({.key = key,
                  .version = protocol_version,
                  .max_connections = settings.match.player_slots + spare_connections,
                  .max_connections_per_origin = settings.match.player_slots + spare_connections_per_origin,
                  .crowd_per_origin = settings.match.player_slots,
                  .first_packet_number = settings.first_packet_number,
                  .status = [this] { return to_bytes(status()); }},
                 services.entropy, services.send, [this](const PeerEvent& event) { reception.take(event, now); }),
        room(settings, services, transport(), watcher != nullptr ? *watcher : no_watcher, now, reveals_token()),
        admission(settings, std::exchange(settings.access, {}), room, services),
        votes(room, admission, services.log),
        reconfigurer(settings, room, credentials, services),
        results(room, services),
        commands({room, admission, votes, reconfigurer, services}, reveals_token()),
        reception({listener, room, credentials, admission, commands}, services.log) {}

  [[nodiscard]] ServerStatus status() const {
    return {.name = room.settings().name,
            .map = room.live().map()->name,
            .mode = room.live().mode(),
            .players = room.roster().people(),
            .bots = room.roster().bots(),
            .max_players = room.settings().match.player_slots,
            .enemies = room.live().world().tally.enemies_alive,
            .password = credentials.needs_password()};
  }

  Instant now;
  HostSettings settings;
  Allowance log_lines{.burst = 5000, .interval = 20ms};
  HostServices services;
  MatchWatcher no_watcher;
  KeyPair key;
  Credentials credentials;
  Listener listener;
  Room room;
  Admission admission;
  Votes votes;
  Reconfigurer reconfigurer;
  ResultKeeper results;
  CommandRunner commands;
  Reception reception;

 private:
  HostServices with_limited_log(HostServices outside) {
    outside.log = [this, write = outside.log](Severity severity, std::string_view event, std::string_view text) {
      if (log_lines.take(now)) write(severity, event, clean_text(text, max_log_text_bytes));
    };
    return outside;
  }

  RoomTransport transport() {
    return {.send = [this](Peer peer, ByteView payload) { return listener.send(peer, payload, now); },
            .flush = [this](Peer peer) { listener.flush(peer, now); },
            .close = [this](Peer peer, const Disconnect& disconnect) { reception.close(peer, disconnect, now); },
            .departs = [this](const Seat& seat) { results.note_departure(seat); }};
  }

  RevealsSecret reveals_token() {
    return [this](std::string_view text) { return credentials.reveals_token(text); };
  }
};

Host::Host(const HostSettings& settings, HostServices services, Instant now, MatchWatcher* watcher)
    : impl_(std::make_unique<Impl>(settings, std::move(services), now, watcher)) {}

Host::~Host() = default;

void Host::receive(const Route& route, const Origin& origin, ByteView datagram, Instant now) {
  impl_->now = now;
  impl_->listener.receive(route, origin, datagram, now);
}

void Host::tick(Instant now, Duration late) {
  impl_->now = now;
  impl_->room.tick(now, late);
  impl_->results.update();
  if (impl_->room.ticks() % ticks_per_second == 0) {
    impl_->reception.tidy(now);
    impl_->admission.tidy();
  }
  impl_->commands.run_waiting(now);
  impl_->listener.update(now);
}

bool Host::asleep() const {
  const Impl& host = *impl_;
  return host.room.settings().sleep_when_empty && !host.room.cycle().loading() && !host.reconfigurer.busy() &&
         host.listener.connections() + host.listener.pending() == 0;
}

bool Host::next_tick_can_wait() const {
  return impl_->listener.pending() == 0 && impl_->room.snapshots().next_tick_is_quiet();
}

void Host::command(std::string_view line, Instant now, CommandReply reply, std::string_view issuer) {
  impl_->now = now;
  impl_->commands.run({.name = std::string(issuer)}, split_words(line), std::move(reply), now);
}

void Host::set_paused(bool paused) { impl_->room.set_paused(paused); }

void Host::set_access(StoredAccess access) { impl_->admission.replace(std::move(access)); }

void Host::reload_map(Instant now) {
  impl_->now = now;
  impl_->room.cycle().reload();
}

void Host::shut_down(Instant now) {
  impl_->now = now;
  impl_->reception.close_all({DisconnectReason::shutting_down}, now);
}

ServerStatus Host::status() const { return impl_->status(); }

HostCounters Host::counters() const {
  HostCounters counters = impl_->reception.counters();
  const ListenerCounters& heard = impl_->listener.counters();
  const auto total = [](std::uint64_t count) { return static_cast<std::int64_t>(count); };
  counters.packets_in = total(heard.traffic.packets_received);
  counters.packets_out = total(heard.traffic.packets_sent);
  counters.bytes_in = total(heard.traffic.bytes_received);
  counters.bytes_out = total(heard.traffic.bytes_sent);
  counters.packets_refused = total(heard.junk + heard.handshakes_limited + heard.refused_busy + heard.wrong_version);

  const Room& room = impl_->room;
  const MatchTotals matches = room.cycle().totals();
  counters.ticks = room.ticks();
  counters.packets_lost = room.snapshots().counters().lost;
  counters.snapshots = room.snapshots().counters().sent;
  counters.snapshots_shed = room.snapshots().counters().shed;
  counters.inputs_missed = room.inputs().missed();
  counters.matches_finished = matches.finished;
  counters.kills = matches.kills;
  counters.objectives = matches.objectives;
  return counters;
}

const Match& Host::match() const { return impl_->room.live().match(); }

}  // namespace gridfire
