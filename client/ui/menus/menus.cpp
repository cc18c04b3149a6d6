#include "client/ui/menus/menus.hpp"

#include "client/assets/assets.hpp"
#include "client/ui/menus/how_to_play.hpp"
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
    case Page::settings: {
      std::optional<IdentityMove> asked;
      if (!settings_.draw(gui, preferences_, data.in_page ? &asked : nullptr)) page = Page::title;
      if (asked) return *asked;
      break;
    }
    case Page::replays:
      return draw_replays(gui, data);
    case Page::records:
      if (data.content.rules == nullptr || !records_.draw(gui, progress_, *data.content.rules)) page = Page::title;
      break;
    case Page::help:
      if (!draw_how_to_play(gui, KeyNames::at(gui, preferences_.bindings, gui.canvas.touch_screen())))
        page = Page::title;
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
  const float left = canvas.narrow() ? (screen.w - width) / 2 : std::max(64.F, screen.w / 2 - 560);
  const Box side = screen.cut_left(canvas.narrow() ? screen.w : left + width);
  canvas.fill(side, {palette::ink, 0.92F});
  canvas.shade(screen.cut_left(260), {palette::ink, 0.92F}, {palette::ink, 0});

  const bool in_page = data.in_page;
  const float height = 528 + (data.content.campaign_saved ? 56.F : 0) - (in_page ? 56.F : 0);
  Box column = gui.sheet(width, height);
  column.x = left;
  const Box logo = column.cut_top(72, 4);
  canvas.icon(Sprite::logo, logo.middle(), width / sprite_bounds(Sprite::logo).width);
  canvas.text("Run, hop and shoot, alone or with a crowd.", column.cut_top(24, 24),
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
  const Box modes = column.cut_top(48, 8);
  if (gui.button(modes.column(0, 2, 8), "Choose a mode")) page = Page::modes;
  if (gui.button(modes.column(1, 2, 8), "Daily run")) choice = Launch{.daily = true};
  if (!in_page && gui.button(column.cut_top(48, 8), "Host for friends")) {
    page = Page::host;
    password_ = data.fresh_password;
  }
  if (gui.button(column.cut_top(48, 8), "Join a game")) page = Page::join;
  const Box pages = column.cut_top(40, 8);
  if (gui.button(pages.column(0, 3, 8), "How to play")) page = Page::help;
  if (gui.button(pages.column(1, 3, 8), "Records")) page = Page::records;
  if (gui.button(pages.column(2, 3, 8), "Replays")) page = Page::replays;
  const Box last = column.cut_top(40, 16);
  const int count = in_page ? 2 : 3;
  if (gui.button(last.column(0, count, 8), "Settings")) page = Page::settings;
  if (gui.button(last.column(1, count, 8), "About")) page = Page::about;
  if (!in_page && gui.button(last.column(2, count, 8), "Quit")) choice = QuitGame{};

  Box foot = column.cut_top(24);
  canvas.text(version(), foot.cut_right(56), theme::note.to_right());
  canvas.text(Phrase("Playing as {}", preferences_.name), foot, theme::note);
  return choice;
}

MenuChoice Menus::draw_replays(Gui& gui, const MenuData& data) {
  constexpr int rows = 7;
  Canvas& canvas = gui.canvas;
  const std::vector<ListedReplay>& replays = data.content.replays;
  const int count = static_cast<int>(replays.size());
  Box box = gui.dialog("Replays", 640, replays.empty() ? 250 : 168 + rows * 50);
  Box foot = box.cut_bottom(44, 12);
  if (replays.empty()) {
    canvas.paragraph(data.in_page ? "Drop a replay's file on this page to watch it."
                                  : "There are none yet. In a match, open the lobby and turn on Record replays.",
                     box, theme::body.in(theme::dim));
  }
  MenuChoice choice;
  for (int i = replays_page_ * rows; i < std::min(count, (replays_page_ + 1) * rows); ++i) {
    const Box row = box.cut_top(44, 6);
    if (gui.tile(widget_id(replays[i].path), row).activated) choice = replays[i];
    Box line = row.inset(16, 0);
    canvas.text(Phrase("{:.1f} MB", std::max(as_float(replays[i].bytes) / 1e6F, 0.1F)), line.cut_right(80),
                theme::note.to_right());
    canvas.text(replays[i].title, line, theme::strong);
  }
  back_button(gui, foot.cut_left(140));
  gui.pager(foot.cut_right(200), replays_page_, (count + rows - 1) / rows);
  return choice;
}

void Menus::draw_about(Gui& gui) {
  Canvas& canvas = gui.canvas;
  Box box = gui.dialog("About", 720, 564);
  Box foot = box.cut_bottom(44, 20);
  const Phrase about(
      "Gridfire {} is free software, under the MIT licence. Its typeface is Inter, which comes with these terms:",
      version());
  canvas.paragraph(about, box.cut_top(canvas.height_of(about, box.w, theme::body), 16), theme::body);
  canvas.fill(box, theme::well, theme::radius);
  box = box.inset(20, 14);

  static const std::string terms = reflowed(text_of(asset_file("inter-licence.txt")));
  const int pages = canvas.paged({&terms, 1}, box, terms_page_, theme::note);
  back_button(gui, foot.cut_left(140));
  gui.pager(foot.cut_right(200), terms_page_, pages);
}

}  // namespace gridfire
