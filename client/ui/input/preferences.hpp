#pragma once

#include <array>
#include <string>

#include "client/platform/buttons.hpp"
#include "client/platform/geometry.hpp"

namespace gridfire {

// clang-format off
enum class Action : std::uint8_t {
  up, down, left, right, fire, hop, next_weapon, previous_weapon, scores, chat, team_chat, ready, network_graph,
  ability, drop, ping, emote,
};
constexpr std::array<std::string_view, 17> action_names{
  "up", "down", "left", "right", "fire", "hop", "next_weapon", "previous_weapon", "scores", "chat", "team_chat",
  "ready", "network_graph", "ability", "drop", "ping", "emote",
};
// clang-format on

/// Says which buttons do what. Each action has two on the keyboard or the mouse, and one on the gamepad.
class Bindings {
 public:
  static constexpr std::size_t gamepad_slot = 2;
  using Slots = std::array<Button, 3>;

  [[nodiscard]] const Slots& of(Action action) const { return slots_[static_cast<std::size_t>(action)]; }
  [[nodiscard]] std::optional<Action> action_of(Button button) const;
  /// Returns the button to name on screen.
  [[nodiscard]] Button shown(Action action, bool gamepad) const;

  /// An action that had `button` gets the one that it replaces. Returns false, with no change, for a button of the
  /// wrong device for the slot, or one that has a fixed meaning.
  bool bind(Action action, std::size_t slot, Button button);

  friend bool operator==(const Bindings&, const Bindings&) = default;

 private:
  std::array<Slots, action_names.size()> slots_{{
      {"W", "Up", "Pad up"},
      {"S", "Down", "Pad down"},
      {"A", "Left", "Pad left"},
      {"D", "Right", "Pad right"},
      {"Left click", "Shift", "Pad RT"},
      {"Space", "Right click", "Pad LT"},
      {"E", "Wheel down", "Pad RB"},
      {"Q", "Wheel up", "Pad X"},
      {"Tab", "", "Pad Back"},
      {"Enter", "", ""},
      {"T", "", ""},
      {"R", "", "Pad Y"},
      {"F3", "", ""},
      {"F", "Mouse 4", "Pad LB"},
      {"X", "", "Pad B"},
      {"G", "Middle click", "Pad R3"},
      {"C", "", "Pad L3"},
  }};
};

/// These are in per cent.
inline constexpr std::array hud_sizes{75, 100, 125, 150};

/// Holds what the Settings screen sets.
struct Preferences {
  std::string name;
  /// These four are names, which outlast changes to the lists that they come from. An empty one is not chosen yet.
  std::string colour;
  std::string hat;
  std::string ability;
  std::string team;  ///< It is "blue", "red", or empty for either.
  std::string hub;   ///< The player has named this hub, as `HOST[:PORT][?TOKEN]`.
  /// These three are in per cent. The first applies on top of the other two.
  int volume = 70;
  int music_volume = 100;
  int effects_volume = 100;
  bool full_screen = false;
  bool shake = true;
  bool network_graph = false;
  bool fewer_flashes = false;
  bool aim_assist = true;
  bool rumble = true;
  std::optional<Vec2i> window_size;  ///< The player last made the window this large.
  int hud_size = 100;                ///< This is one of `hud_sizes`.
  Bindings bindings;

  friend bool operator==(const Preferences&, const Preferences&) = default;
};

}  // namespace gridfire
