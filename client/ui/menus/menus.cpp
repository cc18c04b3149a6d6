#include "client/ui/menus/menus.hpp"

#include "client/assets/assets.hpp"
#include "common/core/version.hpp"

namespace gridfire {
namespace {

/// Joins the lines of each paragraph, which were broken for a terminal.
std::string reflowed(std::string_view text) {
  std::string flowing(text);
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == '\n' && text[at - 1] != '\n' && text[at + 1] != '\n') flowing[at] = ' ';
  }
  return flowing;
}

}  // namespace

MenuChoice Menus::draw(Gui& gui, const MenuData& data) {
  if (held_back_) return ask_about_campaign(gui);
  switch (page) {
    case Page::title:
      return draw_title(gui, data);
    case Page::modes:
      return draw_modes(gui, data);
    case Page::host:
      return draw_host(gui, data);
    case Page::join:
      return draw_join(gui, data);
    case Page::settings:
      if (!settings_.draw(gui, preferences_)) page = Page::title;
      break;
    case Page::about:
      draw_about(gui);
      break;
  }
  return {};
}

void Menus::back_button(Gui& gui, Box box) {
  if (gui.button(box, "Back") || gui.cancelled()) page = Page::title;
}

MenuChoice Menus::draw_title(Gui& gui, const MenuData& data) {
  Canvas& canvas = gui.canvas;
  gui.page("title", 0);
  constexpr float width = 360;
  Box screen = canvas.bounds();
  const Box side = screen.cut_left(std::max(64.F, screen.w / 2 - 560) + width);
  canvas.fill(side, {palette::ink, 0.92F});
  canvas.shade(screen.cut_left(260), {palette::ink, 0.92F}, {palette::ink, 0});

  const float height = data.content.campaign_saved ? 500 : 444;
  Box column{side.right() - width, side.middle().y - height / 2 - 12, width, height};
  const Box logo = column.cut_top(72, 4);
  canvas.icon(Sprite::logo, logo.middle(), width / sprite_bounds(Sprite::logo).width);
  canvas.text("Run, hop and shoot, alone or with a crowd.", column.cut_top(24, 32),
              theme::body.in(theme::dim).centred());

  MenuChoice choice;
  Box play = column.cut_top(88, 16);
  if (gui.tile(widget_id("Play"), play, Emphasis::primary).activated) choice = Launch{};
  play = play.inset(24, 14);
  canvas.icon(Sprite::arrow, play.cut_right(40).middle(), 40);
  canvas.text("Play", play.cut_top(36), theme::heading.in(palette::ink));
  canvas.text("Survive the horde with bots", play, theme::small_strong.in({palette::ink, 0.75F}));

  if (data.content.campaign_saved && gui.button(column.cut_top(48, 8), "Continue campaign")) {
    Launch launch = launch_of(ModeKind::campaign, data);
    launch.map.clear();
    choice = launch;
  }
  if (gui.button(column.cut_top(48, 8), "Choose a mode")) page = Page::modes;
  if (gui.button(column.cut_top(48, 8), "Host for friends")) {
    page = Page::host;
    password_ = data.fresh_password;
  }
  if (gui.button(column.cut_top(48, 8), "Join a game")) page = Page::join;
  const Box last = column.cut_top(40);
  if (gui.button(last.column(0, 3, 8), "Settings")) page = Page::settings;
  if (gui.button(last.column(1, 3, 8), "About")) page = Page::about;
  if (gui.button(last.column(2, 3, 8), "Quit")) choice = QuitGame{};

  Box foot{column.x, side.bottom() - 44, width, 24};
  canvas.text(version(), foot.cut_right(56), theme::note.to_right());
  canvas.text(Phrase("Playing as {}", preferences_.name), foot, theme::note);
  return choice;
}

void Menus::draw_about(Gui& gui) {
  Canvas& canvas = gui.canvas;
  Box box = gui.dialog("About", 720, 564);
  Box foot = box.cut_bottom(44, 20);
  canvas.text(Phrase("Gridfire {} is free software, under the MIT licence.", version()), box.cut_top(24), theme::body);
  canvas.text("Its typeface is Inter, which comes with these terms:", box.cut_top(24, 16), theme::body);
  canvas.fill(box, theme::well, theme::radius);
  box = box.inset(20, 14);

  static const std::string terms = reflowed(text_of(asset_file("inter-licence.txt")));
  const int lines_per_page = static_cast<int>(box.h / theme::note.line_height());
  int lines = 0;
  for (std::string_view rest = terms; !rest.empty(); ++lines) {
    const std::string_view line = canvas.cut_line(rest, box.w, theme::note);
    if (lines / lines_per_page == terms_page_) canvas.text(line, box.cut_top(theme::note.line_height()), theme::note);
  }
  back_button(gui, foot.cut_left(140));
  gui.pager(foot.cut_right(200), terms_page_, (lines + lines_per_page - 1) / lines_per_page);
}

}  // namespace gridfire
