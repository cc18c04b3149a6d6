#pragma once

#include <span>

#include "server/sim/world.hpp"

namespace gridfire {

constexpr Ticks spawn_shield = 2s;
constexpr Ticks revive_time = 2s;
constexpr Ticks healing_delay = 5s;

constexpr std::uint8_t next_life(std::uint8_t life) { return static_cast<std::uint8_t>((life + 1) % lives_told_apart); }

/// Applies each player's input, and heals and respawns players.
void step_players(World& world, std::span<const Input> inputs);

/// Begins a new life at `place`, with the weapons that the player has.
void raise_player(World& world, Player& player, Vec place);
/// Begins a new life at a safe place. Only a party keeps its weapons.
void respawn(World& world, Player& player);

/// Returns where the player stands, or last stood if it is over water.
Vec footing(const World& world, const Player& player);

}  // namespace gridfire
