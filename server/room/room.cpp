#include "server/room/room.hpp"

#include <fmt/core.h>

#include "common/core/overloaded.hpp"
#include "server/room/lobby/teams.hpp"
#include "server/room/map_transfer.hpp"

namespace gridfire {
namespace {

/// A campaign waits once all its people have done nothing for this long.
constexpr Duration campaign_patience = 30s;
constexpr std::string_view campaign_waits_text = "The campaign waits until someone plays it. Move, or join the match.";

}  // namespace

Room::Room(const RoomSettings& settings, const RoomServices& services, RoomTransport transport, MatchWatcher& watcher,
           Instant now, RevealsSecret reveals_secret)
    : settings_(settings),
      services_(services),
      transport_(std::move(transport)),
      watcher_(watcher),
      roster_(std::clamp(settings_.match.player_slots + settings_.staff_seats, settings_.bots, max_players)),
      live_(watcher),
      lineup_(roster_, live_, watcher, Bots(settings_.bot_skill, settings_.match.seed), settings_.bots),
      feed_(roster_, watcher, services_.log),
      chat_(settings_, roster_, feed_, services_.log, reveals_secret),
      names_(settings_, roster_, services_.log, std::move(reveals_secret),
             [this](const Seat& seat) { on_renamed(seat); }),
      seating_(settings_, roster_, lineup_, feed_, transport_, services_.log),
      evening_(roster_),
      cycle_(settings_, services_, roster_, live_, lineup_, evening_, feed_, [this] { on_match_begun(); }),
      standings_(settings_, roster_, watcher),
      lobby_(settings_, services_, roster_, door_, live_, cycle_, standings_),
      inputs_(roster_.size(), settings_.lag_compensation),
      snapshots_(roster_, live_, standings_, transport_, services_.log, settings_.snapshot_rate) {
  cycle_.start_first();
  lineup_.balance_bots(now);
}

void Room::on_match_begun() {
  paused_ = false;
  snapshots_.restart();
  lobby_.on_match_begun();
  for (const Seat& seat : roster_) {
    if (seat.client) offer_match(seat);
  }
}

void Room::on_renamed(const Seat& seat) { watcher_.published(seat.introduction()); }

void Room::offer_match(const Seat& seat) {
  Client& client = *seat.client;
  client.inputs.restart();
  client.snapshots.viewer = {.player = seat.id};
  client.snapshots.edits = {};
  client.standings.scoreboard_due = {};
  offer_map(client, live_);
  evening_.send_summary(seat);
}

Seat* Room::join(const Applicant& arrival, Instant now) {
  const Join& request = arrival.request;
  Seat* seat = request.token ? seating_.reclaim(*request.token, arrival.role, now) : nullptr;
  const bool returning = seat != nullptr;
  if (!returning) seat = seating_.make_room(arrival.role, now);
  if (seat == nullptr) return nullptr;

  const PlayerName name = returning ? seat->name : request.name;
  roster_.seat_person(*seat, name.str(), request.spectator ? SeatState::spectating : seat->returns_to,
                      std::make_unique<Client>());
  seat->origin = arrival.origin;
  seat->identity = request.identity.key;
  seat->exposed = request.identity.exposed;
  seat->role = arrival.role;
  seat->mute = arrival.mute;
  names_.greet(*seat, request.name, returning);
  Client& client = *seat->client;
  client.peer = arrival.peer;
  client.connection = arrival.connection;
  client.last_active = now;
  if (!returning) {
    services_.entropy(seat->token);
    seat->outfit.colour = static_cast<int>(seat->number % max_cosmetics);
    chat_.inherit_limits(*seat);
  }

  services_.log(
      Severity::info, "join",
      fmt::format("{} {} from {}", seat->known_as(), returning ? "returned" : "joined", seat->origin.to_string()));
  client.send_reliably(Welcome{.you = seat->id, .token = seat->token, .server_name = settings_.name});
  client.send_reliably(RoleNotice{seat->role});
  offer_match(*seat);
  if (campaign_waits_ && seat->watches()) client.whisper(campaign_waits_text);
  if (roster_.people() <= small_gathering && roster_.people() > 1) feed_.announce_person(*seat, "joined", now);
  lineup_.balance_bots(now);
  return seat;
}

void Room::step_away(Seat& seat, SeatState state, Instant now) { seating_.step_away(seat, state, now); }

void Room::receive_inputs(Seat& seat, PacketNumber packet, ByteView payload, Instant now) {
  if (!seat.has_map() || packet <= seat.client->map.loaded_in) return;
  const std::optional<Activity> activity = InputIntake::receive(*seat.client, payload, live_, now);
  if (!activity) return expel(seat, {DisconnectReason::misbehaved});
  note_activity(seat, *activity, now);
}

void Room::note_activity(Seat& seat, Activity activity, Instant now) {
  if (activity == Activity::none || (activity == Activity::aimed && seat.state == SeatState::benched)) return;
  seat.client->last_active = now;
  if (seat.state == SeatState::benched) lineup_.set_state(seat, SeatState::playing);
  if (seat.state == SeatState::playing && activity == Activity::acted) cycle_.note_play();
}

void Room::receive(Seat& seat, const ClientMessage& message, Instant now) {
  Client& client = *seat.client;
  if (!std::holds_alternative<MapReply>(message)) client.last_active = now;
  const auto take_reply = [&](const MapReply& reply) {
    const bool had_map = client.map.loaded;
    take_map_reply(client, reply, live_.epoch());
    if (client.map.loaded && !had_map) lineup_.expect_newcomer();
  };
  const auto change_side = [&](const SetSpectating& wish) {
    if (!seat.side_changes.take(now)) return client.whisper("Wait a few seconds before you do that again.");
    lineup_.set_state(seat, wish.spectating ? SeatState::spectating : SeatState::playing);
  };
  const auto change_profile = [&](const SetProfile& profile) {
    lineup_.dress(seat, profile.outfit);
    if (!profile.name.empty()) names_.choose(seat, profile.name, now);
  };
  const auto refuse = [&] { expel(seat, {DisconnectReason::misbehaved}); };
  std::visit(Overloaded{take_reply, change_side, [&](const Say& say) { chat_.say(seat, say, live_.world(), now); },
                        [&](const SetReady& wish) { client.ready = wish.ready; },
                        [&](const Vote& vote) { client.vote = vote.choice; },
                        [&](const StillHere&) { note_activity(seat, Activity::acted, now); }, change_profile,
                        [&](const ChooseTeam& wish) { choose_team(seat, wish.team, live_, now); },
                        [&](const WatchLobby& asked) { lobby_.watch(seat, asked); },
                        [&](const WantPreview& wish) { lobby_.send_preview(seat, wish); },
                        [&](const SendPing& ping) { send_ping(roster_, live_.world(), seat, ping.spot, now); },
                        [&](const SendEmote& wish) { send_emote(roster_, live_.world(), seat, wish.emote, now); },
                        [&](const TakeCard& wish) { lineup_.take_card(seat, wish); },
                        [&](const ChooseAbility& wish) { lineup_.choose_ability(seat, wish.ability); },
                        // These are for the host.
                        [&](const Join&) { refuse(); }, [&](const AdminRequest&) { refuse(); },
                        [&](const AdminLogin&) { refuse(); }, [&](const RunCommand&) { refuse(); }},
             message);
}

void Room::start_now() {
  cycle_.start();
  // The start clears the field, which nobody can be shown before the next step.
  paused_ = false;
}

void Room::place(Seat& seat, Team team) { place_on_team(seat, team, live_); }

void Room::shuffle_teams() { gridfire::shuffle_teams(roster_, live_, scramble(live_.world().settings.seed + ticks_)); }

void Room::reconfigure(const RoomSettings& settings, Instant now) {
  const bool new_rotation = settings.rotation != settings_.rotation && !settings.rotation.empty();
  settings_ = settings;
  lineup_.set_wanted_players(settings.bots);
  lineup_.balance_bots(now);
  if (new_rotation) cycle_.take_rotation();
}

void Room::tidy(Instant now) {
  for (const Seat& seat : roster_) {
    if (!seat.client) continue;
    if (!seat.client->map.offered && !seat.client->owes_map_reply) offer_match(seat);
    // Nobody is idle who only waits for others.
    const bool held = live_.phase() == Phase::waiting && settings_.hold_start;
    const bool out = live_.world().is_closed() && live_.world().counts() && !live_.world().player(seat.id).has_body();
    const bool waits =
        seat.state == SeatState::playing && (held || out || (live_.phase() != Phase::playing && seat.client->ready));
    if (paused_ || waits) seat.client->last_active = now;
  }
  seating_.tidy(now);
  lineup_.balance_bots(now);
}

Room::Attendance Room::attendance(Instant now) const {
  const bool needs_people = live_.mode() == ModeKind::campaign && live_.phase() == Phase::playing;
  if (!needs_people || settings_.exhibition) return Attendance::playing;
  Attendance best = Attendance::none;
  for (const Seat& seat : roster_) {
    if (seat.state != SeatState::playing) continue;
    if (!seat.has_map()) {
      best = Attendance::loading;
    } else if (now - seat.client->last_active <= campaign_patience) {
      return Attendance::playing;
    }
  }
  return best;
}

void Room::step() {
  lineup_.admit_newcomers();
  cycle_.update();
  const std::span<Input> inputs = inputs_.gather(roster_, live_.world());
  lineup_.steer_bots(inputs);
  live_.step(inputs);
  snapshots_.observe_step();
  evening_.observe_step(live_.world());
  send_parties(roster_, live_.world());
}

void Room::tick(Instant now, Duration late) {
  if (++ticks_ % ticks_per_second == 0) tidy(now);
  cycle_.poll();
  const Attendance attended = attendance(now);
  const bool waited = std::exchange(campaign_waits_, attended == Attendance::none);
  if (campaign_waits_ && !waited && roster_.people() > 0) feed_.announce(campaign_waits_text);

  const bool audience = roster_.people() > 0 || !settings_.sleep_when_empty;
  const bool running = audience && !paused_ && attended == Attendance::playing;
  if (running) {
    step();
  } else {
    watcher_.stood_still();
    if (lineup_.newcomers_wait()) snapshots_.observe_standstill();
  }
  standings_.update(live_.world(), cycle_.intermission(), paused_ || campaign_waits_);
  if (running) {
    // A client words a milestone by the match state, so that goes first.
    if (!live_.world().announcements.empty()) standings_.broadcast_match_state();
    feed_.report_step(live_.world());
  }
  lobby_.update(ticks_);
  snapshots_.send(now, late, !running);
  send_map_chunks(roster_, live_, transport_, ticks_);
}

}  // namespace gridfire
