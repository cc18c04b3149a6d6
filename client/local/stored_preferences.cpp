// This file keeps a player's `Preferences` in settings.toml.

#include "client/local/file_storage.hpp"
#include "client/local/stored_entries.hpp"
#include "common/hub/hub_names.hpp"

namespace gridfire {
namespace {

/// The settings may hold the token of a closed hub.
constexpr StoredFormat settings_format{.access = FileAccess::owner_only};
constexpr std::string_view settings_file = "settings.toml";

Button stored_button(const toml::node& node) {
  const auto name = stored_value<std::string>(node, "a list of names");
  for (const std::string_view known : button_names) {
    if (folded(known) == folded(name)) return *Button::named(known);
  }
  throw Error("names an unknown button, '{}'", name);
}

/// Returns whether it knows every action.
bool read_bindings(const toml::node& node, Bindings& bindings) {
  bool all_known = true;
  if (!node.is_table()) throw Error("must be a table");
  for (const auto& [key, value] : *node.as_table()) {
    const std::optional<Action> action = named<Action>(action_names, key.str());
    if (!action) {
      all_known = false;
      continue;
    }
    const toml::array& buttons = stored_list(value);
    if (buttons.size() > Bindings::Slots().size()) throw Error("has more than three buttons for '{}'", key.str());
    for (std::size_t slot = 0; slot < buttons.size(); ++slot) {
      const Button button = stored_button(buttons[slot]);
      if (!bindings.bind(*action, slot, button))
        throw Error("cannot have '{}' there for '{}'", button.name(), key.str());
    }
  }
  return all_known;
}

constexpr std::array<std::pair<std::string_view, bool Preferences::*>, 6> stored_switches{
    {{"full_screen", &Preferences::full_screen},
     {"shake", &Preferences::shake},
     {"fewer_flashes", &Preferences::fewer_flashes},
     {"aim_assist", &Preferences::aim_assist},
     {"rumble", &Preferences::rumble},
     {"network_graph", &Preferences::network_graph}}};

constexpr std::array<std::pair<std::string_view, std::string Preferences::*>, 5> stored_names{
    {{"name", &Preferences::name},
     {"colour", &Preferences::colour},
     {"hat", &Preferences::hat},
     {"ability", &Preferences::ability},
     {"team", &Preferences::team}}};

constexpr std::array<std::pair<std::string_view, int Preferences::*>, 3> stored_sliders{
    {{"volume", &Preferences::volume},
     {"music_volume", &Preferences::music_volume},
     {"effects_volume", &Preferences::effects_volume}}};

bool read_preference(std::string_view key, const toml::node& value, Preferences& preferences) {
  const auto toggle = std::ranges::find(stored_switches, key, [](const auto& entry) { return entry.first; });
  const auto name = std::ranges::find(stored_names, key, [](const auto& entry) { return entry.first; });
  const auto slider = std::ranges::find(stored_sliders, key, [](const auto& entry) { return entry.first; });
  if (toggle != stored_switches.end()) {
    preferences.*toggle->second = stored_value<bool>(value, "true or false");
  } else if (name != stored_names.end()) {
    preferences.*name->second = PlayerName(stored_value<std::string>(value, "text in quotes")).str();
  } else if (key == "hub") {
    preferences.hub = clean_text(stored_value<std::string>(value, "text in quotes"), max_hub_text);
  } else if (slider != stored_sliders.end()) {
    preferences.*slider->second = stored_count(value, 100);
  } else if (key == "hud_size") {
    const int size = value.value_or(0);
    if (std::ranges::count(hud_sizes, size) == 0) throw Error("must be 75, 100, 125 or 150");
    preferences.hud_size = size;
  } else if (key == "window_size") {
    const Vec2i size(value.at_path("[0]").value_or(0), value.at_path("[1]").value_or(0));
    if (std::min(size.x, size.y) < 1) throw Error("must be a width and a height, such as [1280, 720]");
    preferences.window_size = size;
  } else if (key == "keys") {
    return read_bindings(value, preferences.bindings);
  } else {
    return false;
  }
  return true;
}

}  // namespace

Preferences FileStorage::load_preferences() const {
  Preferences preferences;
  const auto read = [&](std::string_view key, const toml::node& value) {
    return read_preference(key, value, preferences);
  };
  const EntriesRead outcome = load_entries(config_ / settings_file, settings_format, read, warn_);
  settings_unread_ = outcome == EntriesRead::unreadable;
  if (outcome == EntriesRead::set_aside) save_preferences(preferences);
  return preferences;
}

void FileStorage::save_preferences(const Preferences& preferences) const {
  if (settings_unread_) return;
  toml::table keys;
  for (std::size_t action = 0; action < action_names.size(); ++action) {
    toml::array buttons;
    for (const Button button : preferences.bindings.of(static_cast<Action>(action))) buttons.push_back(button.name());
    keys.insert(action_names[action], std::move(buttons));
  }
  toml::table table{{"hub", preferences.hub}, {"keys", std::move(keys)}};
  for (const auto& [key, member] : stored_names) table.insert(key, preferences.*member);
  for (const auto& [key, member] : stored_sliders) table.insert(key, preferences.*member);
  table.insert("hud_size", preferences.hud_size);
  if (const auto size = preferences.window_size) table.insert("window_size", toml::array{size->x, size->y});
  for (const auto& [key, member] : stored_switches) table.insert(key, preferences.*member);
  save_entries(config_ / settings_file, settings_format, std::move(table), warn_);
}

}  // namespace gridfire
