#include "tests/simulator/feel_tables.hpp"

#include <fmt/core.h>

#include "tests/support/arena/delay_trial.hpp"
#include "tests/support/arena/feel_trial.hpp"

namespace gridfire {
namespace {

struct FeelCase {
  std::string name;
  Conditions conditions;
  bool lag_compensation = true;
  bool full_builds = false;
};

std::string name_of(LinkTrouble link) {
  if (link.delay_ms == 0) return "clean";
  return fmt::format("{} ms ±{}, {}%", link.delay_ms, link.jitter_ms, link.loss_percent);
}

double in_ms(Duration duration) { return std::chrono::duration<double, std::milli>(duration).count(); }

std::vector<FeelCase> feel_cases(double frames_per_second) {
  std::vector<FeelCase> cases;
  for (const LinkTrouble link : {clean_link, home_link, bad_link, awful_link}) {
    cases.push_back({name_of(link), {link, frames_per_second}});
    cases.push_back({"  no rewind", {link, frames_per_second}, false});
    cases.push_back({"  full builds", {link, frames_per_second}, true, true});
  }
  for (const double rate : {30, 60, 144, 240}) {
    if (rate != frames_per_second) cases.push_back({fmt::format("clean, {} fps", rate), {clean_link, rate}});
  }
  cases.push_back({"clean, no vsync", {.drawing_time = 4ms}});
  cases.push_back({"clean, late ticks", {.frames_per_second = frames_per_second, .tick_jitter = 12ms}});
  cases.push_back({"clean, beside 250 ms", {.frames_per_second = frames_per_second, .neighbour = awful_link}});
  return cases;
}

void print_play(const std::vector<FeelCase>& cases, Duration length) {
  fmt::print(
      "{:22}move  shot  correction  late inputs  enemy hits         player hits        stutter  overshoot    "
      "jolts  dropped  bytes/s\n",
      "In play");
  for (const FeelCase& row : cases) {
    FeelTrial trial{row.conditions, row.lag_compensation, length};
    trial.full_builds = row.full_builds;
    const auto [feel, motion, late_inputs, dropped, bytes] = run_feel_trial(trial);
    // Among enemies, hardly a bullet gets as far as a player.
    trial.enemies = 0;
    const Share duels = run_feel_trial(trial).feel.player_hits;
    fmt::print(
        "{:22}{:4}{:6}{:12.3f}{:12.3f}%  {:6.2f}% of {:<6}  {:6.2f}% of {:<6}  {:6.3f}%{:10.3f}%{:8.3f}%{:9}{:9.0f}\n",
        row.name, feel.frames_to_move, feel.frames_to_shot, feel.correction_p99_tiles(), late_inputs.percent(),
        feel.enemy_hits.percent(), feel.enemy_hits.whole, duels.percent(), duels.whole, feel.stutters.percent(),
        motion.overshoots.percent(), motion.jolts.percent(), dropped, bytes);
  }
}

void print_link_changes(Duration length) {
  fmt::print("{:30}{:>16}{:>16}{:>16}\n", "A link that changes", "followed in, s", "slowest clock", "fastest clock");
  for (const LinkTrouble link : {bad_link, awful_link}) {
    for (const auto& [from, to] : {std::pair(clean_link, link), std::pair(link, clean_link)}) {
      const LinkChange change = follow_link_change(from, to, static_cast<int>(length / 1min));
      fmt::print("{:30}{:16.2f}{:16.2f}{:16.2f}\n", name_of(from) + " to " + name_of(to),
                 in_ms(change.followed_after) / 1000, change.slowest, change.fastest);
    }
  }
}

}  // namespace

void print_delay_table(Duration length, double frames_per_second) {
  fmt::print("{:22}{:>12}{:>14}{:>8}{:>16}{:>8}\n", "From a key, in ms", "own screen", "other screen", "added",
             "less the link", "ping");
  for (const FeelCase& row : feel_cases(frames_per_second)) {
    if (!row.lag_compensation || row.full_builds) continue;
    const KeyToScreen times = time_key_to_screen(row.conditions, static_cast<int>(length / 1s));
    fmt::print("{:22}{:12.1f}{:14.1f}{:8.1f}{:16.1f}{:8.1f}\n", row.name, in_ms(times.own), in_ms(times.other),
               in_ms(times.added), in_ms(times.added) - row.conditions.link.delay_ms, in_ms(times.ping));
  }
}

void print_feel_tables(Duration length, double frames_per_second) {
  print_delay_table(length, frames_per_second);
  fmt::print("\n");
  print_play(feel_cases(frames_per_second), length);
  fmt::print("\n");
  print_link_changes(length);
}

}  // namespace gridfire
