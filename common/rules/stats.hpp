#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace gridfire {

/// A number about a player that perks change. Replays hold these positions, so a new one goes last.
enum class Stat : std::uint8_t {
  speed,
  health,
  hops,
  rate,
  damage,
  pellets,
  pierce,
  bounces,
  size,
  range,
  ammo,
  recharge
};

/// However many perks add to a stat, it stays from `least` to `most`.
struct StatFacts {
  std::string_view name;
  int least;
  int most;
};

constexpr auto stat_facts = std::to_array<StatFacts>({
    {"speed", -60, 80},
    {"health", -90, 400},
    {"hops", 0, 400},
    {"rate", -75, 200},
    {"damage", -90, 900},
    {"pellets", 0, 6},
    {"pierce", 0, 7},
    {"bounces", 0, 7},
    {"size", -50, 200},
    {"range", -90, 200},
    {"ammo", -90, 400},
    {"recharge", -50, 400},
});

constexpr const StatFacts& facts_of(Stat stat) { return stat_facts[static_cast<std::size_t>(stat)]; }

/// Returns `base` and `per_cent` of it more, to the nearest whole number.
constexpr int raised(std::int64_t base, int per_cent) { return static_cast<int>((base * (100 + per_cent) + 50) / 100); }
/// Returns how long a wait of `base` takes when it passes `per_cent` faster.
constexpr int hastened(std::int64_t base, int per_cent) {
  return per_cent == 0 ? static_cast<int>(base) : static_cast<int>((base * 200 / (100 + per_cent) + 1) / 2);
}

/// Pellets, pierce and bounces are counts, and the rest are per cent. Zero changes nothing.
struct Stats {
  std::array<std::int16_t, stat_facts.size()> values{};

  [[nodiscard]] constexpr std::int16_t operator[](Stat stat) const { return values[static_cast<std::size_t>(stat)]; }

  friend bool operator==(const Stats&, const Stats&) = default;
};

}  // namespace gridfire
