#include "client/session/session.hpp"

#include "client/session/loss_meter.hpp"
#include "client/session/playfield.hpp"
#include "client/session/shared_work.hpp"
#include "common/core/error.hpp"
#include "common/net/dial_failure.hpp"
#include "common/net/fields.hpp"
#include "common/net/handshake/identity.hpp"
#include "common/protocol/bundle.hpp"

namespace gridfire {

namespace {

/// Whether a line is "/login TOKEN", or a mistyped one. A token is one word of at least 16 bytes.
bool is_login(std::string_view first_word, std::string_view rest) {
  const bool like_a_token = rest.size() >= 16 && rest.find(' ') == std::string_view::npos;
  return first_word == "/login" || (like_a_token && edits_between(first_word, "/login") <= 1);
}

}  // namespace

struct Session::State {
  State(SessionSettings wishes, SessionServices means, Instant start)
      : settings(std::move(wishes)),
        services(std::move(means)),
        shared(services.shared ? services.shared : std::make_shared<SharedWork>()),
        dialer({.version = protocol_version,
                .expected_key = settings.server_key,
                .first_packet_number = settings.first_packet_number},
               services.entropy, services.send, start),
        now(start) {}

  void send(const ClientMessage& message) const {
    // The queue is full only after thousands of lines without an answer; then one more is not missed.
    if (dialer.state() == DialState::connected) std::ignore = dialer.connection().queue(to_bytes(message));
  }

  void send_inputs(const std::optional<InputPacket>& packet) {
    std::array<std::uint8_t, 128> buffer;
    if (packet) dialer.send(write_inputs(*packet, buffer), now);
  }

  Proof proof_of(const Key& key) const { return prove(key, dialer.connection().handshake_hash()); }

  [[nodiscard]] bool has_offered_map() const { return shared->map && shared->map_hash == offer.hash; }

  void end(Ending::Cause cause, std::string text) {
    if (stage == Stage::ended) return;
    dialer.close(to_bytes(Disconnect{}), now);
    stage = Stage::ended;
    ending = {.cause = cause, .text = std::move(text)};
  }

  void join() {
    stage = Stage::joining;
    server_key = dialer.server_key();
    Join request{.name = settings.name, .token = settings.token, .spectator = settings.spectator};
    const SignedHandshake proof =
        sign_handshake(dialer.connection().handshake_hash(), *server_key,
                       settings.identity ? *settings.identity : random_bytes<32>(services.entropy));
    request.identity = {proof.identity, proof.signature, settings.identity_is_exposed};
    if (!settings.password.empty()) {
      if (shared->password != settings.password || shared->server_key != *server_key) {
        shared->password = settings.password;
        shared->server_key = *server_key;
        shared->password_key = password_key(settings.password, *server_key);
      }
      request.password_proof = proof_of(shared->password_key);
    }
    if (!settings.admin_token.empty()) request.admin_proof = proof_of(token_key(settings.admin_token));
    send(request);
  }

  void follow_dialer();
  void take(const ServerMessage& message);
  void take_offer(const MapOffer& offered);
  void take_chunk(const MapChunk& chunk);
  /// Throws `Error` if it is not the map on offer.
  void unpack(ByteView bundle) const;
  void play();

  SessionSettings settings;
  SessionServices services;
  std::shared_ptr<SharedWork> shared;
  Dialer dialer;
  Instant now;

