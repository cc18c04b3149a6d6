// This file draws the lobby's tab for the player's own choices, which are kept in the preferences.

#include <algorithm>
#include <array>

#include "client/assets/cosmetics.hpp"
#include "client/assets/looks.hpp"
#include "client/ui/menus/lobby/lobby_screen.hpp"
#include "client/ui/widgets/portrait.hpp"

namespace gridfire {
namespace {

/// Lays `count` tiles out in rows from the top of `box`, draws each one's face, and returns the one that was chosen.
std::optional<std::size_t> pick_tile(Gui& gui, Box& box, std::string_view title, std::size_t count,
                                     std::optional<std::size_t> chosen, const auto& draw_face) {
  gui.canvas.text(title, box.cut_top(18, 4), theme::caption);
  const std::size_t across = gui.canvas.narrow() ? std::min<std::size_t>(count, 7) : count;
  std::optional<std::size_t> clicked;
  Box line;
  for (std::size_t i = 0; i < count; ++i) {
    if (i % across == 0) line = box.cut_top(44, 6);
    const Box tile = line.column(i % across, across, 4);
    if (gui.tile(widget_id(title, i), tile).activated) clicked = i;
    draw_face(tile, i);
    if (chosen == i) gui.canvas.stroke(tile, theme::accent, theme::radius, 2);
  }
  box.cut_top(4);
  return clicked;
}

}  // namespace

void LobbyScreen::draw_abilities(const HudView& view, Box box) {
  Canvas& canvas = gui_.canvas;
  const auto& abilities = view.frame.rules->abilities;
  if (abilities.empty()) return;
  const auto wanted =
      std::ranges::find_if(abilities, [&](const auto& one) { return one.name.str() == preferences_.ability; });
  std::optional<std::size_t> chosen;
  if (view.frame.own.build.ability) chosen = static_cast<std::size_t>(*view.frame.own.build.ability);
  if (wanted != abilities.end()) chosen = wanted - abilities.begin();
  const auto clicked = pick_tile(gui_, box, "ABILITY", abilities.size(), chosen, [&](Box tile, std::size_t i) {
    canvas.icon(icon_of(abilities[i]), tile.middle(), 32);
  });
  if (clicked) preferences_.ability = abilities[*clicked].name.str();
  if (!chosen || *chosen >= abilities.size()) return;
  const auto& ability = abilities[*chosen];
  canvas.paragraph(Phrase("{}: {}", Phrase::title(ability.name.str()).view(), ability.description.str()),
                   box.cut_top(42), theme::note);
}

void LobbyScreen::draw_profile(const HudView& view, Box box) {
  Canvas& canvas = gui_.canvas;
  const Outfit outfit = outfit_of(preferences_);
  Box top = box.cut_top(56, 10);
  draw_portrait(canvas, top.cut_left(56, 12).middle(), 56, outfit.colour, outfit.hat);
  if (!name_) name_ = preferences_.name;
  gui_.field(top.inset(0, 6), *name_,
             {.placeholder = name_hint, .most_bytes = PlayerName::limit, .tap_selects_all = true});
  if (const PlayerName name(*name_); !name.empty() && name.str() != preferences_.name) {
    // The name picks a colour that was never chosen, which must not flicker as it is typed.
    preferences_.colour = player_colours[outfit.colour].name;
    preferences_.name = name.str();
  }

  const auto colour = pick_tile(gui_, box, "COLOUR", player_colours.size(), outfit.colour,
                                [&](Box tile, std::size_t i) { canvas.disc(tile.middle(), 13, player_colour(i)); });
  if (colour) preferences_.colour = player_colours[*colour].name;
  if (wanted_feat_ != nullptr)
    canvas.text(wanted_feat_->text, Box(box).cut_top(18), theme::note.in(palette::gold).to_right());
  const auto hat = pick_tile(gui_, box, "HAT", hat_names.size(), outfit.hat, [&](Box tile, std::size_t i) {
    if (progress_.feat_before(hat_names[i]) == nullptr)
      return draw_portrait(canvas, tile.middle(), 36, outfit.colour, i);
    canvas.icon(sprite_named("ui/lock"), tile.middle(), 22, theme::dim);
  });
  if (hat) wanted_feat_ = progress_.feat_before(hat_names[*hat]);
  if (hat && wanted_feat_ == nullptr) preferences_.hat = hat_names[*hat];

  constexpr std::array<std::string_view, 3> teams{"", "blue", "red"};
  const auto team = pick_tile(
      gui_, box, "TEAM", teams.size(), named<std::size_t>(teams, preferences_.team), [&](Box tile, std::size_t i) {
        canvas.text(i == 0 ? "Either" : team_title(Team{static_cast<std::uint16_t>(i)}), tile, theme::strong.centred());
      });
  if (team) preferences_.team = teams[*team];

  if (view.hud_state.role != Role::admin) {
    Box line = box.cut_bottom(40, 4);
    const Box button = line.cut_right(110, 8);
    const bool entered = gui_.field(line, token_, {.placeholder = token_hint, .secret = true});
    if ((gui_.button(button, "Log in") || entered) && !token_.empty())
      room_.say("/login " + std::exchange(token_, {}), false);
  }
  draw_abilities(view, box);
}

}  // namespace gridfire
