#pragma once

// How the game's own small types go on the wire.

#include "common/map/grid.hpp"
#include "common/rules/body.hpp"
#include "common/rules/gunner.hpp"
#include "common/wire/archive.hpp"

namespace gridfire {

using WireId = Ranged<0, max_entities>;
using WireWeapon = Ranged<0, 23>;
using WireByte = Ranged<0, 255>;
using WireScore = Residual<(1 << 22), 2>;
using WireTotal = Count<(1 << 23), 2>;

template <class Archive>
constexpr bool is_reading = std::is_same_v<Archive, WireReader>;

inline void save(WireWriter& out, const Tick& tick) { out(Ranged<0, (std::int64_t{1} << 48) - 1>(number_of(tick))); }

inline void load(WireReader& in, Tick& tick) {
  Ranged<0, (std::int64_t{1} << 48) - 1> number;
  in(number);
  tick = Tick(Ticks(static_cast<std::int64_t>(number)));
}

/// Sends `value - base` as `Wire`. Like all that follows, it both writes and reads.
template <class Wire, class Archive, class T>
void relative(Archive& archive, T& value, int base) {
  int difference = value - base;
  archive(as<Wire>(difference));
  if constexpr (is_reading<Archive>) value = static_cast<T>(base + difference);
}

/// Sends the low bits of a tick. The reader takes the tick nearest to `near`, which is right within nine minutes.
template <class Archive>
void low_tick(Archive& archive, Tick& tick, Tick near) {
  std::int64_t low = number_of(tick) & 0xffff;
  archive(up_to<0xffff>(low));
  if constexpr (is_reading<Archive>) tick = Tick(Ticks(unwrap(low, 16, number_of(near))));
}

/// Sends a bit, which is `condition` when writing, and returns it.
template <class Archive>
bool whether(Archive& archive, bool condition) {
  archive(bit(condition));
  return condition;
}

/// Sends an optional plain value as `Wire`.
template <class Wire, class Archive, class T>
void maybe(Archive& archive, std::optional<T>& value) {
  if (!whether(archive, value.has_value())) return;
  if constexpr (is_reading<Archive>) value.emplace();
  archive(as<Wire>(*value));
}

/// Sends the top `Bits` bits of an angle.
template <int Bits, class Archive>
void coarse(Archive& archive, Angle& angle) {
  int top = angle.raw >> (16 - Bits);
  archive(as<Ranged<0, (1 << Bits) - 1>>(top));
  if constexpr (is_reading<Archive>) angle = wrap_angle(top << (16 - Bits));
}

/// Sends the top `Bits` bits of an angle as the shorter turn from `base`.
template <int Bits, int Order, class Archive>
void turned(Archive& archive, Angle& angle, Angle base) {
  int turn = (angle - base).signed_raw() >> (16 - Bits);
  archive(as<Residual<1 << (Bits - 1), Order>>(turn));
  if constexpr (is_reading<Archive>) angle = base + wrap_angle(std::int64_t{turn} * (1 << (16 - Bits)));
}

constexpr int spots_across_largest_map = spot_of({tiles(max_map_side), {}}).x;
constexpr int longest_offset = 2 * spots_across_largest_map;

/// Refuses a spot that lies outside the largest map.
inline Spot checked(WireReader& in, Spot spot) {
  if (std::min(spot.x, spot.y) >= 0 && std::max(spot.x, spot.y) < spots_across_largest_map) return spot;
  in.fail();
  return {};
}

/// Sends a spot as its offset from `base`.
template <int Order, class Archive>
void offset(Archive& archive, Spot& spot, Spot base) {
  relative<Residual<longest_offset, Order>>(archive, spot.x, base.x);
  relative<Residual<longest_offset, Order>>(archive, spot.y, base.y);
  if constexpr (is_reading<Archive>) spot = checked(archive, spot);
}

template <class Archive>
void serialize(Archive& archive, Team& team) {
  int code = team == Team::monsters ? 3 : team.number;
  archive(up_to<3>(code));
  if constexpr (is_reading<Archive>) team = code == 3 ? Team::monsters : Team{static_cast<std::uint16_t>(code)};
}

template <class Archive>
void serialize(Archive& archive, Item& item) {
  std::size_t code = item.kind == PickupKind::weapon ? index_of(item.weapon) : 7 + static_cast<std::size_t>(item.kind);
  archive(up_to<9>(code));
  item = code < 8 ? Item{.weapon = weapon_at(code)} : Item{static_cast<PickupKind>(code - 7)};
}

template <class Archive>
void serialize(Archive& archive, BodyState& state) {
  archive(up_to<BodyKind::flag>(state.kind), state.team);
  Item item = state.item();
  if (state.kind == BodyKind::pickup) archive(item);
  if constexpr (is_reading<Archive>) {
    state.weapon = state.kind == BodyKind::pickup ? item.weapon : WeaponId{};
    state.variant = state.kind == BodyKind::pickup ? static_cast<std::uint8_t>(item.kind) : 0;
  }
  if (state.kind == BodyKind::player) archive(up_to<15>(state.weapon));
  if (state.kind == BodyKind::enemy || state.kind == BodyKind::flag) archive(up_to<15>(state.variant));
  archive(up_to<lives_told_apart - 1>(state.life), up_to<full_health>(state.health),
          up_to<all_body_flags>(state.flags));
}

/// Sends the teams' scores.
template <class Archive>
void score_fields(Archive& archive, BoundedVector<int, max_teams>& scores) {
  std::array<int, 2> both{};
  std::ranges::copy(scores, both.begin());
  archive(as_saturated<WireScore>(both[0]), as_saturated<WireScore>(both[1]));
  if constexpr (is_reading<Archive>) scores.assign(both);
}

/// Sends a gunner, whose weapons must be in `rules`.
template <class Archive>
void gunner_fields(Archive& archive, Gunner& gunner, [[maybe_unused]] const Rules& rules) {
  archive(as<Count<weapon_slots - 1>>(gunner.held), as<Count<max_shootspeed.count(), 4>>(gunner.cooldown),
          as<WireByte>(gunner.shots_fired));
  if (!whether(archive, gunner.slots != Inventory{})) return;
  for (std::size_t i = 0; i < gunner.slots.size(); ++i) {
    archive(as<Count<max_ammo>>(gunner.slots[i].ammo));
    gunner.slots[i].weapon = weapon_at(gunner.slots[i].ammo > 0 ? i : 0);
  }
}

/// Sends all of an input but its aim.
template <class Archive>
void key_fields(Archive& archive, Input& input) {
  for_each_key(input, [&]<class Field>(Field& field, int most) {
    if constexpr (std::is_same_v<Field, std::optional<Angle>>) {
      Angle heading = field.value_or(Angle{});
      const bool running = whether(archive, field.has_value());
      if (running) coarse<heading_bits>(archive, heading);
      field = running ? std::optional(heading) : std::nullopt;
    } else if constexpr (std::is_same_v<Field, Lag>) {
      archive(up_to<max_lag.count()>(field));
    } else {
      at_most(archive, field, most);
    }
  });
}

}  // namespace gridfire
