// This file draws the two pages that set up a match: for playing alone, and for hosting.

#include <utility>

#include "client/assets/mode_styles.hpp"
#include "client/ui/menus/map_picture.hpp"
#include "client/ui/menus/menus.hpp"

namespace gridfire {
namespace {

void draw_card_face(Canvas& canvas, Box box, const ModeStyle& card) {
  const Box art = (canvas.narrow() ? box.cut_left(140) : box.cut_top(box.h - 80)).inset(6);
  canvas.fill(art, theme::well, 5);
  canvas.fill(art, {card.colour, 0.26F}, 5);
  for (const auto& [picture, side] : {std::pair{card.left, -1.F}, {card.right, 1.F}}) {
    canvas.icon(sprite_named(picture.sprite), art.middle() + Vec2(side * std::min(32.F, art.w / 4.5F), 0), picture.size,
                {}, {picture.faces_left ? -1.F : 1.F, 0});
  }
  box = box.inset(8, 2);
  const std::string_view title = facts_of(card.mode).title;
  canvas.text(title, box.cut_top(24, 2),
              canvas.width_of(title, theme::strong) > box.w ? theme::small_strong : theme::strong);
  canvas.paragraph(card.blurb, box, theme::note);
}

/// Returns the height of a row of widgets, which is that of `count` rows where they are stacked.
float row_height(const Canvas& canvas, float height, int count) {
  return canvas.narrow() ? (height + 8) * as_float(count) - 8 : height;
}

}  // namespace

Box one_of(const Canvas& canvas, Box box, std::size_t index, std::size_t count) {
  if (!canvas.narrow()) return box.column(index, count, count > 5 ? 8 : 12);
  const float pitch = (box.h + 8) / as_float(count);
  return {box.x, box.y + pitch * as_float(index), box.w, pitch - 8};
}

std::optional<ModeKind> Menus::mode_cards(Gui& gui, Box row, const MenuData& data, std::optional<ModeKind> chosen) {
  std::optional<ModeKind> clicked;
  Canvas& canvas = gui.canvas;
  std::array<Box, mode_styles.size()> map_boxes;
  for (std::size_t i = 0; i < mode_styles.size(); ++i) {
    const ModeStyle& card = mode_styles[i];
    Box box = one_of(canvas, row, i, mode_styles.size());
    map_boxes[i] = box.cut_bottom(canvas.narrow() ? 40 : 128, canvas.narrow() ? 4 : 8);
    if (gui.tile(widget_id("mode", i), box).activated) clicked = card.mode;
    draw_card_face(canvas, box, card);
    if (chosen == card.mode) canvas.stroke(box, theme::accent, theme::radius, 3);
  }
  for (std::size_t i = 0; i < mode_styles.size(); ++i) {
    const auto index = static_cast<std::size_t>(mode_styles[i].mode);
    const std::vector<std::string>& maps = data.content.maps[index];
    if ((chosen && chosen != mode_styles[i].mode) || maps.empty()) continue;
    const std::string& map = maps[static_cast<std::size_t>(map_choices_[index]) % maps.size()];
    const auto found = data.content.previews.find(map);
    const MapPreview* preview = found == data.content.previews.end() ? nullptr : &found->second;
    Box box = map_boxes[i];
    draw_map_picture(canvas, canvas.narrow() ? box.cut_left(64, 8) : box.cut_top(68, 4), preview);
    canvas.text(map_size_of(preview), canvas.narrow() ? box.cut_right(140) : box.cut_bottom(20), theme::note.centred());
    gui.stepper(widget_id("map", i), box, "", Phrase::title(map), map_choices_[index], static_cast<int>(maps.size()));
  }
  return clicked;
}

void Menus::level_steppers(Gui& gui, Box row) {
  constexpr int levels = level_names.size();
  gui.stepper(widget_id("enemies"), one_of(gui.canvas, row, 0, 3), "Enemies", Phrase::title(level_names[difficulty_]),
              difficulty_, levels);
  const int unlocked = progress_.best(Best::danger);
  gui.stepper(widget_id("danger"), one_of(gui.canvas, row, 1, 3), "Danger",
              unlocked == 0  ? Phrase("Win to unlock")
              : danger_ == 0 ? Phrase("None")
                             : Phrase("{}", danger_),
              danger_, unlocked + 1);
  gui.stepper(widget_id("bots"), one_of(gui.canvas, row, 2, 3), "Bots",
              Phrase::title(bots_ == 0 ? "none" : level_names[bots_ - 1]), bots_, levels + 1);
}

Launch Menus::launch_of(ModeKind mode, const MenuData& data) const {
  const std::vector<std::string>& maps = data.content.maps[static_cast<std::size_t>(mode)];
  const int map = map_choices_[static_cast<std::size_t>(mode)];
  return {.mode = mode,
          .map = map > 0 && map < std::ssize(maps) ? maps[map] : "",
          .difficulty = static_cast<Level>(difficulty_),
          .danger = danger_,
          .bots = bots_ == 0 ? std::nullopt : std::optional(static_cast<Level>(bots_ - 1))};
}

MenuChoice Menus::start(Launch launch, const MenuData& data) {
  if (launch.mode != ModeKind::campaign || !data.content.campaign_saved) return launch;
  held_back_ = std::move(launch);
  return {};
}

MenuChoice Menus::ask_about_campaign(Gui& gui) {
  Box box = gui.dialog("You have a saved campaign", 600, 200);
  gui.canvas.text("Starting anew takes its place in the menu.", box.cut_top(24), theme::body);
  Box foot = box.cut_bottom(44);
  const float width = gui.canvas.narrow() ? 136 : 160;
  const bool resumed = gui.button(foot.cut_right(width, 8), "Continue it", Emphasis::primary);
  const bool renewed = gui.button(foot.cut_right(width, 8), "Start anew", Emphasis::danger);
  if (gui.button(foot.cut_left(std::min(foot.w, 140.F)), "Back") || gui.cancelled()) held_back_.reset();
  if (!held_back_ || (!resumed && !renewed)) return {};
  held_back_->new_campaign = renewed;
  if (resumed) held_back_->map.clear();
  return *std::exchange(held_back_, std::nullopt);
}

MenuChoice Menus::draw_modes(Gui& gui, const MenuData& data) {
  Box box = gui.dialog("Choose a mode", 1200, gui.canvas.narrow() ? 1310 : 570);
  Box foot = box.cut_bottom(44, 20);
  const Box levels = box.cut_bottom(row_height(gui.canvas, 44, 3), 16);
  const std::optional<ModeKind> mode = mode_cards(gui, box, data, std::nullopt);
  level_steppers(gui, levels);
  back_button(gui, foot.cut_left(140, 24));
  gui.canvas.text(
      gui.canvas.narrow() ? "Pick a card to start." : "Pick a card to start. The match stays on this computer.", foot,
      theme::note.to_right());
  if (mode) return start(launch_of(*mode, data), data);
  return {};
}

MenuChoice Menus::draw_host(Gui& gui, const MenuData& data) {
  Box box = gui.dialog("Host for friends", 1200, gui.canvas.narrow() ? 1600 : 704);
  Box foot = gui.main_row(box, 20);
  const bool started = gui.button(foot.cut_right(220, 24), "Start hosting", Emphasis::primary);
  const Box hub = box.cut_bottom(row_height(gui.canvas, 68, 2), 8);
  const Box access = box.cut_bottom(row_height(gui.canvas, 68, 2), 12);
  const Box levels = box.cut_bottom(row_height(gui.canvas, 44, 3), 12);
  hosted_mode_ = mode_cards(gui, box, data, hosted_mode_).value_or(hosted_mode_);
  level_steppers(gui, levels);

  Box password = one_of(gui.canvas, access, 0, 2);
  gui.field(password.cut_top(44, 4), password_, {.placeholder = "No password", .most_bytes = 64});
  gui.canvas.text(password_.empty() ? "Anyone who finds this game can join it." : "The password. The link carries it.",
                  password.inset(16, 0), theme::note);
  Box router = one_of(gui.canvas, access, 1, 2);
  gui.toggle(router.cut_top(44, 4), "Open the port on my router (UPnP)", upnp_);
  gui.canvas.text("For friends who are not on your network.", router.inset(16, 0), theme::note);
  const bool hub_is_good = hub_row(gui, hub, data, started);
  back_button(gui, foot.cut_left(140, 24));
  if (foot.w > 320) gui.canvas.text("Next comes the lobby, with a link to send.", foot, theme::note.to_right());
  if (!started || !hub_is_good) return {};

  Launch launch = launch_of(hosted_mode_, data);
  launch.hosted = true;
  launch.upnp = upnp_;
  launch.password = password_;
  launch.hub = preferences_.hub;
  launch.listed = listed_ && !launch.hub.empty();
  return start(launch, data);
}

}  // namespace gridfire
