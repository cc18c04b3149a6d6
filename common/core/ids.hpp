#pragma once

#include <cstddef>
#include <cstdint>

#include "common/core/team.hpp"

namespace gridfire {

/// A slot in the world: players first, then pickups, flags and enemies. Slots are reused.
enum class EntityId : std::uint16_t {};

constexpr int max_players = 4096;
constexpr int max_entities = 0xffff;
constexpr EntityId nobody{max_entities};

constexpr std::size_t index_of(EntityId id) { return static_cast<std::size_t>(id); }
constexpr EntityId entity_at(std::size_t index) { return static_cast<EntityId>(index); }

}  // namespace gridfire
