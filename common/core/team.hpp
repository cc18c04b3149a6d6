#pragma once

#include <cstdint>

namespace gridfire {

/// This is enough for a royale of 1,000 players in squads of any size.
constexpr int max_teams = 1024;

/// A side in a match. Teams of players have the numbers from 1 to `max_teams`.
struct Team {
  std::uint16_t number = 0;

  static const Team none;      ///< A player without a team opposes everyone.
  static const Team blue;      ///< The first of two teams, and the party in co-op.
  static const Team red;       ///< The second of two teams.
  static const Team monsters;  ///< Enemies are on this side. It lies outside the numbers of teams.

  [[nodiscard]] constexpr bool is_numbered() const { return number >= 1 && number <= max_teams; }

  friend constexpr bool operator==(Team, Team) = default;
};

inline constexpr Team Team::none{0};
inline constexpr Team Team::blue{1};
inline constexpr Team Team::red{2};
inline constexpr Team Team::monsters{0xffff};

constexpr bool opposed(Team a, Team b) { return a != b || a == Team::none; }

/// The other team in a mode that has two.
constexpr Team rival_of(Team team) { return team == Team::blue ? Team::red : Team::blue; }

}  // namespace gridfire
