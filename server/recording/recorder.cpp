#include "server/recording/recorder.hpp"

#include <map>

#include "common/core/overloaded.hpp"
#include "common/replay/chapters.hpp"
#include "common/replay/view_track.hpp"
#include "server/recording/match_records.hpp"
#include "server/recording/replay_output.hpp"
#include "server/sim/simulation_version.hpp"

namespace gridfire {
namespace {

/// A chapter must have a tick, so what is said in a pause waits for its end. Past this much, it is left out.
constexpr std::size_t most_held_in_a_pause = std::size_t{256} << 10;
/// Orders are left out only past this much, because the match cannot be verified without them.
constexpr std::size_t most_held_with_orders = std::size_t{1} << 20;
constexpr Ticks view_interval{2};

}  // namespace

struct Recorder::State {
  ReplayOutput output;

  /// Each chapter repeats these records for a viewer who seeks.
  std::map<EntityId, Bytes> introductions;
  Bytes match_state;
  Bytes scoreboard;

  Tick chapter_tick;
  Ticks chapter_length{};
  Bytes records;  ///< Since the last tick.
  bool lacks_orders = false;
  ChapterPacker packer;
  ViewTrack views;
  StepTrack steps;

  void start_chapter(Tick tick) {
    chapter_tick = tick;
    chapter_length = {};
    lacks_orders = false;
    views.restart();
    steps.restart();
    records.clear();
    const auto repeat = [&](const Bytes& record) { records.insert(records.end(), record.begin(), record.end()); };
    for (const auto& [id, record] : introductions) repeat(record);
    repeat(match_state);
    repeat(scoreboard);
  }

  /// A chapter's first tick also lists every cell that differs from the map.
  void add_edits(const World& world) {
    EditsRecord made;
    for (const ThingChange& change : world.things.changes) made.edits.push_back(change.edit);
    append_record(records, made);
    if (chapter_length > Ticks{0}) return;
    EditsRecord all{.whole = true};
    for (const auto& [cell, thing] : world.things.altered) all.edits.push_back({world.now, cell, thing});
    append_record(records, all);
  }
};

Recorder::Recorder(Append append, std::size_t max_bytes, std::optional<Series> series)
    : state_(std::make_unique<State>(State{.output = {std::move(append), max_bytes, std::move(series)}})) {}

Recorder::~Recorder() { finish(); }

void Recorder::flush() {
  State& state = *state_;
  if (state.chapter_length == Ticks{0}) return;
  state.packer.add(state.records);
  state.output.add_chapter(state.chapter_tick, state.chapter_length, state.packer.finish());
  state.start_chapter(state.chapter_tick + state.chapter_length);
}

void Recorder::finish() {
  flush();
  state_->output.finish();
}

bool Recorder::full() const { return state_->output.full(); }

void Recorder::started(const MatchSetup& setup, ByteView bundle) {
  flush();
  if (state_->output.finished()) return;
  const Bytes rest = write_setup(setup);
  MatchOpening opening{.simulation = simulation_version,
                       .map_name = setup.map_name,
                       .start = setup.start,
                       .rules = setup.rules,
                       .setup = rest};
  opening.rules.friendly_fire = setup.settings.friendly_fire;
  state_->output.begin_match(std::move(opening), bundle);
  state_->steps = StepTrack(setup.settings.player_slots);
  state_->start_chapter(setup.start);
}

void Recorder::ordered(const Order& order) {
  State& state = *state_;
  if (state.output.finished()) return;
  if (state.chapter_length > Ticks{0} || state.records.size() < most_held_with_orders) {
    append_order(state.records, order);
  } else {
    state.lacks_orders = true;
  }
}

void Recorder::stepped(const Match& match, std::span<const Input> inputs) {
  State& state = *state_;
  if (state.output.finished()) return;
  const World& world = match.world();
  // A gap of one tick tells the verifier that something is missing, and not that the replay was changed.
  if (state.lacks_orders) return state.start_chapter(world.now);
  state.steps.write(inputs, match.state_hash(), state.records);
  if (state.chapter_length % view_interval == Ticks{0}) {
    state.views.write(world.history.at(world.now)->bodies, state.records);
  }
  for (const WorldEvent& event : world.events) {
    if (event.only_for == nobody) append_record(state.records, event.event);
  }
  state.add_edits(world);
  state.packer.add(state.records);
  state.records.clear();
  if (++state.chapter_length == max_chapter_length) flush();
}

void Recorder::published(const ServerMessage& message) {
  State& state = *state_;
  if (state.output.finished()) return;
  Bytes record;
  append_record(record, message);
  if (state.chapter_length > Ticks{0} || state.records.size() < most_held_in_a_pause) {
    state.records.insert(state.records.end(), record.begin(), record.end());
  }
  std::visit(Overloaded{[&](const Introduction& m) { state.introductions[m.id] = record; },
                        [&](const MatchState&) { state.match_state = record; },
                        [&](const Scoreboard&) { state.scoreboard = record; }, [](const auto&) {}},
             message);
}

}  // namespace gridfire
