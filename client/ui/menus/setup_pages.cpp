// This file draws the two pages that set up a match: for playing alone, and for hosting.

#include <utility>

#include "client/ui/menus/menus.hpp"

namespace gridfire {
namespace {

struct ModeCard {
  ModeKind mode;
  std::string_view blurb;
  std::uint32_t colour;
  std::string_view left;
  std::string_view right;
};

constexpr auto mode_deck = std::to_array<ModeCard>({
    {ModeKind::horde, "Hold out against growing waves.", palette::monster, "player_own", "enemy/chaser"},
    {ModeKind::campaign, "Fight from map to map, up to the boss.", palette::health, "player_own", "exit"},
    {ModeKind::dm, "No teams. The most kills wins.", palette::foe, "player_own", "skull"},
    {ModeKind::tdm, "Two teams race to the score limit.", palette::ally, "player_ally", "player_foe"},
    {ModeKind::ctf, "Steal their flag, and guard your own.", palette::gold, "flag_ally", "flag_foe"},
});
static_assert(mode_deck.size() == mode_facts.size(), "each mode needs a card");

void draw_card_face(Canvas& canvas, Box box, const ModeCard& card) {
  const Box art = box.cut_top(box.h - 80).inset(6);
  canvas.fill(art, theme::well, 5);
  canvas.fill(art, {card.colour, 0.26F}, 5);
  for (const auto& [sprite, side] : {std::pair{card.left, -1.F}, {card.right, 1.F}}) {
    const bool turned = sprite == "enemy/chaser" || sprite == "player_foe";
    const float size = sprite == "exit" ? 44.F : sprite == "skull" ? 54.F : 62.F;
    canvas.icon(sprite_named(sprite), art.middle() + Vec2(side * 38, 0), size, {}, {turned ? -1.F : 1.F, 0});
  }
  box = box.inset(10, 2);
  canvas.text(facts_of(card.mode).title, box.cut_top(24, 2), theme::strong);
  canvas.paragraph(card.blurb, box, theme::note);
}

}  // namespace

std::optional<ModeKind> Menus::mode_cards(Gui& gui, Box row, const MenuData& data, std::optional<ModeKind> chosen) {
  std::optional<ModeKind> clicked;
  const Box maps_row = row.cut_bottom(36, 8);
  for (std::size_t i = 0; i < mode_deck.size(); ++i) {
    const ModeCard& card = mode_deck[i];
    const Box box = row.column(i, mode_deck.size(), 12);
    if (gui.tile(widget_id("mode", i), box).activated) clicked = card.mode;
    draw_card_face(gui.canvas, box, card);
    if (chosen == card.mode) gui.canvas.stroke(box, theme::accent, theme::radius, 3);
  }
  for (std::size_t i = 0; i < mode_deck.size(); ++i) {
    const ModeKind mode = mode_deck[i].mode;
    if (chosen && chosen != mode) continue;
    const auto index = static_cast<std::size_t>(mode);
    const std::string map = launch_of(mode, data).map;
    gui.stepper(widget_id("map", i), maps_row.column(i, mode_deck.size(), 12), "",
                map.empty() ? Phrase("Default map") : Phrase::title(map), map_choices_[index],
                1 + static_cast<int>(data.content.maps[index].size()));
  }
  return clicked;
}

void Menus::level_steppers(Gui& gui, Box row) {
  constexpr int levels = level_names.size();
  gui.stepper(widget_id("enemies"), row.column(0, 2, 12), "Enemies", Phrase::title(level_names[difficulty_]),
              difficulty_, levels);
  gui.stepper(widget_id("bots"), row.column(1, 2, 12), "Bots",
              Phrase::title(bots_ == 0 ? "none" : level_names[bots_ - 1]), bots_, levels + 1);
}

Launch Menus::launch_of(ModeKind mode, const MenuData& data) const {
  const std::vector<std::string>& maps = data.content.maps[static_cast<std::size_t>(mode)];
  const int map = map_choices_[static_cast<std::size_t>(mode)];
  return {.mode = mode,
          .map = map > 0 && map <= std::ssize(maps) ? maps[map - 1] : "",
          .difficulty = static_cast<Level>(difficulty_),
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
  const bool resumed = gui.button(foot.cut_right(160, 8), "Continue it", Emphasis::primary);
  const bool renewed = gui.button(foot.cut_right(160), "Start anew", Emphasis::danger);
  if (gui.button(foot.cut_left(140), "Back") || gui.cancelled()) held_back_.reset();
  if (!held_back_ || (!resumed && !renewed)) return {};
  held_back_->new_campaign = renewed;
  if (resumed) held_back_->map.clear();
  return *std::exchange(held_back_, std::nullopt);
}

MenuChoice Menus::draw_modes(Gui& gui, const MenuData& data) {
  Box box = gui.dialog("Choose a mode", 984, 520);
  Box foot = box.cut_bottom(44, 24);
  const Box levels = box.cut_bottom(44, 24);
  const std::optional<ModeKind> mode = mode_cards(gui, box, data, std::nullopt);
  level_steppers(gui, levels);
  back_button(gui, foot.cut_left(140, 24));
  gui.canvas.text("Pick a card to start. The match stays on this computer.", foot, theme::note.to_right());
  if (mode) return start(launch_of(*mode, data), data);
  return {};
}

MenuChoice Menus::draw_host(Gui& gui, const MenuData& data) {
  Box box = gui.dialog("Host for friends", 984, 668);
  Box foot = box.cut_bottom(44, 20);
  const bool started = gui.button(foot.cut_right(220, 24), "Start hosting", Emphasis::primary);
  const Box hub = box.cut_bottom(68, 8);
  Box notes = box.cut_bottom(20, 4);
  const Box access = box.cut_bottom(44, 12);
  const Box levels = box.cut_bottom(44, 20);
  hosted_mode_ = mode_cards(gui, box, data, hosted_mode_).value_or(hosted_mode_);
  level_steppers(gui, levels);

  gui.field(access.column(0, 2, 12), password_, {.placeholder = "No password", .most_bytes = 64});
  gui.canvas.text(
      password_.empty() ? "Anyone who finds this game can join it." : "The password. The invite carries it.",
      notes.column(0, 2, 12).inset(16, 0), theme::note);
  gui.toggle(access.column(1, 2, 12), "Open the port on my router (UPnP)", upnp_);
  gui.canvas.text("For friends who are not on your network.", notes.column(1, 2, 12).inset(16, 0), theme::note);
  const bool hub_is_good = hub_row(gui, hub, data, started);
  back_button(gui, foot.cut_left(140, 24));
  gui.canvas.text("Next, you get an invite to send.", foot, theme::note.to_right());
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
