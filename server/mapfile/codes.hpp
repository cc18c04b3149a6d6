#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "common/map/map.hpp"

namespace gridfire {

/// A marker, as a CSV map writes it. It stands on grass. The ground's own codes are 00 grass, 01 wall and 02 water.
struct MarkerCode {
  int code = 0;
  MarkerKind kind = MarkerKind::spawn;
  Team team = Team::none;
  /// Where this is empty, an exit, hint, aim, enemy or pickup takes its name from the rest of the cell: `08 caves`.
  std::string_view name;

  [[nodiscard]] constexpr bool names_a_kind() const { return kind == MarkerKind::enemy || kind == MarkerKind::pickup; }
  [[nodiscard]] constexpr bool takes_name() const {
    return name.empty() && kind != MarkerKind::spawn && kind != MarkerKind::flag;
  }
};

inline constexpr std::array marker_codes{
    MarkerCode{3, MarkerKind::spawn},
    MarkerCode{4, MarkerKind::spawn, Team::blue},
    MarkerCode{5, MarkerKind::spawn, Team::red},
    MarkerCode{6, MarkerKind::flag, Team::blue},
    MarkerCode{7, MarkerKind::flag, Team::red},
    MarkerCode{8, MarkerKind::exit},
    MarkerCode{9, MarkerKind::hint},
    MarkerCode{10, MarkerKind::enemy},
    MarkerCode{11, MarkerKind::enemy, Team::none, "wanderer"},
    MarkerCode{12, MarkerKind::enemy, Team::none, "chaser"},
    MarkerCode{13, MarkerKind::enemy, Team::none, "gunner"},
    MarkerCode{14, MarkerKind::enemy, Team::none, "dodger"},
    MarkerCode{15, MarkerKind::enemy, Team::none, "boss"},
    MarkerCode{20, MarkerKind::pickup},
    MarkerCode{21, MarkerKind::pickup, Team::none, "machine_gun"},
    MarkerCode{22, MarkerKind::pickup, Team::none, "shotgun"},
    MarkerCode{23, MarkerKind::pickup, Team::none, "rifle"},
    MarkerCode{24, MarkerKind::pickup, Team::none, "ricochet"},
    MarkerCode{25, MarkerKind::pickup, Team::none, "rocket"},
    MarkerCode{30, MarkerKind::pickup, Team::none, "health"},
    MarkerCode{31, MarkerKind::pickup, Team::none, "ammo"},
    MarkerCode{60, MarkerKind::aim},
};

/// A thing, as a CSV map writes it. What it does is in the rules.
struct ThingCode {
  int code = 0;
  std::string_view name;     ///< Where this is empty, the cell names it: `40 pillar`.
  std::uint32_t colour = 0;  ///< In a picture of the map.
  bool linked = false;       ///< The cell may end in a link: `44 red`.
};

inline constexpr auto thing_codes = std::to_array<ThingCode>({
    {40, "", 0xb8bcc8, true},
    {41, "crate", 0xc8954c},
    {42, "barrel", 0xe8402c},
    {43, "cracked_wall", 0x9a8f86},
    {44, "door", 0x8a5a2b, true},
    {45, "key", 0xffe14a, true},
    {46, "switch", 0x4ae0c0, true},
    {47, "chest", 0xf0b020},
    {48, "bush", 0x2f9a3c},
    {49, "gate", 0x2a9d8f, true},
    {50, "mud", 0x5e4630},
    {51, "ice", 0xbfe8ff},
    {52, "lava", 0xff7a1a},
    {53, "spikes", 0xd0d4dc},
    {54, "pit", 0x08080c},
    {55, "teleporter", 0xc060ff, true},
    {56, "conveyor_north", 0x6c7484},
    {57, "conveyor_east", 0x6c7484},
    {58, "conveyor_south", 0x6c7484},
    {59, "conveyor_west", 0x6c7484},
});

/// A thing without a code of its own has the first.
const ThingCode& code_of_thing(std::string_view name);

/// A map may have these in place of codes, in the order of `Ground`. It may also have `P` for a spawn.
constexpr std::string_view ground_symbols = ".#~";
constexpr std::string_view no_break_space = "\xc2\xa0";

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// What one cell of a grid holds.
struct CellCode {
  Ground ground = Ground::grass;
  const MarkerCode* marker = nullptr;
  std::string_view argument;
  const ThingCode* thing = nullptr;

  [[nodiscard]] bool takes_words() const {
    return marker != nullptr ? marker->takes_name() && marker->kind != MarkerKind::aim
                             : thing != nullptr && thing->linked;
  }
};

/// Returns none for an unknown code.
std::optional<CellCode> parse_code(std::string_view cell);

/// These are in the order of `MarkerKind`.
constexpr std::array<std::string_view, 7> marker_kind_names{"spawn", "enemy", "pickup", "flag", "exit", "hint", "aim"};

/// Gives text such as "1 spawn" or "3 enemies".
std::string count_of_markers(std::ptrdiff_t count, MarkerKind kind);

/// What a spreadsheet calls a cell: "A1" for the top left one, "AB12" for x 27, y 11.
std::string spreadsheet_name(Cell cell);

}  // namespace gridfire
