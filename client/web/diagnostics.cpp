#include "client/web/diagnostics.hpp"

#include "common/io/system.hpp"
#include "server/recording/verifier.hpp"

namespace gridfire {
namespace {

void describe_link(const LinkReport& link, JsValue& facts) {
  facts.set("round_trip_ms", milliseconds_between({}, Instant(link.round_trip)));
  facts.set("silence_ms", milliseconds_between({}, Instant(link.silence)));
  facts.set("loss", link.loss);
  facts.set("relayed", link.relayed);
  for (const auto& [name, total] : {std::pair{"snapshots", link.snapshots},
                                    {"decode_errors", link.decode_errors},
                                    {"bytes_in", link.bytes_in},
                                    {"shots", link.shots}}) {
    facts.set(name, static_cast<double>(total));
  }
}

void describe_hud(const HudState& hud, JsValue& facts) {
  facts.set("server", hud.server_name);
  facts.set("map", hud.map_name);
  facts.set("paused", hud.match_state.paused);
  const JsValue players = JsValue::array();
  for (const auto& [id, player] : hud.players) players.call<void>("push", std::string(hud.name_of(id)));
  facts.set("players", players);
  const JsValue chat = JsValue::array();
  for (const News& news : hud.news) {
    if (const auto* line = std::get_if<ChatLine>(&news.item)) chat.call<void>("push", std::string(line->text.str()));
  }
  facts.set("chat", chat);
  facts.set("waiting", hud.match_state.match.phase == Phase::waiting);
  facts.set("pings", hud.pings.size());
}

void describe_frame(const Frame& frame, JsValue& facts) {
  facts.set("id", index_of(frame.own.id));
  facts.set("alive", frame.own.presence == Presence::alive);
  facts.set("cards", frame.own.offer ? frame.own.offer->cards.size() : 0);
  facts.set("hop_charge", frame.own.hop_charge);
  facts.set("ability_charge", frame.own.ability_charge);
  facts.set("x", frame.camera.x);
  facts.set("y", frame.camera.y);
  facts.set("bodies", frame.bodies.size());
  facts.set("bullets", frame.bullets.size());
  const auto own = std::ranges::find(frame.bodies, frame.own.id, &SeenBody::id);
  if (own != frame.bodies.end()) {
    const Vec2 aim = facing_along(own->aim);
    facts.set("aim", JsValue::array(std::vector{aim.x, aim.y}));
  }
}

}  // namespace

JsValue describe_game(Game& game) {
  JsValue facts = JsValue::object();
  facts.set("screen", std::string(game.screen_name()));
  if (const Session* session = game.session()) {
    describe_link(session->report(), facts);
    describe_hud(session->hud_state(), facts);
  }
  if (game.frame() != nullptr) describe_frame(*game.frame(), facts);
  return facts;
}

JsValue verify_in_page(const JsValue& replay) {
  const Verdict verdict = verify_replay(bytes_from_js(replay));
  JsValue facts = JsValue::object();
  facts.set("verified", verdict.verified());
  facts.set("reason", verdict.reason);
  facts.set("ticks", static_cast<double>(verdict.ticks));
  facts.set("state_hash", fmt::format("{:016x}", verdict.state_hash));
  return facts;
}

FeelProbe::FeelProbe(const std::string& link)
    : invite_(Invite::parse(link)), link_(invite_, clock_), player_(Style::measure, random_number(), paths_, feel_) {}

void FeelProbe::step() {
  if (!link_.ready()) return;
  const Instant time = clock_.now();
  if (!session_) {
    session_.emplace(
        SessionSettings{.name = "Probe", .password = invite_.password, .server_key = invite_.key},
        SessionServices{.send = [this](ByteView datagram) { link_.send(datagram, {}); }, .entropy = system_entropy},
        time);
  }
  link_.receive(time, [this](ByteView datagram, Instant arrival) { player_.receive(*session_, datagram, arrival); });
  player_.play(*session_, time);
}

double FeelProbe::step_between_frames() {
  const Instant time = clock_.now();
  if (session_) session_->update_between_frames(player_.input(), time);
  return milliseconds_between(time, session_ ? session_->next_input_at() : Instant::max());
}

JsValue FeelProbe::report() const {
  JsValue facts = JsValue::object();
  if (session_) describe_link(session_->report(), facts);
  facts.set("frames_to_move", feel_.frames_to_move);
  facts.set("frames_to_shot", feel_.frames_to_shot);
  facts.set("correction_p99_tiles", feel_.correction_p99_tiles());
  facts.set("enemy_hits_confirmed_percent", feel_.enemy_hits.percent());
  facts.set("player_hits_confirmed_percent", feel_.player_hits.percent());
  facts.set("hits_drawn", static_cast<double>(feel_.enemy_hits.whole + feel_.player_hits.whole));
  facts.set("stutter_percent", feel_.stutters.percent());
  return facts;
}

}  // namespace gridfire
