// Plays a score file, or draws it, without the game. docs/reference/sound.md shows how.
#include <cstdio>

#include "client/audio/soundtrack.hpp"
#include "common/core/error.hpp"
#include "common/io/files.hpp"

namespace gridfire {
namespace {

/// Writes the opening and one loop as raw samples, at the volume's highest.
void write_samples(const Score& score, DangerLevel danger, const Ambience* ambience) {
  const SoundBank bank;
  Soundtrack soundtrack(bank);
  soundtrack.follow({.score = &score, .danger = danger, .ambience = ambience});
  std::array<std::int16_t, 2 * block_frames> samples{};
  for (int block = 0; block < score.steps * score.step_seconds() / block_seconds; ++block) {
    soundtrack.render(samples);
    std::fwrite(samples.data(), sizeof samples, 1, stdout);
  }
}

/// Writes an SVG with sixteen bars to a row, a colour for each part, a line at each C, and the drums at the foot.
void write_piano_roll(const Score& score) {
  constexpr int row_height = 360;
  const int row_steps = 16 * score.steps_in_bar();
  const int rows = (score.steps + row_steps - 1) / row_steps;
  const auto box = [&](int step, int steps, int pitch, int height, std::string_view colour) {
    fmt::print("<rect x='{}' y='{}' width='{}' height='{}' fill='{}'/>\n", 6 * (step % row_steps),
               step / row_steps * row_height + 4 * (101 - pitch), std::max(1, 6 * steps - 1), height, colour);
  };
  fmt::print("<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}'><rect width='100%' height='100%'/>\n",
             6 * row_steps, rows * row_height);
  for (int step = 0; step < score.steps; step += score.steps_in_bar()) {
    box(step, 0, 100, row_height - 12, "#444");
    for (int pitch = 36; pitch <= 96; pitch += 12) box(step, score.steps_in_bar(), pitch, 1, "#333");
  }
  for (const ScoreNote& note : score.notes) {
    const int part = static_cast<int>(note.part);
    const int pitch =
        score.parts[note.part].instrument != nullptr ? note.pitch : 15 + static_cast<int>(score.parts.size()) - part;
    box(note.step, note.steps, pitch, 3, fmt::format("hsl({},90%,60%)", part * 137 % 360));
  }
  fmt::print("</svg>\n");
}

void audition(std::span<char* const> arguments) {
  const std::string_view what = arguments.size() > 2 ? arguments[2] : "";
  const auto level = std::ranges::find(danger_level_names, what);
  const Ambience* ambience = arguments.size() == 4 ? find_ambience(arguments[3]) : nullptr;
  if ((what != "roll" && level == danger_level_names.end()) || (arguments.size() > 3 && ambience == nullptr))
    throw Error("usage: audition FILE roll|calm|fight|peril [THEME]");
  const Score score = blaming(arguments[1], [&] { return parse_score(text_of(read_file(arguments[1], 1 << 20))); });
  if (what == "roll") return write_piano_roll(score);
  write_samples(score, static_cast<DangerLevel>(level - danger_level_names.begin()), ambience);
}

}  // namespace
}  // namespace gridfire

int main(int count, char** arguments) {
  try {
    gridfire::audition({arguments, static_cast<std::size_t>(count)});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
