#include "client/session/playback.hpp"

#include <algorithm>
#include <utility>

#include "client/session/interpolated_view.hpp"
#include "client/session/terrain_track.hpp"
#include "common/core/error.hpp"
#include "common/core/overloaded.hpp"
#include "common/protocol/bundle.hpp"
#include "common/replay/replay.hpp"

namespace gridfire {
namespace {

/// Reading this far ahead finds the view after the one that is drawn.
constexpr Ticks read_ahead{3};
/// A seek starts this much early, to find the bullets that are in the air.
constexpr Ticks run_up{60};
/// A player who has had no body for longer than any respawn takes has left the match.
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
                 [&](const Blast& m) { return is_within(m.spot, eye, 4); },
                 [&](const EffectSeen& m) { return is_within(m.spot, eye, 4); }, [](const auto&) { return false; }},
      event.what);
}

/// This is an unbroken run through part of one match. A seek starts another.
struct Showing {
  Showing(MatchOpening match, const ReplayChapter& any_chapter, const Map& map)
      : opening(std::move(match)),
        origin(any_chapter.tick - any_chapter.start),
        terrain(map, opening.rules),
        interpolated(opening.rules, terrain.grid(), ballistics_of(opening.ballistics)) {}

  MatchOpening opening;
  Tick origin;  ///< The tick that the start of the file would be in this run.
  TerrainTrack terrain;
  InterpolatedView interpolated;
  ViewBuffer views;
  View nearby;
  std::vector<EntityId> players;  ///< In the whole of the last view.
  std::size_t first_chapter = 0;
  std::size_t chapter = 0;
  std::unique_ptr<ChapterReader> reader;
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
        std::ranges::upper_bound(index.chapters, std::chrono::floor<Ticks>(time), {}, &ReplayChapter::start);
    return after - index.chapters.begin() - 1;
  }

  /// Throws `Error`, with nothing changed, if the match's map is broken.
  void start_showing() {
    std::size_t number = chapter_at(position);
    const ReplayChapter& chapter = index.chapters[number];
    if (chapter.bundle.data() != bundle.data()) {
      map = unpack_bundle(chapter.bundle);
      bundle = chapter.bundle;
      last_seen.spot = spot_of({tiles(map.grid.width(), 2), tiles(map.grid.height(), 2)});
    }
    showing = std::make_unique<Showing>(read_opening(index, chapter), chapter, map);
    while (number > 0 && index.chapters[number].start > position - run_up &&
           index.chapters[number - 1].same_run(chapter)) {
      --number;
    }
    open_chapter(showing->first_chapter = number);
    last_seen_at = showing->read_to;

    hud_state = {.server_name = "Replay",
                 .map_name = std::string(showing->opening.map_name.str()),
                 .news_count = hud_state.news_count};
    frame.map = &map;
    frame.rules = &showing->opening.rules;
    frame.terrain = nullptr;
    ++frame.scene_number;
    read();
    compose();
  }

  /// Leaves out the matches on a map that is broken.
  void jump() {
    for (;;) {
      try {
        return start_showing();
      } catch (const Error&) {
        const ByteView broken = index.chapters[chapter_at(position)].bundle;
        ReplayIndex rest{.version = index.version, .flaws = index.flaws};
        for (const ReplayChapter& chapter : index.chapters) {
          if (chapter.bundle.data() == broken.data()) {
            rest.flaws.add_damage(rest.length);
          } else {
            rest.add(chapter);
          }
        }
        if (rest.chapters.empty()) throw;
        index = std::move(rest);
        position = std::min<GameSpan>(position, index.length);
      }
    }
  }

  void open_chapter(std::size_t number) const {
    showing->chapter = number;
    showing->reader = read_chapter(index, index.chapters[number], showing->opening.rules);
    showing->read_to = index.chapters[number].start;
  }

  void read() {
    Showing& show = *showing;
    const Overloaded take{[&](const StepRecord&) { ++show.read_to; },
                          [&](const ServerMessage& message) { hud_state.note(message, updated); },
                          [&](const View* view) { take_view(*view); },
                          [&](const Event& event) {
                            if (matters_at(event, last_seen.spot)) show.interpolated.add(event);
                          },
                          [&](const EditsRecord& record) {
                            if (record.whole && show.chapter != show.first_chapter) return;
                            for (const Edit& edit : record.edits) show.terrain.add(edit);
                          },
                          [&](UnreadableRecord) { ++index.flaws.unreadable_records; },
                          [](const OrderRecord&) {}};
    while (show.read_to <= position + read_ahead) {
      if (const auto record = show.reader->next()) {
        std::visit(take, *record);
        continue;
      }
      const std::size_t next = show.chapter + 1;
      if (next >= index.chapters.size() || !index.chapters[next].same_run(index.chapters[show.chapter])) return;
      open_chapter(next);
    }
  }

  void take_view(const View& view) {
    Showing& show = *showing;
    find_followed(view);
    show.players.clear();
    show.nearby.tick = view.tick;
    show.nearby.bodies.clear();
    for (const Body& body : view.bodies) {
      if (body.state.kind == BodyKind::player) show.players.push_back(body.id);
      if (is_within(body.spot, last_seen.spot, 8)) show.nearby.bodies.push_back(body);
    }
    show.views.store(show.nearby);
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
    // After a seek, the bullets in the air are flown through nearly the terrain of the present.
    if (frame.terrain == nullptr) showing->terrain.show(frame.tick);
    if (showing->views.newest() != nullptr) {
      showing->interpolated.compose(showing->views, {.own = time, .drawn = time}, nullptr, frame);
    } else {
      frame.bodies.clear();
      frame.bullets.clear();
    }
    showing->terrain.show(frame.tick);
    showing->terrain.fill(frame);
  }
};

Playback::Playback(Bytes file, Instant now) : state_(std::make_unique<State>()) {
  state_->file = std::move(file);
  state_->index = index_replay(state_->file);
  if (state_->index.chapters.empty()) {
    const ReplayFlaws& flaws = state_->index.flaws;
    throw Error("This replay holds nothing to watch: {}.", flaws.damaged_at  ? "it is damaged at its start"
                                                           : flaws.cut_short ? "it is cut short at its start"
                                                                             : "nobody played");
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
  if (!chapters[state.chapter_at(state.position)].same_run(chapters[state.showing->chapter])) return state.jump();
  state.read();
}

const Frame& Playback::frame() {
  state_->compose();
  return state_->frame;
}

const HudState& Playback::hud_state() const { return state_->hud_state; }

std::string Playback::warning() const { return state_->index.flaws.describe(); }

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
  const std::vector<EntityId>& players = state_->showing->players;
  if (players.empty()) return;
  const auto next = direction > 0 ? std::ranges::upper_bound(players, state_->followed) - players.begin()
                                  : std::ranges::lower_bound(players, state_->followed) - players.begin() - 1;
  state_->followed = players[(next + players.size()) % players.size()];
  state_->viewer_chose = true;
  state_->jump();
}

}  // namespace gridfire
