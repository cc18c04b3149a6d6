#pragma once

// How the game's own small types go on the wire.

#include "common/core/stored_number.hpp"
#include "common/map/grid.hpp"
#include "common/rules/build.hpp"
#include "common/rules/flight.hpp"
#include "common/rules/gunner.hpp"
#include "common/wire/archive.hpp"

namespace gridfire {

using WireId = Ranged<0, max_entities>;
/// This is for messages, which are read without the catalogue at hand. Snapshots use `weapon_field`.
using WireWeapon = Count<max_weapon_kinds - 1, 3>;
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

/// Sends `value - base` as `Wire`. Like all the functions below, it both writes and reads.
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

/// Sends the monsters as 0, no team as 1, and team N as N + 1, so that the usual sides take the fewest bits.
template <class Archive>
void serialize(Archive& archive, Team& team) {
  int code = team == Team::monsters ? 0 : team.number + 1;
  archive(as<Count<max_teams + 1, 1>>(code));
  if constexpr (is_reading<Archive>) team = code == 0 ? Team::monsters : Team{static_cast<std::uint16_t>(code - 1)};
}

/// Sends the teams' scores.
template <class Archive>
void score_fields(Archive& archive, BoundedVector<int, max_teams>& scores) {
  std::size_t count = scores.size();
  archive(as<Count<max_teams>>(count));
  scores.resize(count);
  for (int& score : scores) archive(as_saturated<WireScore>(score));
}

/// Sends a weapon of the catalogue, in as few bits as the catalogue needs.
template <class Archive>
void weapon_field(Archive& archive, WeaponId& weapon, const Rules& rules) {
  at_most(archive, weapon, std::ssize(rules.weapons) - 1);
}

template <class Archive>
void item_fields(Archive& archive, Item& item, const Rules& rules) {
  archive(up_to<PickupKind::perk>(item.kind));
  if (item.kind == PickupKind::perk) at_most(archive, item.perk, std::ssize(rules.perks) - 1);
  if (item.kind != PickupKind::weapon) return;
  weapon_field(archive, item.weapon, rules);
  archive(as<Count<max_tier>>(item.tier));
}

/// A boost that changes nothing takes one bit.
template <class Archive>
void serialize(Archive& archive, Boost& boost) {
  if (!whether(archive, boost != Boost{})) return;
  for_each_boost(boost, [&](std::int16_t& field, int least, int most) {
    if (!whether(archive, field != 0)) return;
    int above = field - least;
    at_most(archive, above, most - least);
    field = static_cast<std::int16_t>(least + above);
  });
}

/// Sends perks of a catalogue that has `kinds` of them.
template <class Archive, std::size_t Capacity>
void perk_fields(Archive& archive, BoundedVector<PerkId, Capacity>& perks, std::int64_t kinds) {
  std::size_t count = perks.size();
  archive(as<Count<Capacity>>(count));
  perks.resize(count);
  for (PerkId& perk : perks) at_most(archive, perk, kinds - 1);
}

template <class Archive>
void state_fields(Archive& archive, BodyState& state, const Rules& rules) {
  if constexpr (is_reading<Archive>) state = {};
  archive(up_to<BodyKind::prop>(state.kind), state.team);
  if (state.kind == BodyKind::player) {
    weapon_field(archive, state.weapon, rules);
    archive(as<Count<max_tier>>(state.form));
  } else if (state.kind == BodyKind::enemy) {
    at_most(archive, state.variant, std::ssize(rules.enemies) - 1);
    archive(as<Count<max_body_form>>(state.form));
  } else if (state.kind == BodyKind::prop) {
    at_most(archive, state.variant, std::ssize(rules.props) - 1);
    archive(as<WireId>(state.owner));
  } else if (state.kind == BodyKind::pickup) {
    Item item = state.item();
    item_fields(archive, item, rules);
    state.variant = pickup_state(item).variant;
    state.weapon = item.weapon;
    state.form = item.tier;
  }
  archive(up_to<lives_told_apart - 1>(state.life), up_to<full_health>(state.health),
          as<Count<all_body_flags, 3>>(state.flags));
}

/// Sends a gunner. A zero, or an inventory with only the starting weapon, takes one bit.
template <class Archive>
void gunner_fields(Archive& archive, Gunner& gunner, const Rules& rules) {
  for_each_field(gunner, [&]<class Field>(Field& field, int most) {
    if constexpr (std::is_same_v<Field, Inventory>) {
      if (!whether(archive, field != Inventory{})) return;
      for (WeaponSlot& slot : field) {
        archive(as<Count<max_ammo>>(slot.ammo));
        if (slot.ammo == 0) continue;
        weapon_field(archive, slot.weapon, rules);
        archive(as<Count<max_tier>>(slot.tier));
      }
    } else if (whether(archive, field != Field{})) {
      std::int64_t number = stored_number(field);
      at_most(archive, number, most);
      field = from_stored_number<Field>(number);
    }
  });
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
