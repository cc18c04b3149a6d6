#include "client/session/playfield.hpp"

#include <cmath>
#include <utility>

namespace gridfire {
namespace {

/// A correction is down to a twentieth after three of these.
constexpr GameSpan error_fade = 33ms;
/// A link is lossy if it loses more than this share of its packets.
constexpr double lossy_link = 0.01;
/// The terrain is shown no further than this behind the newest snapshot, even if nothing is drawn.
constexpr Ticks longest_terrain_delay{24};

/// Subtracts each counter of `start` from that of `presses`. Counters wrap round.
Presses presses_since(Presses presses, Presses start) {
  std::array<std::uint8_t, sizeof(Presses)> starts{};
  std::size_t next = 0;
  for_each_counter(start, [&](std::uint8_t counter, int /*most*/) { starts[next++] = counter; });
  next = 0;
  for_each_counter(presses, [&](std::uint8_t& counter, int most) {
    counter = static_cast<std::uint8_t>((counter - starts[next++]) & most);
  });
  return presses;
}

}  // namespace

Playfield::Playfield(std::shared_ptr<const Map> map, const MapOffer& offer, EntityId self, LinkReport& report)
    : map_(std::move(map)),
      offer_(offer),
      self_(self),
      report_(report),
      heard_(offer.now),
      terrain_(*map_, offer_.rules),
      prediction_(offer_.rules, terrain_.grid(), views_, self),
      interpolated_(offer_.rules, terrain_.grid()) {
  event_ticks_.fill(-1);
}

void Playfield::receive(ByteView payload, Instant arrival) {
  const FindView find_view = [this](Tick tick) { return views_.at(tick); };
  const SnapshotRead read = read_snapshot(payload, heard_, find_view, offer_.rules, snapshot_);
  const bool newest = views_.newest() == nullptr || snapshot_.view.tick > heard_;
  // The server takes the edits as delivered, even if the bodies are of no use.
  if (read != SnapshotRead::malformed && terrain_.receive(snapshot_.edits)) prediction_.distrust();
  // A snapshot that is overtaken by two seconds has lost its baselines, and is of no use anyway.
  if (read == SnapshotRead::no_baseline && !newest) return;
  if (read != SnapshotRead::ok || number_of(snapshot_.view.tick) < 0) {
    ++report_.decode_errors;
    wants_keyframe_ = true;
    return;
  }

  ++report_.snapshots;
  report_.bodies_seen +=
      std::ranges::count_if(snapshot_.view.bodies, [](const Body& body) { return body.state.kind <= BodyKind::enemy; });
  views_.store(snapshot_.view);
  take_events();
  if (!newest) return;
  wants_keyframe_ = false;
  if (snapshot_.view.tick == heard_ + Ticks{1}) full_rate_until_ = heard_ + Ticks(1s);
  heard_ = snapshot_.view.tick;
  clocks_.on_snapshot(snapshot_, report_.round_trip, arrival);
  if (snapshot_.input_timing) report_.input_margin = snapshot_.input_timing->early;
  terrain_.show(heard_ - longest_terrain_delay);
  take_self();
}

void Playfield::receive(const TerrainEdits& edits) {
  if (terrain_.receive(edits.run, edits.first)) prediction_.distrust();
}

void Playfield::take_events() {
  for (const auto& [number, event] : snapshot_.events) {
    const auto mark = static_cast<std::int32_t>(number_of(event.tick) & INT32_MAX);
    // Numbers come round again, so a copy from long ago must not pass for a new event.
    if (heard_ - event.tick > max_snapshot_age || std::exchange(event_ticks_[number], mark) == mark) continue;
    if (const auto* hit = std::get_if<HitLanded>(&event.what)) {
      ++report_.hits;
      report_.kills += hit->fatal ? 1 : 0;
    }
    interpolated_.add(event);
  }
}

void Playfield::take_self() {
  const auto* avatar = std::get_if<Avatar>(&snapshot_.self);
  const Body* body = snapshot_.view.find(self_);
  if (body != nullptr) own_state_ = body->state;
  onlooker_ = avatar != nullptr ? std::nullopt : std::optional(std::get<Onlooker>(snapshot_.self));
  perk_offer_ = snapshot_.offer;
  respawn_seconds_ = onlooker_ ? onlooker_->respawn_seconds : snapshot_.respawn_seconds;
  team_ = onlooker_ ? onlooker_->team : own_state_.team;
  const TerrainTrack::Newest newest(terrain_);
  report_.correction = prediction_.confirm(heard_, avatar, own_state_.life);

  if (report_.correction) report_.shots += static_cast<std::uint8_t>(avatar->gunner.shots_fired - shots_confirmed_);
  if (avatar != nullptr) shots_confirmed_ = avatar->gunner.shots_fired;
}

/// Shifts the caller's press counters to start from the server's. The caller's have run since before this match, and
/// the server's may have run since before this connection.
Presses Playfield::on_this_map(Presses presses) {
  const Avatar* avatar = prediction_.avatar();
  if (!presses_before_) presses_before_ = presses_since(presses, avatar != nullptr ? avatar->answered : Presses{});
  return presses_since(presses, *presses_before_);
}

void Playfield::take_input(const Input& input) {
  input_ = rounded(input);
  input_.presses = on_this_map(input.presses);
  // A change of lag costs bytes, and the clocks may hover on the edge between two values.
  const GameSpan lag = std::clamp<GameSpan>(clocks_.own_time() - clocks_.drawn_time(), {}, max_lag);
  const Lag last = prediction_.last_input().lag;
  input_.lag = abs(lag - last) < GameSpan{0.2} ? last : std::chrono::round<Lag>(lag);
}

std::optional<InputPacket> Playfield::update(const Input& input, Instant now) {
  const GameSpan elapsed = now - std::exchange(updated_, now);
  if (!clocks_.running()) return std::nullopt;
  clocks_.allow_pairs(sends_pairs());
  clocks_.on_frame(now);
  times_ = {.own = std::min<GameTime>(clocks_.own_time(), heard_ + Prediction::horizon), .drawn = clocks_.drawn_time()};
  report_.interpolation_delay = std::chrono::duration_cast<Duration>(clocks_.interpolation_delay());
  prediction_.error() = prediction_.error() * std::exp(-(elapsed / error_fade));
  take_input(input);

  const Tick due = tick_before(times_.own);
  if (prediction_.tick() > due + Ticks{1}) prediction_.rewind(due);
  // A press does not wait for the next tick to come due, so it shows in this frame at any frame rate.
  const bool pressed = input_.presses != prediction_.last_input().presses;
  return predict_to(pressed && prediction_.tick() == due ? due + Ticks{1} : due);
}

std::optional<InputPacket> Playfield::update_between_frames(const Input& input, Instant now) {
  if (!clocks_.running()) return std::nullopt;
  clocks_.between_frames(now);
  take_input(input);
  return predict_to(std::min(clocks_.must_make(), heard_ + Prediction::horizon));
}

Instant Playfield::next_input_at() const {
  const Tick next = sent_ + Ticks{1};
  return clocks_.running() && next <= heard_ + Prediction::horizon ? clocks_.deadline_of(next) : Instant::max();
}

std::optional<Instant> Playfield::next_snapshot_by() const {
  return clocks_.running() ? std::optional(clocks_.next_snapshot_by()) : std::nullopt;
}

/// Inputs leave as soon as they exist. But a server that sends on only every second tick is short of time or of
/// bandwidth, so it gets them in pairs, unless the link is so lossy that they need the repeats.
bool Playfield::sends_pairs() const { return heard_ >= full_rate_until_ && report_.loss <= lossy_link; }

std::optional<InputPacket> Playfield::predict_to(Tick due) {
  if (prediction_.tick() < due) {
    const TerrainTrack::Newest newest(terrain_);
    while (prediction_.tick() < due) prediction_.step(input_);
  }
  for (const OwnShot& shot : prediction_.new_shots()) interpolated_.add(shot);
  prediction_.new_shots().clear();
  for (const OwnMoment& moment : prediction_.new_moments()) interpolated_.add(moment);
  prediction_.new_moments().clear();

  const bool can_wait = sends_pairs() && sent_ < prediction_.tick() && sent_ >= clocks_.must_send();
  if (can_wait || sent_ == prediction_.tick()) return std::nullopt;
  sent_ = prediction_.tick();
  clocks_.on_sent(sent_);
  InputPacket packet{.wants_keyframe = wants_keyframe_};
  prediction_.fill(packet);
  return packet;
}

SeenBody Playfield::predicted_body(GameTime time) {
  const Tick tick = tick_before(time);
  const double part = GameSpan(time - tick).count();
  const TerrainTrack::Newest newest(terrain_);
  const Runner from = prediction_.runner_at(tick, input_);
  const Runner to = prediction_.runner_at(tick + Ticks{1}, input_);
  SeenBody body{.id = self_,
                .state = own_state_,
                .place = blend(point_of(from.place), point_of(to.place), part) + prediction_.error(),
                .velocity = point_of(to.place - from.place) * ticks_per_second,
                .aim = input_.aim};
  // A player who lands in water is put back at once, and does not fly there.
  if (!within(to.place, from.place, tiles(1)))
    body = {self_, own_state_, Side::own, point_of(to.place), {}, input_.aim};
  const Gunner& gunner = prediction_.avatar()->gunner;
  body.state.weapon = gunner.weapon();
  body.state.form = gunner.slots[gunner.held].tier;
  const auto predict = [&flags = body.state.flags](BodyFlag flag, bool holds) {
    flags = static_cast<std::uint16_t>(holds ? flags | flag : flags & ~flag);
  };
  predict(hopping, to.airborne());
  predict(dashing, to.flung > Ticks{0});
  predict(chilled, to.chilled > Ticks{0});
  predict(stunned, to.stunned > Ticks{0});
  predict(winding_up, gunner.warmth > Ticks{0});
  if (to.airborne()) body.height = hop_height_at(hop_period - to.hop_wait + GameSpan{part - 1});
  return body;
}

void Playfield::describe_own(OwnState& own) const {
  own = {.id = self_, .team = team_, .respawn_seconds = respawn_seconds_, .offer = perk_offer_};
  if (const Avatar* avatar = prediction_.avatar()) {
    own.presence = avatar->crawling ? Presence::downed : Presence::alive;
    own.health = avatar->crawling ? 0 : own_state_.health;
    own.gunner = avatar->gunner;
    own.hop_charge = 1 - GameSpan(avatar->runner.hop_wait) / hop_period;
    own.build = avatar->build;
    own.most_health = full_health + own.build.stats[Stat::health];
    own.grip = avatar->grip;
    own.charge =
        GameSpan(own.gunner.warmth) / std::max(warm_up_time(offer_.rules.weapon(own.gunner.weapon())), Ticks{1});
    if (!own.build.ability) return;
    const Ticks wait{
        hastened(offer_.rules.ability(*own.build.ability).cooldown.count(), own.build.stats[Stat::recharge])};
    own.ability_charge = std::max(0.0, 1 - GameSpan(own.gunner.ability_wait) / std::max(wait, Ticks{1}));
  } else if (onlooker_) {
    own.presence = onlooker_->presence;
    own.watching = onlooker_->watching;
  }
}

void Playfield::draw(Frame& frame) {
  frame.cues.clear();
  frame.tick = std::min(tick_before(times_.drawn), heard_);
  describe_own(frame.own);
  if (prediction_.avatar() == nullptr) {
    interpolated_.compose(views_, {.own = times_.drawn, .drawn = times_.drawn}, nullptr, frame);
    const Point eye = point_of(place_of(onlooker_.value_or(Onlooker{}).eye));
    frame.camera = views_.place_at(frame.own.watching, times_.drawn).value_or(eye);
  } else {
    const SeenBody own = predicted_body(times_.own);
    frame.camera = own.place;
    interpolated_.compose(views_, times_, &own, frame);
  }
  // Bullets have now flown this tick, and so have met the things that they broke.
  terrain_.show(frame.tick);
  terrain_.fill(frame);
}

}  // namespace gridfire
