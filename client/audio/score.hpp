#pragma once

#include <array>
#include <string>
#include <vector>

#include "client/assets/instruments.hpp"
#include "client/assets/sounds.hpp"

namespace gridfire {

enum class DangerLevel : std::uint8_t { calm, fight, peril };
constexpr std::array<std::string_view, 3> danger_level_names{"calm", "fight", "peril"};

struct ScorePart {
  std::string name;
  /// It is null for a drum.
  const Instrument* instrument = nullptr;
  Sound drum{};
  /// It plays while the danger is from `least` to `most`.
  DangerLevel least{};
  DangerLevel most{};
  float gain = 1;
  float pan = 0;
  /// Notes that are taken from the chords start at this pitch.
  int floor = 48;

  [[nodiscard]] bool plays_in(DangerLevel danger) const { return least <= danger && danger <= most; }
};

struct ScoreNote {
  int step = 0;
  int steps = 1;
  std::size_t part = 0;
  int pitch = 0;  ///< This is in semitones, and middle C is 60, as in MIDI.
  float accent = 1;
};

/// A piece of music with its form and its chords written out as notes.
struct Score {
  int tempo = 120;  ///< This is in beats a minute.
  int beats_in_bar = 4;
  int steps_in_beat = 4;
  int sections = 0;
  /// After `steps`, the piece goes on from `loop_step`.
  int steps = 0;
  int loop_step = 0;
  std::vector<ScorePart> parts;
  std::vector<ScoreNote> notes;  ///< These are in order of their steps.

  [[nodiscard]] int steps_in_bar() const { return beats_in_bar * steps_in_beat; }
  [[nodiscard]] double step_seconds() const { return 60.0 / (tempo * steps_in_beat); }
};

/// Reads the notation of docs/reference/sound.md. Throws `Error`, which names the line.
Score parse_score(std::string_view text);
/// Reads client/assets/scores/`name`.score, which the program carries within it.
Score shipped_score(std::string_view name);

}  // namespace gridfire
