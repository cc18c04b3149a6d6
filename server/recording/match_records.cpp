#include "server/recording/match_records.hpp"

#include "common/core/overloaded.hpp"
#include "common/protocol/rules_fields.hpp"
#include "common/replay/codes.hpp"
#include "common/replay/records.hpp"

namespace gridfire {

void stored_fields(auto& io, MatchSettings& m) {
  io.code(1, m.mode, stored_modes);
  io.number(2, m.difficulty, 0, Level::hard);
  io.number(3, m.score_limit, 0, INT32_MAX);
  io.number(4, m.time_limit, 0, INT32_MAX);
  io.number(5, m.enemies, 0, max_entities);
  io.number(6, m.damage_scale, 0, INT32_MAX);
  io.flag(7, m.friendly_fire);
  io.flag(8, m.wait_for_ready);
  io.number(9, m.player_slots, 1, max_players);
  io.number(10, m.seed, INT64_MIN, INT64_MAX);
  io.number(20, m.squad_size, 1, max_squad_size);
  io.number(21, m.danger, 0, max_danger);
  io.number(22, m.day, 0, max_day);
}

void stored_fields(auto& io, Gunner& m) {
  int tag = 0;
  for_each_field(m, Overloaded{[&](Inventory& slots, int most) {
                                 for (WeaponSlot& slot : slots) {
                                   io.number(++tag, slot.weapon, 0, max_weapon_kinds - 1);
                                   io.number(++tag, slot.ammo, 0, most);
                                   io.number(++tag, slot.tier, 0, max_tier);
                                 }
                               },
                               [&](auto& number, int most) { io.number(++tag, number, 0, most); }});
}

void stored_fields(auto& io, Build& m) {
  io.number(1, m.ability, 0, max_ability_kinds - 1);
  io.list(2, m.perks);
}

void stored_fields(auto& io, Vec& m) {
  io.number(1, m.x, 0, tiles(max_map_side));
  io.number(2, m.y, 0, tiles(max_map_side));
}

namespace {

struct StoredSetup {
  MatchSettings settings;
  std::string map_name;
  std::string campaign;
};

void stored_fields(auto& io, StoredSetup& m) {
  io.nested(1, m.settings);
  io.text(2, m.map_name);
  io.text(3, m.campaign);
}

struct StoredOrder {
  Order order;
};

template <std::size_t... Kinds>
Order blank_order(std::size_t kind, std::index_sequence<Kinds...> /*kinds*/) {
  return std::array{Order(std::in_place_index<Kinds>)...}[kind];
}

void stored_fields(auto& io, StoredOrder& stored) {
  constexpr std::size_t kinds = std::variant_size_v<Order>;
  std::size_t kind = stored.order.index();
  io.number(1, kind, 0, kinds - 1);
  if (kind != stored.order.index()) stored.order = blank_order(kind, std::make_index_sequence<kinds>());
  const auto player = [&](auto& m) { io.number(2, m.player, 0, max_players - 1); };
  const Overloaded fields{[&](Enter& m) {
                            player(m);
                            io.flag(3, m.bot);
                            io.nested(4, m.gunner);
                            io.nested(5, m.place);
                            io.nested(16, m.build);
                          },
                          [&](PickPerk& m) {
                            player(m);
                            io.number(3, m.round, 0, max_perks_held);
                            io.number(4, m.card, 0, cards_in_offer - 1);
                          },
                          [&](Equip& m) {
                            player(m);
                            io.number(3, m.ability, 0, max_ability_kinds - 1);
                          },
                          [&](Leave& m) { player(m); },
                          [&](Spectate& m) {
                            player(m);
                            io.flag(3, m.spectating);
                          },
                          [&](Suspend& m) {
                            player(m);
                            io.flag(3, m.suspended);
                          },
                          [&](Assign& m) {
                            player(m);
                            io.number(3, m.team.number, 0, max_teams);
                          },
                          [](Begin&) {}};
  std::visit(fields, stored.order);
}

// A step's first column is the hash. Each field of an input has a column after that, which holds a pair of numbers for
// each slot in which it changed: the gap from the last such slot, and the change.

constexpr std::size_t input_columns = 16;
using InputNumbers = std::array<int, input_columns>;

/// Calls `visit(column, field, most)` for each field of an input.
void for_each_input_column(auto& input, auto&& visit) {
  std::size_t column = 0;
  visit(++column, input.aim, Angle::turn - 1);
  for_each_key(input, [&](auto& field, int most) { visit(++column, field, most); });
}

/// No heading at all is -1.
InputNumbers input_numbers(const Input& input) {
  InputNumbers numbers{};
  for_each_input_column(input, Overloaded{[&](std::size_t column, const std::optional<Angle>& angle, int) {
                                            numbers.at(column) = angle ? angle->raw : -1;
                                          },
                                          [&](std::size_t column, const auto& field, int) {
                                            numbers.at(column) = static_cast<int>(stored_number(field));
                                          }});
  return numbers;
}

/// Says whether the result is in range.
bool change_input(Input& input, std::size_t changed_column, int change) {
  bool fits = false;
  for_each_input_column(input, [&]<class T>(std::size_t column, T& field, int most) {
    if (column != changed_column) return;
    if constexpr (std::is_same_v<T, Angle>) {
      field = field + wrap_angle(change);
      fits = true;
    } else if constexpr (std::is_same_v<T, std::optional<Angle>>) {
      const std::int64_t number = std::int64_t{field ? field->raw : -1} + change;
      field = number < 0 ? std::nullopt : std::optional(wrap_angle(number));
      fits = true;
    } else {
      const std::int64_t number = stored_number(field) + change;
      field = from_stored_number<T>(number);
      fits = number >= 0 && number <= most;
    }
  });
  return fits;
}

}  // namespace

Bytes write_setup(const MatchSetup& setup) {
  return to_fields(StoredSetup{setup.settings, setup.map_name, to_text(setup.campaign)});
}

bool read_setup(ByteView bytes, MatchSetup& setup) {
  const auto stored = from_fields<StoredSetup>(bytes);
  if (!stored) return false;
  setup.settings = stored->settings;
  setup.map_name = stored->map_name;
  setup.campaign = parse_campaign(stored->campaign);
  return true;
}

void append_order(Bytes& out, const Order& order) {
  StoredOrder stored{order};
  TaggedWriter(out).nested(order_record, stored);
}

std::optional<Order> read_order(ByteView bytes, const World& world) {
  const auto stored = from_fields<StoredOrder>(bytes);
  const auto has_slot = [&](const auto& m) { return index_of(m.player) < world.players.size(); };
  const auto in_rules = [&](WeaponSlot slot) { return world.rules.find(slot.weapon) != nullptr; };
  const Overloaded fits{
      [&](const Enter& m) { return has_slot(m) && (!m.gunner || std::ranges::all_of(m.gunner->slots, in_rules)); },
      [](const Begin&) { return true; }, has_slot};
  return stored && std::visit(fits, stored->order) ? std::optional(stored->order) : std::nullopt;
}

void StepTrack::write(std::span<const Input> inputs, std::uint64_t hash, Bytes& out) {
  columns_.resize(input_columns);
  append_unsigned(columns_[0], static_cast<std::uint32_t>(hash));
  std::array<std::size_t, input_columns> next_slot{};
  for (std::size_t slot = 0; slot < inputs_.size(); ++slot) {
    if (inputs[slot] == inputs_[slot]) continue;
    const InputNumbers before = input_numbers(std::exchange(inputs_[slot], inputs[slot]));
    const InputNumbers after = input_numbers(inputs[slot]);
    for (std::size_t column = 1; column < input_columns; ++column) {
      if (after[column] == before[column]) continue;
      append_unsigned(columns_[column], slot - std::exchange(next_slot[column], slot + 1));
      append_number(columns_[column], after[column] - before[column]);
    }
  }
  append_columns(out, step_record, columns_);
}

std::optional<std::uint32_t> StepTrack::read(ByteView bytes) {
  std::array<ByteView, input_columns> columns;
  if (!find_columns(bytes, columns)) return std::nullopt;
  for (std::size_t column = 1; column < input_columns; ++column) {
    for (std::size_t slot = 0; const auto gap = take_unsigned(columns[column]); ++slot) {
      const auto change = take_number(columns[column]);
      if (!change || *gap >= inputs_.size() - slot) return std::nullopt;
      slot += *gap;
      if (!change_input(inputs_[slot], column, static_cast<int>(*change))) return std::nullopt;
    }
  }
  return take_unsigned(columns[0]);
}

}  // namespace gridfire
