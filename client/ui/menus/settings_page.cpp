#include "client/ui/menus/settings_page.hpp"

#include <algorithm>

#include "common/protocol/messages.hpp"

namespace gridfire {
namespace {

constexpr float binding_pitch = 30;

Phrase title_of(Action action) {
  const std::string_view name = action_names[static_cast<std::size_t>(action)];
  return action <= Action::right ? Phrase("Move {}", name) : Phrase::title(name);
}

/// Fills four rows of two.
void draw_comfort(Gui& gui, Box box, Preferences& preferences) {
  Box row = box.cut_top(44, 8);
  gui.toggle(row.column(0, 2, 8), "Full screen", preferences.full_screen);
  gui.toggle(row.column(1, 2, 8), "Network graph", preferences.network_graph);
  row = box.cut_top(44, 8);
  gui.toggle(row.column(0, 2, 8), "Screen shake", preferences.shake);
  gui.toggle(row.column(1, 2, 8), "Fewer flashes", preferences.fewer_flashes);
  row = box.cut_top(44, 8);
  gui.toggle(row.column(0, 2, 8), "Aim assistance", preferences.aim_assist);
  gui.toggle(row.column(1, 2, 8), "Rumble", preferences.rumble);
  auto size = static_cast<int>(std::ranges::find(hud_sizes, preferences.hud_size) - hud_sizes.begin());
  gui.stepper(widget_id("HUD size"), box, "HUD size", Phrase("{}%", preferences.hud_size), size,
              static_cast<int>(hud_sizes.size()));
  preferences.hud_size = hud_sizes.at(static_cast<std::size_t>(size));
}

}  // namespace

std::string rebind(Bindings& bindings, Action action, std::size_t slot, Button button, PadStyle style) {
  const std::optional<Action> holder = bindings.action_of(button);
  const Button replaced = bindings.of(action)[slot];
  if (!bindings.bind(action, slot, button)) {
    if (button.on_gamepad() == (slot == Bindings::gamepad_slot))
      return fmt::format("{} has a fixed meaning.", button.label(style));
    return button.on_gamepad() ? "That place takes a key or a mouse button." : "That place takes a gamepad's button.";
  }
  if (holder && holder != action) {
    const std::string lost = fmt::format("{} was taken from {}", button.label(style), title_of(*holder).view());
    if (replaced) return fmt::format("{}, which has {} instead.", lost, replaced.label(style));
    const bool has_another = static_cast<bool>(bindings.shown(*holder, button.on_gamepad()));
    return lost + (has_another ? "." : ", which is left without a key.");
  }
  return button.digit() ? fmt::format("{} does this in place of choosing a weapon.", button.label(style)) : "";
}

void SettingsPage::draw_general(Gui& gui, Box box, Preferences& preferences) {
  Canvas& canvas = gui.canvas;
  canvas.text("YOUR NAME", box.cut_top(20, 6), theme::caption);
  if (!name_) name_ = preferences.name;
  gui.field(box.cut_top(44, 24), *name_,
            {.placeholder = "Name", .most_bytes = PlayerName::limit, .tap_selects_all = true});
  if (const PlayerName name(*name_); !name.empty()) preferences.name = name.str();

  canvas.text("SOUND AND PICTURE", box.cut_top(20, 6), theme::caption);
  if (gui.slider(box.cut_top(44, 8), "Volume", preferences.volume)) gui.audio.play(Sound::pistol);
  gui.slider(box.cut_top(44, 8), "Music", preferences.music_volume);
  if (gui.slider(box.cut_top(44, 8), "Effects", preferences.effects_volume)) gui.audio.play(Sound::pistol);
  draw_comfort(gui, box.cut_top(4 * 52 - 8), preferences);
}

void SettingsPage::draw_bindings(Gui& gui, Box box, const Bindings& bindings) {
  Canvas& canvas = gui.canvas;
  constexpr float label_width = 144;
  Box heads = box.cut_top(20, 6);
  canvas.text("CONTROLS", heads.cut_left(label_width), theme::caption);
  constexpr std::array<std::string_view, 3> slot_titles{"KEY", "OTHER KEY", "GAMEPAD"};
  for (std::size_t i = 0; i < slot_titles.size(); ++i) {
    canvas.text(slot_titles[i], heads.column(i, slot_titles.size(), 6), theme::caption.centred());
  }
  for (std::size_t number = 0; number < action_names.size(); ++number) {
    const auto action = static_cast<Action>(number);
    Box row = box.cut_top(binding_pitch - 3, 3);
    canvas.text(title_of(action), row.cut_left(label_width), theme::small);
    for (std::size_t i = 0; i < slot_titles.size(); ++i) {
      const Box cell = row.column(i, slot_titles.size(), 6);
      const bool listening = listening_ == Slot{action, i};
      const Emphasis emphasis = listening ? Emphasis::primary : Emphasis::plain;
      if (gui.tile(widget_id(action_names[number], i), cell, emphasis).activated) {
        listening_ = {action, i};
        remark_.clear();
      }
      if (listening) {
        canvas.text("Press…", cell, theme::small_strong.in(palette::ink).centred());
      } else if (const Button button = bindings.of(action)[i]) {
        canvas.text(button.label(gui.pad_style), cell, theme::small_strong.centred());
      } else {
        canvas.text("–", cell, theme::note.centred());
      }
    }
  }
}

void SettingsPage::capture(Gui& gui, Bindings& bindings) {
  const auto [action, index] = *listening_;
  for (const InputEvent& event : gui.navigator.events()) {
    if (event.kind != InputEvent::Kind::press || event.repeat) continue;
    const Button button = event.button;
    const bool gives_up =
        button == "Esc" || button == "Pad Start" || (button == "Pad B" && index != Bindings::gamepad_slot);
    const Button wanted = button == "Delete" ? Button{} : button;
    remark_ = gives_up ? "" : rebind(bindings, action, index, wanted, event.pad_style);
    if (gives_up || bindings.of(action)[index] == wanted) {
      listening_.reset();
      break;
    }
  }
  gui.navigator.drop_step();
}

bool SettingsPage::draw(Gui& gui, Preferences& preferences, std::optional<IdentityMove>* asked) {
  if (listening_) capture(gui, preferences.bindings);
  const bool narrow = gui.canvas.narrow();
  const bool with_bindings = bindings_asked_for_ || !gui.canvas.touch_screen();
  const float general = asked != nullptr ? 552 : 500;
  const float bindings = with_bindings ? 26 + binding_pitch * action_names.size() : 0;
  Box box = gui.dialog("Settings", 960, 108 + (narrow ? bindings + general + 60 : std::max(bindings, general + 44)));
  Box left = narrow || !with_bindings ? box.cut_top(general + 44, 16) : box.cut_left(416, 32);
  const Box foot = gui.main_row(left, 16);
  const Box identity = asked != nullptr ? left.cut_bottom(44, 8) : Box();
  draw_general(gui, left, preferences);
  if (asked != nullptr) {
    if (gui.button(identity.column(0, 2, 8), "Export identity")) *asked = IdentityMove::to_file;
    if (gui.button(identity.column(1, 2, 8), "Import identity")) *asked = IdentityMove::from_file;
  }
  if (with_bindings) draw_bindings(gui, box, preferences.bindings);

  const bool done = gui.button(foot.column(0, 2, 8), "Done", Emphasis::primary) || gui.cancelled();
  if (!with_bindings) {
    bindings_asked_for_ = gui.button(foot.column(1, 2, 8), "Keys and pad");
  } else if (gui.button(foot.column(1, 2, 8), "Reset controls")) {
    preferences.bindings = {};
    remark_.clear();
  }
  if (listening_ || !remark_.empty()) {
    // The page may be scrolled, so this stands at the screen's edge.
    const std::string_view prompt = "Press the new button. Esc keeps the old one; Delete clears it.";
    const Box strip = gui.canvas.bounds().cut_top(64).centred(std::min(560.F, gui.canvas.bounds().w - 16), 40);
    gui.canvas.end_layer();
    gui.canvas.fill(strip, theme::well, theme::radius);
    gui.canvas.stroke(strip, palette::gold, theme::radius);
    gui.canvas.text(remark_.empty() ? prompt : remark_, strip.inset(8, 0), theme::small.centred());
  }
  if (done) *this = {};
  return !done;
}

}  // namespace gridfire
