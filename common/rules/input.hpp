#pragma once

#include <optional>

#include "common/core/angle.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// Inputs and shots keep the top bits of an angle.
constexpr int heading_bits = 5;
constexpr int aim_bits = 12;

/// A player carries at most this many weapons, and each slot has a number key.
constexpr int weapon_slots = 8;

constexpr Angle rounded(Angle angle, int bits) {
  const int step = Angle::turn >> bits;
  return wrap_angle((angle.raw + step / 2) & -step);
}

/// How far behind its own body a client draws the others.
using Lag = std::chrono::duration<int, std::ratio<1, std::intmax_t{4} * ticks_per_second>>;
constexpr Lag max_lag{255};

/// The server tests a bullet against bodies as they were its shooter's lag ago, but no further back than this. The
/// limit on players is the shorter, so that nobody is hit long after reaching cover.
constexpr Ticks most_rewind_on_enemies{32};
constexpr Ticks most_rewind_on_players{18};

/// Counts key presses, modulo four, so that a tap survives the loss of the input that it fell in.
struct Presses {
  std::uint8_t fire = 0;
  std::uint8_t hop = 0;
  std::uint8_t choose = 0;
  std::uint8_t ability = 0;
  std::uint8_t drop = 0;

  friend bool operator==(Presses, Presses) = default;
};

/// Calls `visit(counter, most)` for each counter.
void for_each_counter(auto& presses, auto&& visit) {
  auto& [fire, hop, choose, ability, drop] = presses;
  for (auto* counter : {&fire, &hop, &choose, &ability, &drop}) visit(*counter, 3);
}

constexpr void press(std::uint8_t& counter) { counter = static_cast<std::uint8_t>((counter + 1) % 4); }

/// What a player wants on one tick. It holds intent, and never a position or a duration.
struct Input {
  std::optional<Angle> heading;  ///< Where to run.
  Angle aim = straight_up;
  bool firing = false;
  Presses presses;
  std::uint8_t chosen = 0;  ///< The weapon slot that the last `choose` press asked for.
  Lag lag{};

  friend bool operator==(const Input&, const Input&) = default;
};

/// Calls `visit(field, most)` for each field but the aim, where `most` is the highest value of a number. The aim
/// changes on most ticks, so formats store it apart. This is the one list of an input's fields, and
/// it stops compiling when one is added.
void for_each_key(auto& input, auto&& visit) {
  [[maybe_unused]] auto& [heading, aim, firing, presses, chosen, lag] = input;
  visit(heading, Angle::turn - 1);
  visit(firing, 1);
  for_each_counter(presses, visit);
  visit(chosen, weapon_slots - 1);
  visit(lag, static_cast<int>(max_lag.count()));
}

/// `input` at the precision of the wire.
constexpr Input rounded(Input input) {
  if (input.heading) input.heading = rounded(*input.heading, heading_bits);
  input.aim = rounded(input.aim, aim_bits);
  return input;
}

}  // namespace gridfire
