#include "client/audio/score.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "client/assets/assets.hpp"
#include "client/audio/notation.hpp"
#include "common/core/error.hpp"

namespace gridfire {
namespace {

constexpr std::size_t most_score_bytes = 65536;
constexpr std::size_t most_score_notes = 100000;

/// A bar line is a word. A word that starts with '#' begins a comment.
ScoreWords words_in_line(std::string_view line) {
  ScoreWords words;
  constexpr std::string_view blanks = " \t\r";
  for (std::size_t at = line.find_first_not_of(blanks); at < line.size() && line[at] != '#';) {
    const std::size_t end = line[at] == '|' ? at + 1 : line.find_first_of(" \t\r|", at);
    words.push_back(line.substr(at, end - at));
    at = line.find_first_not_of(blanks, end);
  }
  return words;
}

DangerLevel parse_danger(std::string_view word) {
  const auto found = std::ranges::find(danger_level_names, word);
  if (found == danger_level_names.end()) throw Error("'{}' is not calm, fight or peril", word);
  return static_cast<DangerLevel>(found - danger_level_names.begin());
}

ScorePart parse_part(const ScoreWords& words, bool drum) {
  if (words.size() != 5 && (drum || words.size() != 6))
    throw Error("write a name, an instrument, the danger, decibels and the pan");
  ScorePart part{.name = std::string(words[0]), .instrument = drum ? nullptr : find_instrument(words[1])};
  const std::optional<Sound> sound = find_sound("drum", words[1]);
  if (drum ? !sound : part.instrument == nullptr) throw Error("there is no instrument '{}'", words[1]);
  part.drum = sound.value_or(Sound{});
  const std::size_t dash = words[2].find('-');
  part.least = parse_danger(words[2].substr(0, dash));
  part.most = dash == std::string_view::npos ? part.least : parse_danger(words[2].substr(dash + 1));
  if (part.most < part.least) throw Error("write the lesser danger first");
  part.gain = std::pow(10.F, static_cast<float>(parse_whole_number(words[3], -40, 6)) / 20);
  part.pan = static_cast<float>(parse_whole_number(words[4], -100, 100)) / 100;
  if (words.size() == 6) part.floor = parse_pitch(words[5]);
  return part;
}

/// All that a section gives one part, or its chords.
struct Stave {
  int line = 0;
  std::string_view section;
  ScoreWords words;
};

using Staves = std::map<std::string_view, Stave>;

class ScoreReader {
 public:
  void read(int line, std::string_view keyword, ScoreWords words) {
    const auto expect = [&](std::size_t count) {
      if (words.size() != count) throw Error("'{}' takes {} word{}", keyword, count, count == 1 ? "" : "s");
    };
    if (keyword == "tempo") {
      expect(1);
      score_.tempo = parse_whole_number(words[0], 60, 240);
    } else if (keyword == "bar") {
      expect(2);
      score_.beats_in_bar = parse_whole_number(words[0], 2, 12);
      score_.steps_in_beat = parse_whole_number(words[1], 2, 8);
    } else if (keyword == "part" || keyword == "drum") {
      ScorePart part = parse_part(words, keyword == "drum");
      if (has_part(part.name)) throw Error("there is already a part '{}'", part.name);
      score_.parts.push_back(std::move(part));
    } else if (keyword == "section") {
      expect(1);
      // A section starts as a copy of the one above it.
      if (!sections_.emplace(words[0], section_.empty() ? Staves{} : sections_[section_]).second)
        throw Error("there is already a section '{}'", words[0]);
      section_ = words[0];
    } else if (keyword == "opening" || keyword == "loop") {
      for (const std::string_view name : words) {
        if (!sections_.contains(name) || !sections_[name].contains("chords"))
          throw Error("no section '{}' with chords stands above", name);
      }
      (keyword == "loop" ? loop_ : opening_) = std::move(words);
    } else {
      if (keyword != "chords" && !has_part(keyword)) throw Error("'{}' is neither a keyword nor a part", keyword);
      if (section_.empty()) throw Error("'{}' must follow a section", keyword);
      Stave& stave = sections_[section_][keyword];
      if (stave.section != section_) stave = {.line = line, .section = section_};
      stave.words.insert(stave.words.end(), words.begin(), words.end());
      stave.words.emplace_back("|");
    }
  }

  Score finish() {
    if (loop_.empty()) throw Error("a score needs a 'loop' of sections");
    for (const std::string_view name : opening_) append(name);
    score_.loop_step = score_.steps;
    for (const std::string_view name : loop_) append(name);
    score_.sections = static_cast<int>(sections_.size());
    std::ranges::sort(score_.notes, {},
                      [](const ScoreNote& note) { return std::tuple(note.step, note.part, note.pitch); });
    return std::move(score_);
  }

 private:
  [[nodiscard]] bool has_part(std::string_view name) const {
    return std::ranges::count(score_.parts, name, &ScorePart::name) > 0;
  }

  [[nodiscard]] std::vector<ScoreNote> notes_of(const ScorePart& part, const Staves& staves,
                                                std::span<const Chord> chords) const {
    const ScoreWords& words = staves.at(part.name).words;
    if (words[0] != "like") return parse_bars(words, part, chords, score_.steps_in_bar());
    if (words.size() != 4 || !staves.contains(words[1])) throw Error("'like' takes a part that plays, and semitones");
    std::vector<ScoreNote> notes = parse_bars(staves.at(words[1]).words, part, chords, score_.steps_in_bar());
    const int shift = parse_whole_number(words[2], -24, 24);
    for (ScoreNote& note : notes) note.pitch += shift;
    return notes;
  }

  void append(std::string_view section) {
    const Staves& staves = sections_[section];
    const auto origin = [&](std::string_view name) {
      return fmt::format("line {}, in section {}", staves.at(name).line, section);
    };
    const std::vector<Chord> chords =
        blaming(origin("chords"), [&] { return parse_chords(staves.at("chords").words, score_.steps_in_bar()); });
    for (std::size_t index = 0; index < score_.parts.size(); ++index) {
      const ScorePart& part = score_.parts[index];
      if (!staves.contains(part.name)) continue;
      for (ScoreNote note : blaming(origin(part.name), [&] { return notes_of(part, staves, chords); })) {
        if (note.pitch > 108) throw Error("{}: a note is above c8", origin(part.name));
        note.step += score_.steps;
        note.part = index;
        score_.notes.push_back(note);
      }
      if (score_.notes.size() > most_score_notes) throw Error("a score has at most {} notes", most_score_notes);
    }
    score_.steps += static_cast<int>(chords.size());
  }

  Score score_;
  std::map<std::string_view, Staves> sections_;
  std::string_view section_;
  ScoreWords opening_;
  ScoreWords loop_;
};

}  // namespace

Score parse_score(std::string_view text) {
  if (text.size() > most_score_bytes) throw Error("a score has at most {} bytes", most_score_bytes);
  ScoreReader reader;
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
    const ScoreWords words = words_in_line(text.substr(0, text.find('\n')));
    text.remove_prefix(end);
    if (words.empty()) continue;
    blaming(fmt::format("line {}", line), [&] { reader.read(line, words[0], {words.begin() + 1, words.end()}); });
  }
  return reader.finish();
}

Score shipped_score(std::string_view name) { return parse_score(text_of(asset_file(fmt::format("{}.score", name)))); }

}  // namespace gridfire
