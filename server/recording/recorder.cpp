#include "server/recording/recorder.hpp"

#include <map>
#include <set>

#include "common/core/overloaded.hpp"
#include "common/protocol/bundle.hpp"
#include "common/replay/replay_file.hpp"
#include "common/replay/tracks.hpp"
#include "server/recording/match_records.hpp"

namespace gridfire {
namespace {

/// A chapter must have a tick, so what is said in a pause waits for its end. Past this much, it is left out.
constexpr std::size_t most_held_in_a_pause = std::size_t{256} << 10;

}  // namespace

struct Recorder::State {
  Append append;
  std::size_t room = 0;
  bool full = false;
  std::set<Digest> bundles;

  /// What a viewer who seeks must be told again, at the start of each chapter.
  std::map<EntityId, Bytes> introductions;
  Bytes match_state;
  Bytes scoreboard;

  Bytes chapter;
  Ticks chapter_ticks{};
  SnapshotTrack snapshots;
  StepTrack steps;
  Snapshot snapshot{.self = Onlooker{}};

  void write(ByteView bytes) {
    full = full || bytes.size() > room;
    if (full) return;
    room -= bytes.size();
    append(bytes);
  }

  void write_block(RecordKind kind, ByteView contents) {
    Bytes block;
    append_block(block, kind, contents);
    write(block);
  }

  void start_chapter() {
    chapter.clear();
    chapter_ticks = {};
    snapshots.restart();
    for (const auto& [id, message] : introductions) append_record(chapter, RecordKind::message, message);
    for (const Bytes* message : {&match_state, &scoreboard}) {
      if (!message->empty()) append_record(chapter, RecordKind::message, *message);
    }
  }

  void take_snapshot(const World& world) {
    snapshot.view.tick = world.now;
    snapshot.view.bodies.clear();
    for (const Body& body : world.history.at(world.now)->bodies) {
      if (body.id != nobody) snapshot.view.bodies.push_back(body);
    }
    append_record(chapter, RecordKind::snapshot, snapshots.write(snapshot, world.rules));
    snapshot.events.clear();
  }
};

Recorder::Recorder(Append append, std::size_t max_bytes)
    : state_(
          std::make_unique<State>(State{.append = std::move(append), .room = std::min(max_bytes, max_replay_bytes)})) {
  state_->write(replay_header());
}

Recorder::~Recorder() { flush(); }

void Recorder::flush() {
  if (state_->chapter_ticks == Ticks{0}) return;
  state_->write_block(RecordKind::chapter, state_->chapter);
  state_->start_chapter();
}

bool Recorder::full() const { return state_->full; }

void Recorder::started(const MatchSetup& setup, ByteView bundle) {
  flush();
  if (full()) return;
  const Digest hash = hash_bundle(bundle);
  if (state_->bundles.insert(hash).second) state_->write_block(RecordKind::bundle, bundle);

  const MapOffer offer{
      .name = setup.map_name, .hash = hash, .size = std::ssize(bundle), .now = setup.start, .rules = setup.rules};
  Bytes opening;
  append_record(opening, RecordKind::message, to_bytes(ServerMessage(offer)));
  append_record(opening, RecordKind::setup, write_setup(setup));
  state_->write_block(RecordKind::opening, opening);

  state_->steps = StepTrack(setup.settings.player_slots);
  state_->snapshot.events.clear();
  state_->start_chapter();
}

void Recorder::ordered(const Order& order) {
  if (!full()) append_record(state_->chapter, RecordKind::order, write_order(order));
}

void Recorder::stepped(const Match& match, std::span<const Input> inputs) {
  if (full()) return;
  append_record(state_->chapter, RecordKind::step, state_->steps.write(inputs, match.state_hash()));
  std::vector<NumberedEvent>& events = state_->snapshot.events;
  for (const WorldEvent& world_event : match.world().events) {
    if (world_event.only_for != nobody) continue;
    events.push_back({static_cast<int>(events.size() % event_numbers), world_event.event});
  }
  if (state_->chapter_ticks.count() % 2 == 0) state_->take_snapshot(match.world());
  if (++state_->chapter_ticks == chapter_length) flush();
}

void Recorder::told(const ServerMessage& message) {
  if (full()) return;
  const Bytes bytes = to_bytes(message);
  if (state_->chapter_ticks > Ticks{0} || state_->chapter.size() < most_held_in_a_pause) {
    append_record(state_->chapter, RecordKind::message, bytes);
  }
  std::visit(Overloaded{[&](const Introduction& m) { state_->introductions[m.id] = bytes; },
                        [&](const MatchState&) { state_->match_state = bytes; },
                        [&](const Scoreboard&) { state_->scoreboard = bytes; }, [](const auto&) {}},
             message);
}

}  // namespace gridfire
