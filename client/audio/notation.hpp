// The words of a score: pitches, chords, and the bars that are made of them.
#pragma once

#include "client/audio/score.hpp"

namespace gridfire {

using ScoreWords = std::vector<std::string_view>;

struct Chord {
  /// These are pitch classes, with C as zero. The root comes first, and the fifth third.
  std::vector<int> tones;
  int bass = 0;
};

/// All of these throw `Error`.
int parse_whole_number(std::string_view word, int least, int most);
/// Reads a word such as "f#4".
int parse_pitch(std::string_view word);
/// Returns the chord of each step.
std::vector<Chord> parse_chords(const ScoreWords& words, int steps_in_bar);
/// Returns the notes of a part for a section that has `chords`. Bars that are fewer than the section's are repeated.
std::vector<ScoreNote> parse_bars(const ScoreWords& words, const ScorePart& part, std::span<const Chord> chords,
                                  int steps_in_bar);

}  // namespace gridfire
