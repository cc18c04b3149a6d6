#include "client/ui/menus/settings_page.hpp"

#include "common/protocol/messages.hpp"

namespace gridfire {

void SettingsPage::draw_general(Gui& gui, Box box, Preferences& preferences) {
  Canvas& canvas = gui.canvas;
  canvas.text("YOUR NAME", box.cut_top(20, 6), theme::caption);
  if (!name_) name_ = preferences.name;
  gui.field(box.cut_top(44, 24), *name_, {.placeholder = "Name", .most_bytes = PlayerName::limit});
  if (const PlayerName name(*name_); !name.empty()) preferences.name = name.str();

  canvas.text("SOUND AND PICTURE", box.cut_top(20, 6), theme::caption);
  if (gui.slider(box.cut_top(44, 8), "Volume", preferences.volume)) gui.audio.play(Sound::pistol);
  gui.toggle(box.cut_top(44, 8), "Full screen", preferences.full_screen);
  gui.toggle(box.cut_top(44, 8), "Screen shake", preferences.shake);
  gui.toggle(box.cut_top(44, 16), "Network graph", preferences.network_graph);
  canvas.paragraph("The mouse or the right stick aims, and the left stick moves. Keys 1 to 8 choose a weapon.", box,
                   theme::note);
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
    Box row = box.cut_top(28, 4);
    canvas.text(action <= Action::right ? Phrase("Move {}", action_names[number]) : Phrase::title(action_names[number]),
                row.cut_left(label_width), theme::small);
    for (std::size_t i = 0; i < slot_titles.size(); ++i) {
      const Box cell = row.column(i, slot_titles.size(), 6);
      const bool listening = listening_ == Slot{action, i};
      const Emphasis emphasis = listening ? Emphasis::primary : Emphasis::plain;
      if (gui.tile(widget_id(action_names[number], i), cell, emphasis).activated) listening_ = {action, i};
      if (listening) {
        canvas.text("Press…", cell, theme::small_strong.in(palette::ink).centred());
      } else if (const Button button = bindings.of(action)[i]) {
        canvas.text(button.label(), cell, theme::small_strong.centred());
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
    if (gives_up || bindings.bind(action, index, button == "Delete" ? Button{} : button)) {
      listening_.reset();
      break;
    }
  }
  gui.navigator.drop_step();
}

bool SettingsPage::draw(Gui& gui, Preferences& preferences) {
  if (listening_) capture(gui, preferences.bindings);
  Box box = gui.dialog("Settings", 960, 612);
  Box foot = box.cut_bottom(44, 16);
  draw_general(gui, box.cut_left(320, 48), preferences);
  draw_bindings(gui, box, preferences.bindings);

  const bool done = gui.button(foot.cut_left(140, 24), "Done", Emphasis::primary) || gui.cancelled();
  if (gui.button(foot.cut_right(180, 24), "Reset controls")) preferences.bindings = {};
  if (listening_) {
    gui.canvas.text("Press the new button. Esc keeps the old one; Delete clears it.", foot,
                    theme::small.in(theme::accent).to_right());
  }
  if (done) *this = {};
  return !done;
}

}  // namespace gridfire
