// This file draws the lobby's tabs for the match and for the playlist. Everyone sees them, and the host changes them.

#include <algorithm>
#include <array>
#include <utility>

#include "client/ui/menus/lobby/lobby_screen.hpp"
#include "client/ui/menus/map_picture.hpp"

namespace gridfire {
namespace {

constexpr std::size_t longest_edited_playlist = 8;
/// A limit with this value is the mode's own.
constexpr int usual_limit = -1;

constexpr std::array crowd_steps{0, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64, 100, 200, 300, 500, 1000};
constexpr std::array danger_steps{0, 1, 2, 3, 4, max_danger};
constexpr std::array squad_steps{1, 2, 3, max_squad_size};
constexpr std::array score_steps{usual_limit, 1, 3, 5, 10, 15, 20, 30, 50, 100, 250, 1000, 0};
constexpr std::array time_steps{usual_limit, 60, 120, 180, 300, 600, 900, 1200, 1800, 3600, 0};

/// Returns the neighbour of `value` in a ring of values, which need not hold it.
int stepped(std::span<const int> steps, int value, int step) {
  auto at = std::ranges::find(steps, value) - steps.begin();
  if (at == std::ssize(steps))
    at = std::ranges::find_if(steps, [&](int other) { return other > value; }) - steps.begin() - (step > 0 ? 1 : 0);
  return steps[(at + step + std::ssize(steps)) % std::ssize(steps)];
}

std::vector<MapName> maps_of(const LobbySetup& setup, ModeKind mode) {
  std::vector<MapName> maps;
  for (const MapListing& map : setup.maps) {
    if (map.suits(mode) && std::ranges::find(maps, map.name) == maps.end()) maps.push_back(map.name);
  }
  return maps;
}

MapName best_map_of(const LobbySetup& setup, ModeKind mode) {
  const auto* const best = std::ranges::find_if(setup.maps, [&](const MapListing& map) { return map.suits(mode); });
  return best == setup.maps.end() ? MapName() : best->name;
}

/// An entry without a map shows the one that it would be played on just now.
MapName shown_map_of(const LobbySetup& setup, const PlaylistEntry& entry) {
  return entry.map.empty() ? best_map_of(setup, entry.mode) : entry.map;
}

/// After a match, this is the one that leads the vote.
PlaylistEntry match_to_play(const HudView& view) {
  const auto& ballot = view.hud_state.match_state.ballot;
  if (ballot.empty()) return {view.hud_state.map_name, view.match().mode};
  const BallotChoice& leader = *std::ranges::max_element(ballot, {}, &BallotChoice::votes);
  return {leader.map, leader.mode};
}

std::string rotation_text(std::span<const PlaylistEntry> entries) {
  std::string text;
  for (const auto& [map, mode] : entries)
    text += fmt::format("{}{}{}{}", text.empty() ? "" : ",", name_of(mode), map.empty() ? "" : ":", map.str());
  return text;
}

}  // namespace

int LobbyScreen::host_stepper(WidgetId id, Box box, std::string_view label, std::string_view shown) {
  if (room_.runs_room()) {
    int index = 1;
    gui_.stepper(id, box, label, shown, index, 3);
    return index - 1;
  }
  gui_.canvas.fill(box, theme::well, theme::radius);
  gui_.canvas.text(label, box.inset(16, 0), theme::body.in(theme::dim));
  gui_.canvas.text(shown, box.inset(16, 0), label.empty() ? theme::strong.centred() : theme::strong.to_right());
  return 0;
}

void LobbyScreen::pick_match(WidgetId id, Box mode_box, Box map_box, PlaylistEntry& entry, const LobbySetup& setup) {
  constexpr int modes = mode_facts.size();
  if (const int step = host_stepper(id, mode_box, "", facts_of(entry.mode).title)) {
    entry.mode = static_cast<ModeKind>((static_cast<int>(entry.mode) + step + modes) % modes);
    entry.map = best_map_of(setup, entry.mode);
  }
  const MapName shown = shown_map_of(setup, entry);
  const int step = host_stepper(id + 1, map_box, "", Phrase::title(shown.str()));
  const std::vector<MapName> maps = step == 0 ? std::vector<MapName>() : maps_of(setup, entry.mode);
  if (maps.empty()) return;
  const auto at = std::ranges::find(maps, shown) - maps.begin();
  entry.map = at == std::ssize(maps) ? maps.front() : maps[(at + step + std::ssize(maps)) % std::ssize(maps)];
}

void LobbyScreen::send_match(const HudView& view) {
  const std::optional<PlaylistEntry> wanted = std::exchange(next_match_, std::nullopt);
  if (!wanted) return;
  if (wanted->mode != view.match().mode) room_.command({"mode", std::string(name_of(wanted->mode))});
  if (!wanted->map.empty()) room_.command({"map", std::string(wanted->map.str())});
}

void LobbyScreen::send_playlist() {
  if (playlist_) room_.command({"set", "rotation", rotation_text(*std::exchange(playlist_, std::nullopt))});
}

void LobbyScreen::draw_settings(Box box, const LobbySetup& setup) {
  const int columns = gui_.canvas.narrow() ? 1 : 2;
  int placed = 0;
  Box line;
  const auto cell = [&] {
    if (placed % columns == 0) line = box.cut_top(36, 4);
    return line.column(placed++ % columns, columns, 8);
  };
  const auto set = [&](std::string_view name, std::string_view value) {
    room_.command({"set", std::string(name), std::string(value)});
  };
  const auto level = [&](std::string_view label, std::string_view name, Level value) {
    if (const int step = host_stepper(widget_id(name), cell(), label, Phrase::title(name_of(value))))
      set(name, level_names[(static_cast<int>(value) + step + level_names.size()) % level_names.size()]);
  };
  const auto number = [&](std::string_view label, std::string_view name, int value, std::span<const int> steps,
                          const Phrase& shown) {
    const Phrase text = value == usual_limit ? Phrase("Usual") : value == 0 ? Phrase("None") : shown;
    const int step = host_stepper(widget_id(name), cell(), label, text);
    if (step == 0) return;
    const int wanted = stepped(steps, value, step);
    set(name, wanted == usual_limit ? "default" : std::to_string(wanted));
  };
  const auto flipped = [&](std::string_view label, bool value) {
    bool wanted = value;
    if (room_.runs_room()) {
      gui_.toggle(cell(), label, wanted);
    } else {
      host_stepper(0, cell(), label, value ? "On" : "Off");
    }
    return wanted != value;
  };
  const auto toggle = [&](std::string_view label, std::string_view name, bool value) {
    if (flipped(label, value)) set(name, value ? "off" : "on");
  };

  const std::span<const int> crowds(crowd_steps.begin(), std::ranges::upper_bound(crowd_steps, setup.seats));
  const int score = setup.score_limit.value_or(usual_limit);
  const int seconds = setup.time_limit_seconds.value_or(usual_limit);
  level("Enemies", "difficulty", setup.difficulty);
  level("Bot skill", "bot-skill", setup.bot_skill);
  const int most_danger = std::max(progress_.best(Best::danger), setup.danger);
  number("Danger", "danger", setup.danger, std::span(danger_steps).first(most_danger + 1), Phrase("{}", setup.danger));
  number("Bots fill to", "bots", setup.bots, crowds, Phrase("{}", setup.bots));
  number("Min. people", "min-players", setup.min_players, crowds, Phrase("{}", setup.min_players));
  number("Score limit", "score-limit", score, score_steps, Phrase("{}", score));
  number("Time limit", "time-limit", seconds, time_steps, Phrase::clock(std::chrono::seconds(seconds)));
  number("Royale squads", "squad-size", setup.squad_size, squad_steps,
         setup.squad_size == 1 ? Phrase("Alone") : Phrase("Of {}", setup.squad_size));
  toggle("Friendly fire", "friendly-fire", setup.friendly_fire);
  toggle("Only the host starts", "hold-start", setup.hold_start);
  if (flipped("Locked to newcomers", setup.locked)) room_.command({setup.locked ? "unlock" : "lock"});
  if (setup.can_record && room_.state().role != Role::moderator) toggle("Record replays", "recording", setup.recording);
  const auto mutator = static_cast<std::size_t>(setup.mutator);
  if (const int step = host_stepper(widget_id("mutator"), box.cut_top(36), "Mutator", mutator_titles[mutator]))
    set("mutator", mutator_names[(mutator + step + mutator_names.size()) % mutator_names.size()]);
}

void LobbyScreen::draw_match(const HudView& view, Box box, const LobbySetup& setup) {
  Canvas& canvas = gui_.canvas;
  const PlaylistEntry present = match_to_play(view);
  PlaylistEntry wanted = next_match_.value_or(present);
  Box top = box.cut_top(132, 12);
  const MapPreview* preview = room_.preview(wanted.map.str());
  draw_map_picture(canvas, top.cut_left(canvas.narrow() ? 176 : 220, 12), preview);
  const Box mode_box = top.cut_top(40, 6);
  const Box map_box = top.cut_top(40, 6);
  pick_match(widget_id("next match"), mode_box, map_box, wanted, setup);
  next_match_ = wanted == present ? std::nullopt : std::optional(wanted);
  if (next_match_ && gui_.button(top.cut_right(canvas.narrow() ? 96 : 150, 8), "Play it", Emphasis::primary))
    send_match(view);
  canvas.text(map_size_of(preview), top.inset(4, 0), theme::note);

  if (room_.runs_room()) {
    const Box foot = box.cut_bottom(40, 6);
    const bool teams = facts_of(view.match().mode).sides == Sides::two_teams;
    const int count = teams ? 3 : 2;
    if (gui_.button(foot.column(0, count, 8), "Restart")) room_.command({"restart"});
    if (gui_.button(foot.column(1, count, 8), "Next match")) room_.command({"skip"});
    if (teams && gui_.button(foot.column(2, count, 8), "Shuffle teams")) room_.command({"shuffle"});
  }
  draw_settings(box, setup);
}

void LobbyScreen::draw_playlist(const HudView& view, Box box, const LobbySetup& setup) {
  Canvas& canvas = gui_.canvas;
  const std::vector<PlaylistEntry> present(setup.playlist.begin(), setup.playlist.end());
  std::vector<PlaylistEntry> entries = playlist_.value_or(present);
  const bool edits = room_.runs_room();
  const Box foot = box.cut_bottom(40, 6);
  const std::size_t shown = std::min(entries.size(), longest_edited_playlist);
  const int hidden = (playlist_ ? static_cast<int>(entries.size()) : setup.playlist_length) - static_cast<int>(shown);
  // The server sends only the start of a long playlist, and an edit replaces all of it.
  const int dropped = playlist_ ? setup.playlist_length - static_cast<int>(present.size()) : 0;
  canvas.text(dropped > 0  ? Phrase("Playing these drops the last {} of the server's playlist.", dropped)
              : hidden > 0 ? Phrase("Points add up over these matches, and {} more.", hidden)
                           : Phrase("Points add up until the last of these is played."),
              box.cut_top(20, 8), dropped > 0 ? theme::note.in(theme::danger) : theme::note);
  std::optional<std::size_t> removed;
  for (std::size_t i = 0; i < shown; ++i) {
    Box row = box.cut_top(44, 4);
    draw_map_picture(canvas, row.cut_left(canvas.narrow() ? 44 : 64, 6),
                     room_.preview(shown_map_of(setup, entries[i]).str()));
    const Box remove = edits ? row.cut_right(36, 6) : Box{};
    const Box mode_box = row.cut_left(row.w * 0.55F, 6);
    pick_match(widget_id("playlist", 2 * i), mode_box, row, entries[i], setup);
    if (!edits || entries.size() == 1) continue;
    if (gui_.tile(widget_id("remove", i), remove).activated) removed = i;
    canvas.text("×", remove, theme::large.centred());
  }
  if (!edits) return;
  if (removed) entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(*removed));
  if (entries.size() < longest_edited_playlist && gui_.button(box.cut_top(44), "Add a match")) {
    // The next mode but the campaign is the likeliest wish.
    const auto mode = static_cast<ModeKind>(
        static_cast<std::size_t>(entries.empty() ? ModeKind::campaign : entries.back().mode) % (mode_facts.size() - 1) +
        1);
    entries.push_back({best_map_of(setup, mode), mode});
  }
  playlist_ = entries == present ? std::nullopt : std::optional(entries);
  if (gui_.button(foot.column(0, 2, 8), "Reset the points")) room_.command({"reset-points"});
  const std::string_view label = view.match().phase == Phase::playing ? "Play these next" : "Play these";
  if (playlist_ && gui_.button(foot.column(1, 2, 8), label, Emphasis::primary)) send_playlist();
}

}  // namespace gridfire