  Stage stage = Stage::connecting;
  Ending ending;
  std::optional<Digest> server_key;
  std::optional<Welcome> welcome;
  MapOffer offer;
  PacketNumber offered_in = 0;  ///< The server's packets up to this one may hold snapshots of an earlier match.
  Input last_input;
  Bytes download;
  HudState hud_state;
  LinkReport report;
  LossMeter loss_down;
  /// The last map's stays until the next is loaded, so that the frame's pointers hold.
  std::unique_ptr<Playfield> playfield;
  Frame frame;
};

void Session::State::follow_dialer() {
  using Cause = Ending::Cause;
  const DialState state = dialer.state();
  if (state == DialState::connected && stage == Stage::connecting) join();
  if (state <= DialState::connected || stage == Stage::ended) return;
  if (state == DialState::key_differs) server_key = dialer.server_key();
  const Cause cause = state == DialState::no_answer       ? Cause::no_answer
                      : state == DialState::wrong_version ? Cause::wrong_version
                      : state == DialState::key_differs   ? Cause::key_changed
                      : state == DialState::timed_out     ? Cause::timed_out
                                                          : Cause::refused;
  if (state != DialState::closed_by_server) return end(cause, explain_failure(dialer, protocol_version));
  const Disconnect disconnect = from_bytes<Disconnect>(dialer.close_reason()).value_or(Disconnect{});
  end(cause, explain(disconnect));
  ending.reason = disconnect.why;
}

void Session::State::unpack(ByteView bundle) const {
  if (hash_bundle(bundle) != offer.hash) throw Error("it is not the map that was offered");
  shared->map = std::make_shared<Map>(unpack_bundle(bundle));
  shared->map_hash = offer.hash;
}

void Session::State::play() {
  playfield = std::make_unique<Playfield>(shared->map, offer, welcome->you, report);
  frame = {.scene_number = frame.scene_number + 1};
  stage = Stage::playing;
  send(MapReply{.epoch = offer.epoch, .have = true});
}

void Session::State::take_offer(const MapOffer& offered) {
  if (!welcome || offered.size == 0 || static_cast<std::size_t>(offered.size) > max_bundle_bytes) {
    return end(Ending::Cause::bad_data, "The server offered a map that is empty or too large.");
  }
  offer = offered;
  offered_in = dialer.connection().newest_received();
  download.clear();
  if (const auto cached =
          !has_offered_map() && services.load_bundle ? services.load_bundle(offer.hash) : std::nullopt) {
    try {
      unpack(*cached);
    } catch (const Error&) {
      download.clear();  // A damaged copy is fetched again, and replaced.
    }
  }
  if (has_offered_map()) return play();
  stage = Stage::downloading;
  send(MapReply{.epoch = offer.epoch, .have = false});
}

void Session::State::take_chunk(const MapChunk& chunk) {
  if (stage != Stage::downloading) return;
  download.insert(download.end(), chunk.bytes.begin(), chunk.bytes.end());
  if (std::ssize(download) < offer.size) return;
  try {
    if (!has_offered_map()) unpack(download);
  } catch (const Error& error) {
    return end(Ending::Cause::bad_data, fmt::format("The server's map cannot be used: {}", error.what()));
  }
  if (services.store_bundle) services.store_bundle(offer.hash, download);
  download = Bytes();
  play();
}

void Session::State::take(const ServerMessage& message) {
  const bool was_paused = hud_state.match_state.paused;
  hud_state.note(message, now);
  if (was_paused != hud_state.match_state.paused && playfield) playfield->pause();
  if (const auto* greeting = std::get_if<Welcome>(&message)) welcome = *greeting;
  if (const auto* offered = std::get_if<MapOffer>(&message)) take_offer(*offered);
  if (const auto* chunk = std::get_if<MapChunk>(&message)) take_chunk(*chunk);
  if (const auto* edits = std::get_if<TerrainEdits>(&message); edits != nullptr && stage == Stage::playing) {
    playfield->receive(*edits);
  }
}

Session::Session(SessionSettings settings, SessionServices services, Instant now)
    : state_(std::make_unique<State>(std::move(settings), std::move(services), now)) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

void Session::receive(ByteView datagram, Instant now) {
  State& s = *state_;
  s.now = now;
  const std::optional<OpenedPacket> packet = s.dialer.receive(datagram, now);
  s.follow_dialer();
  if (!packet || s.stage == Stage::ended) return;

  Connection& connection = s.dialer.connection();
  while (connection.next_receipt()) {
  }
  s.report.round_trip = connection.rtt();
  s.loss_down.count(packet->number);
  s.report.loss = std::max(connection.loss(), s.loss_down.loss());
  if (s.stage == Stage::playing && packet->number > s.offered_in && !packet->payload.empty())
    s.playfield->receive(packet->payload, now);
  while (s.stage != Stage::ended) {
    const std::optional<ByteView> bytes = connection.next_message();
    if (!bytes) break;
    const std::optional<ServerMessage> message = from_bytes<ServerMessage>(*bytes);
    if (message) {
      s.take(*message);
    } else {
      ++s.report.decode_errors;
      s.end(Ending::Cause::bad_data,
            "The server sent something that makes no sense. Check that both run the same version.");
    }
  }
}

void Session::update(const Input& input, Instant now) {
  State& s = *state_;
  s.now = now;
  if (s.stage == Stage::playing) {
    s.send_inputs(s.playfield->update(input, now));
    const Input before = std::exchange(s.last_input, input);
    if (s.hud_state.match_state.paused) {
      s.playfield->pause();
      if ((input.heading && !before.heading) || input.presses != before.presses) s.send(StillHere{});
    }
  }
  s.dialer.update(now);
  s.follow_dialer();
}

void Session::update_between_frames(const Input& input, Instant now) {
  State& s = *state_;
  s.now = now;
  if (s.stage == Stage::playing) s.send_inputs(s.playfield->update_between_frames(input, now));
}

Instant Session::next_input_at() const {
  return stage() == Stage::playing ? state_->playfield->next_input_at() : Instant::max();
}

std::optional<Instant> Session::next_snapshot_by() const {
  return stage() == Stage::playing ? state_->playfield->next_snapshot_by() : std::nullopt;
}

const Frame& Session::frame() {
  State& s = *state_;
  if (s.playfield && s.playfield->views().newest() != nullptr) {
    s.frame.map = &s.playfield->map();
    s.frame.rules = &s.playfield->offer().rules;
    s.playfield->draw(s.frame);
  }
  return s.frame;
}

void Session::say(std::string_view text, bool team_only) {
  if (state_->dialer.state() != DialState::connected) return;
  const ChatText line = text;
  const std::string_view first_word = line.str().substr(0, line.str().find(' '));
  const ChatText token = line.str().substr(first_word.size());
  if (!is_login(folded(first_word), token.str())) return send(Say{line, team_only});
  send(AdminLogin{state_->proof_of(token_key(token.str()))});
}

void Session::send(const ClientMessage& message) { state_->send(message); }

void Session::leave(Instant now) {
  state_->now = now;
  state_->end(Ending::Cause::left, "You left the game.");
}

Stage Session::stage() const { return state_->stage; }
double Session::progress() const {
  return stage() == Stage::downloading ? static_cast<double>(state_->download.size()) / state_->offer.size : 0;
}
const Ending& Session::ending() const { return state_->ending; }
std::optional<Digest> Session::server_key() const { return state_->server_key; }
std::optional<ReturnToken> Session::token() const {
  return state_->welcome ? std::optional(state_->welcome->token) : std::nullopt;
}
const HudState& Session::hud_state() const { return state_->hud_state; }
const Playfield* Session::playfield() const { return stage() == Stage::playing ? state_->playfield.get() : nullptr; }

LinkReport Session::report() const {
  LinkReport report = state_->report;
  if (stage() == Stage::connecting || stage() == Stage::ended) return report;
  const Connection& connection = state_->dialer.connection();
  report.relayed = state_->services.relayed();
  report.silence = state_->now - connection.last_heard();
  report.bytes_in = static_cast<std::int64_t>(connection.traffic().bytes_received);
  report.bytes_out = static_cast<std::int64_t>(connection.traffic().bytes_sent);
  return report;
}

}  // namespace gridfire
