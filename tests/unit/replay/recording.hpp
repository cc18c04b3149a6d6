#pragma once

#include "client/session/playback.hpp"
#include "common/io/files.hpp"
#include "server/recording/recorder.hpp"
#include "tests/support/arena/arena.hpp"

namespace gridfire {

inline Bytes released_file(const std::string& name) {
  return read_file(GRIDFIRE_SOURCE_DIR "/tests/fixtures/0.1.0/" + name, max_replay_bytes);
}

inline HostSettings lively_settings(ModeKind mode = ModeKind::dm) {
  HostSettings settings = quiet_settings();
  settings.rotation[0].mode = mode;
  settings.bots = 4;
  settings.match = {.enemies = 3};
  settings.start = Tick(Ticks{0xffff - 100});
  return settings;
}

/// A match that Ada plays against bots and enemies.
struct LivelyMatch {
  explicit LivelyMatch(MatchWatcher& watcher, ModeKind mode = ModeKind::dm)
      : arena(open_map({24, 16}, 4), lively_settings(mode), 1, &watcher),
        ada(arena.join({.session = {.name = "Ada"}, .style = Style::fight})) {}

  Arena arena;
  Guest& ada;
};

struct RecorderInMemory {
  explicit RecorderInMemory(std::size_t max_bytes)
      : recorder([this](ByteView bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); }, max_bytes) {}

  Bytes file;
  Recorder recorder;
};

/// That match, as it is recorded to a single file.
struct Recording : RecorderInMemory, LivelyMatch {
  explicit Recording(ModeKind mode = ModeKind::dm, std::size_t max_bytes = max_replay_bytes)
      : RecorderInMemory(max_bytes), LivelyMatch(recorder, mode) {}

  const Bytes& finished_after(Duration length) {
    arena.run(length);
    recorder.finish();
    return file;
  }
};

/// Plays to the end at 50 frames a second.
inline void watch(Playback& playback, const std::function<void(const Frame&)>& look = [](const Frame&) {}) {
  for (Instant now; playback.position() < playback.length();) {
    playback.update(now += 20ms);
    look(playback.frame());
  }
}

}  // namespace gridfire
