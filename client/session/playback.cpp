#include "client/session/playback.hpp"

#include <algorithm>
#include <utility>

#include "client/session/interpolated_view.hpp"
#include "common/core/error.hpp"
#include "common/core/overloaded.hpp"
#include "common/protocol/bundle.hpp"
#include "common/replay/replay_file.hpp"
#include "common/replay/tracks.hpp"

namespace gridfire {
namespace {

/// Enough to have the snapshot after the one that is drawn.
constexpr Ticks read_ahead{3};
/// A seek starts this much early, to find the bullets that are in the air.
constexpr Ticks run_up{60};
/// A player who has been without a body for longer than any respawn has left.
constexpr Ticks longest_absence = 6s;
constexpr Duration longest_frame = 100ms;

bool is_within(Spot spot, Spot eye, int margin) {
  const Spot reach = spot_of(half_view + Vec{tiles(margin), tiles(margin)});
  return std::abs(spot.x - eye.x) <= reach.x && std::abs(spot.y - eye.y) <= reach.y;
}

/// The recording holds the whole world. Like a player, the viewer is given only what is near.
bool matters_at(const Event& event, Spot eye) {
  return std::visit(
      Overloaded{[&](const ShotFired& m) { return is_within(m.shot.origin, eye, 18); },
                 [&](const BodyDied& m) { return is_within(m.body.spot, eye, 4); },
                 [&](const Blast& m) { return is_within(m.spot, eye, 4); }, [](const auto&) { return false; }},
      event.what);
}

/// An unbroken run through part of one match. A seek starts another.
struct Showing {
  Showing(const ReplayIndex::Opening& opening, const Map& map)
      : offer(opening.read_offer()), origin(offer.now - opening.start), interpolated(offer.rules, map.grid) {}

  MapOffer offer;
  Tick origin;  ///< The tick that the start of the file would be in this match.
  InterpolatedView interpolated;
  ViewBuffer views;
  SnapshotTrack track;
  Snapshot snapshot;
  std::size_t chapter = 0;
  ByteView unread;  ///< Of that chapter.
  Ticks read_to{};
  bool met_followed = false;
};

}  // namespace

struct Playback::State {
  Bytes file;
  ReplayIndex index;
  Instant updated;
  GameSpan position{};
  double speed = 1;
  bool paused = false;

  ByteView bundle;
  Map map;
  std::unique_ptr<Showing> showing;
  HudState hud_state;
  Frame frame;

  EntityId followed = nobody;
  bool viewer_chose = false;
  Body last_seen;  ///< The followed player's body.
  Ticks last_seen_at{};

  [[nodiscard]] std::size_t chapter_at(GameSpan time) const {
    const auto after =
        std::ranges::upper_bound(index.chapters, std::chrono::floor<Ticks>(time), {}, &ReplayIndex::Chapter::start);
    return after - index.chapters.begin() - 1;
  }

  /// Throws `Error`, with nothing changed, if the match's map is broken.
  void start_showing() {
    const ReplayIndex::Opening& opening = index.openings[index.chapters[chapter_at(position)].opening];
    if (opening.bundle.data() != bundle.data()) {
      map = unpack_bundle(opening.bundle);
      bundle = opening.bundle;
      last_seen.spot = spot_of({tiles(map.grid.width(), 2), tiles(map.grid.height(), 2)});
    }
    showing = std::make_unique<Showing>(opening, map);
    showing->chapter = chapter_at(std::max<GameSpan>(position - run_up, opening.start));
    showing->unread = index.chapters[showing->chapter].records;
    showing->read_to = last_seen_at = index.chapters[showing->chapter].start;

    hud_state = {.server_name = "Replay",
                 .map_name = std::string(showing->offer.name.str()),
                 .news_count = hud_state.news_count};
    frame.map = &map;
    frame.rules = &showing->offer.rules;
    ++frame.scene_number;
    read();
    compose();
  }

  /// A match whose map is broken ends the replay.
  void jump() {
    try {
      start_showing();
    } catch (const Error&) {
      const Ticks end = index.openings[index.chapters[chapter_at(position)].opening].start;
      std::erase_if(index.chapters, [&](const ReplayIndex::Chapter& chapter) { return chapter.start >= end; });
      position = index.length = end;
      if (index.chapters.empty()) throw;
      jump();
    }
  }

  void read() {
    Showing& show = *showing;
    while (show.read_to <= position + read_ahead) {
      if (const auto record = take_record(show.unread)) {
        take(*record);
        continue;
      }
      const std::size_t next = show.chapter + 1;
      if (next >= index.chapters.size() || index.chapters[next].opening != index.chapters[show.chapter].opening) return;
      show.chapter = next;
      show.unread = index.chapters[next].records;
    }
  }

