#include "client/audio/notation.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"

namespace gridfire {
namespace {

constexpr int most_bars_in_section = 64;

std::vector<ScoreWords> split_bars(const ScoreWords& words) {
  std::vector<ScoreWords> bars(1);
  for (const std::string_view word : words) {
    if (word != "|") {
      bars.back().push_back(word);
    } else if (!bars.back().empty()) {
      bars.emplace_back();
    }
  }
  if (bars.back().empty()) bars.pop_back();
  if (bars.empty() || bars.size() > most_bars_in_section) throw Error("write 1 to {} bars", most_bars_in_section);
  return bars;
}

/// Takes a letter and its sharp or flat off the front of `word`, and returns its semitones above C.
int take_letter(std::string_view& word, std::string_view scale) {
  const std::size_t natural = word.empty() || word[0] == ' ' ? std::string_view::npos : scale.find(word[0]);
  if (natural == std::string_view::npos) throw Error("'{}' does not start with one of {}", word, scale);
  word.remove_prefix(1);
  const int accidental = word.starts_with('#') ? 1 : word.starts_with('b') ? -1 : 0;
  if (accidental != 0) word.remove_prefix(1);
  return static_cast<int>(natural) + accidental;
}

Chord parse_chord(std::string_view word) {
  // Each digit is a tone's semitones above the root, in hexadecimal.
  constexpr auto qualities = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"", "047"}, {"m", "037"}, {"7", "047a"}, {"m7", "037a"}, {"maj7", "047b"}, {"dim", "036"}, {"sus4", "057"}});
  const auto take_class = [&] { return (take_letter(word, "C D EF G A B") + 12) % 12; };
  const int root = take_class();
  const std::string_view name = word.substr(0, word.find('/'));
  const auto quality = std::ranges::find(qualities, name, [](const auto& entry) { return entry.first; });
  if (quality == qualities.end()) throw Error("'{}' is no kind of chord", name);
  Chord chord{.bass = root};
  for (const char& digit : quality->second) chord.tones.push_back((root + *number_in<int>({&digit, 1}, 16)) % 12);
  if (name.size() == word.size()) return chord;
  word.remove_prefix(name.size() + 1);
  chord.bass = take_class();
  if (!word.empty()) throw Error("'{}' follows a chord's bass note", word);
  return chord;
}

int first_from(int floor, int pitch_class) { return floor + (pitch_class + 120 - floor) % 12; }

/// Counting up from a fixed floor picks the inversion, so each voice moves to a near tone of the next chord.
int chord_tone(const Chord& chord, int floor, int number) {
  int pitch = floor - 1;
  while (number > 0) number -= static_cast<int>(std::ranges::count(chord.tones, ++pitch % 12));
  return pitch;
}

std::vector<int> pitches_of(std::string_view word, const Chord& chord, int floor) {
  const int bass = first_from(floor, chord.bass);
  if (word == "r") return {};
  if (word == "R") return {bass};
  if (word == "F") return {first_from(bass, chord.tones[2])};
  if (word == "O") return {bass + 12};
  if (word.empty() || word.find_first_not_of("123456789") != std::string_view::npos) return {parse_pitch(word)};
  std::vector<int> pitches;
  for (const char digit : word) pitches.push_back(chord_tone(chord, floor, digit - '0'));
  return pitches;
}

/// Appends one word's strokes, and returns its steps.
int add_strokes(std::vector<ScoreNote>& notes, std::string_view word, int step) {
  for (const char stroke : word) {
    const std::size_t force = std::string_view(".oxX").find(stroke);
    if (force == std::string_view::npos) throw Error("'{}' is none of the strokes . o x X", stroke);
    if (force > 0) notes.push_back({.step = step, .accent = std::array{0.F, 0.45F, 0.85F, 1.F}[force]});
    ++step;
  }
  return static_cast<int>(word.size());
}

}  // namespace

int parse_whole_number(std::string_view word, int least, int most) {
  const std::optional<int> number = number_in<int>(word);
  if (!number || *number < least || *number > most)
    throw Error("'{}' is not a whole number from {} to {}", word, least, most);
  return *number;
}

int parse_pitch(std::string_view word) {
  const int semitones = take_letter(word, "c d ef g a b");
  return semitones + 12 * (1 + parse_whole_number(word, 1, 7));
}

std::vector<Chord> parse_chords(const ScoreWords& words, int steps_in_bar) {
  std::vector<Chord> chords;
  for (const ScoreWords& bar : split_bars(words)) {
    if (steps_in_bar % bar.size() != 0) throw Error("{} chords do not divide {} steps", bar.size(), steps_in_bar);
    for (const std::string_view word : bar) chords.insert(chords.end(), steps_in_bar / bar.size(), parse_chord(word));
  }
  return chords;
}

std::vector<ScoreNote> parse_bars(const ScoreWords& words, const ScorePart& part, std::span<const Chord> chords,
                                  int steps_in_bar) {
  const std::vector<ScoreWords> bars = split_bars(words);
  const std::size_t count = chords.size() / steps_in_bar;
  if (count % bars.size() != 0) throw Error("{} bars do not divide the section's {}", bars.size(), count);
  std::vector<ScoreNote> notes;
  int length = 1;
  for (std::size_t bar = 0; bar < count; ++bar) {
    const int start = static_cast<int>(bar) * steps_in_bar;
    int step = 0;
    for (const std::string_view word : bars[bar % bars.size()]) {
      if (part.instrument == nullptr) {
        step += add_strokes(notes, word, start + step);
        continue;
      }
      const std::size_t colon = word.find(':');
      if (colon != std::string_view::npos) length = parse_whole_number(word.substr(colon + 1), 1, steps_in_bar);
      if (step < steps_in_bar) {
        for (const int pitch : pitches_of(word.substr(0, colon), chords[start + step], part.floor))
          notes.push_back({.step = start + step, .steps = length, .pitch = pitch});
      }
      step += length;
    }
    if (step != steps_in_bar) throw Error("bar {} has {} steps, not {}", bar + 1, step, steps_in_bar);
  }
  return notes;
}

}  // namespace gridfire