  void take(const Record& record) {
    Showing& show = *showing;
    if (record.kind == RecordKind::step) {
      ++show.read_to;
    } else if (record.kind == RecordKind::message) {
      if (const auto message = from_bytes<ServerMessage>(record.bytes)) hud_state.note(*message, updated);
    } else if (record.kind == RecordKind::snapshot &&
               show.track.read(record.bytes, show.origin + show.read_to, show.offer.rules, show.snapshot)) {
      find_followed(show.snapshot.view);
      std::erase_if(show.snapshot.view.bodies,
                    [&](const Body& body) { return !is_within(body.spot, last_seen.spot, 8); });
      show.views.store(show.snapshot.view);
      for (const NumberedEvent& numbered : show.snapshot.events) {
        if (matters_at(numbered.event, last_seen.spot)) show.interpolated.add(numbered.event);
      }
    }
  }

  [[nodiscard]] bool is_person(EntityId id) const {
    const auto found = hud_state.players.find(id);
    return found != hud_state.players.end() && !found->second.bot;
  }

  /// Until the viewer chooses, a person is followed rather than a bot.
  void find_followed(const View& view) {
    if (view.find(followed) == nullptr && showing->read_to - last_seen_at > longest_absence) {
      followed = nobody;
      viewer_chose = false;
    }
    for (const Body& body : view.bodies) {
      if (body.state.kind != BodyKind::player || viewer_chose || is_person(followed)) break;
      if (followed == nobody || is_person(body.id)) followed = body.id;
    }
    if (const Body* body = view.find(followed)) {
      showing->met_followed = true;
      last_seen = *body;
      last_seen_at = showing->read_to;
    }
  }

  void compose() {
    const GameTime time = showing->origin + position;
    frame.cues.clear();
    frame.tick = tick_before(time);
    frame.own = {.team = last_seen.state.team, .watching = followed};
    frame.camera = showing->views.place_at(followed, time).value_or(point_of(place_of(last_seen.spot)));
    if (showing->views.newest() != nullptr) {
      showing->interpolated.compose(showing->views, {.own = time, .drawn = time}, nullptr, frame);
    } else {
      frame.bodies.clear();
      frame.bullets.clear();
    }
  }
};

Playback::Playback(Bytes file, Instant now) : state_(std::make_unique<State>()) {
  state_->file = std::move(file);
  state_->index = index_replay(state_->file);
  if (state_->index.chapters.empty()) {
    throw Error("This replay holds nothing to watch: {}.", state_->index.end == ReplayIndex::End::whole
                                                               ? "nobody played"
                                                               : "it is cut short or damaged at its start");
  }
  state_->updated = now;
  state_->jump();
}

Playback::Playback(Playback&&) noexcept = default;
Playback& Playback::operator=(Playback&&) noexcept = default;
Playback::~Playback() = default;

void Playback::update(Instant now) {
  State& state = *state_;
  const Duration elapsed = std::clamp(now - std::exchange(state.updated, now), Duration::zero(), longest_frame);
  if (state.paused) return;
  state.position = std::min<GameSpan>(state.position + GameSpan(elapsed) * state.speed, state.index.length);
  const auto& chapters = state.index.chapters;
  if (chapters[state.chapter_at(state.position)].opening != chapters[state.showing->chapter].opening)
    return state.jump();
  state.read();
}

const Frame& Playback::frame() {
  state_->compose();
  return state_->frame;
}

const HudState& Playback::hud_state() const { return state_->hud_state; }

Duration Playback::length() const { return std::chrono::ceil<Duration>(state_->index.length); }
Duration Playback::position() const {
  return state_->position >= state_->index.length ? length() : std::chrono::round<Duration>(state_->position);
}

void Playback::seek(Duration position) {
  state_->position = std::clamp<GameSpan>(position, Ticks{0}, state_->index.length);
  state_->jump();
  if (state_->showing->met_followed || state_->followed == nobody) return;
  // Whoever was followed has no part in this stretch of the match, so it is read again for someone who has.
  state_->followed = nobody;
  state_->viewer_chose = false;
  state_->jump();
}

void Playback::set_speed(double speed) { state_->speed = std::clamp(speed, slowest, fastest); }
double Playback::speed() const { return state_->speed; }
void Playback::set_paused(bool paused) { state_->paused = paused; }
bool Playback::paused() const { return state_->paused; }

void Playback::follow_next(int direction) {
  std::vector<EntityId> players;
  for (const Body& body : state_->showing->track.latest().bodies) {
    if (body.state.kind == BodyKind::player) players.push_back(body.id);
  }
  if (players.empty()) return;
  const auto next = direction > 0 ? std::ranges::upper_bound(players, state_->followed) - players.begin()
                                  : std::ranges::lower_bound(players, state_->followed) - players.begin() - 1;
  state_->followed = players[(next + players.size()) % players.size()];
  state_->viewer_chose = true;
  state_->jump();
}

}  // namespace gridfire
