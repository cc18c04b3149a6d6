// This file draws the kill feed and the chat.

#include <ranges>

#include "client/assets/looks.hpp"
#include "client/ui/hud/hud_view.hpp"

namespace gridfire {
namespace {

Phrase feed_name(const Party& party) {
  return party.team == Team::monsters ? Phrase::title(party.name.str()) : Phrase("{}", party.name.str());
}

void draw_kill(const HudView& view, Box row, const KillNotice& kill) {
  Canvas& canvas = view.canvas;
  constexpr float longest_name = 110;
  const bool alone = kill.killer.name.empty() || (kill.killer.id != nobody && kill.killer.id == kill.victim.id);
  const Phrase killer = alone ? Phrase() : feed_name(kill.killer);
  const Phrase victim = feed_name(kill.victim);
  const float killer_width = std::min(canvas.width_of(killer, theme::small_strong), longest_name);
  const float victim_width = std::min(canvas.width_of(victim, theme::small_strong), longest_name);

  const Box box = row.cut_right(killer_width + victim_width + 48 + 24);
  canvas.plate(box, theme::radius);
  const EntityId own = view.frame.own.id;
  if (own != nobody && (kill.killer.id == own || kill.victim.id == own)) {
    canvas.stroke(box, kill.victim.id == own ? theme::danger : theme::focus, theme::radius);
  }
  Box line = box.inset(12, 0);
  canvas.text(killer, line.cut_left(killer_width),
              theme::small_strong.in(view.tint_of(kill.killer.team, kill.killer.id)));
  canvas.text(victim, line.cut_right(victim_width),
              theme::small_strong.in(view.tint_of(kill.victim.team, kill.victim.id)));
  const Weapon* weapon =
      kill.weapon && kill.killer.team != Team::monsters ? view.frame.rules->find(*kill.weapon) : nullptr;
  canvas.icon(weapon != nullptr ? icon_of(*weapon) : Sprite::skull, line.middle(), weapon != nullptr ? 26 : 18);
}

/// Returns false if there is no room for it.
bool draw_chat_line(const HudView& view, Box& box, const ChatLine& chat) {
  Canvas& canvas = view.canvas;
  const bool server = chat.voice == Voice::server;
  const Phrase speaker =
      server ? Phrase() : Phrase("{}{}  ", chat.voice == Voice::team ? "[Team] " : "", chat.speaker.name.str());
  const float width = box.w - 20;
  const float indent = std::min(canvas.width_of(speaker, theme::small_strong), width / 2);
  std::string_view rest = chat.text.str();
  const std::string_view first = canvas.cut_line(rest, width - indent, theme::small);
  const float height = theme::small.line_height() + canvas.height_of(rest, width, theme::small) + 4;
  if (height > box.h) return false;

  Box lines = box.cut_bottom(height, 2);
  if (rest.empty()) lines.w = indent + canvas.width_of(first, theme::small) + 20;
  canvas.fill(lines, theme::glass.faded(0.85F), 6);
  lines = lines.inset(10, 2);
  Box line = lines.cut_top(theme::small.line_height());
  canvas.text(speaker, line.cut_left(indent), theme::small_strong.in(view.tint_of(chat.speaker.team, chat.speaker.id)));
  const TextStyle style = server ? theme::small.in(0xffe3a0) : theme::small;
  canvas.text(first, line, style);
  canvas.paragraph(rest, lines, style);
  return true;
}

}  // namespace

void draw_kill_feed(const HudView& view) {
  constexpr Duration life = 6s;
  Box column = view.layout().right;
  for (const News& news : view.hud_state.news | std::views::reverse) {
    if (view.now - news.arrived > life || column.h < 26) break;
    const auto* kill = std::get_if<KillNotice>(&news.item);
    if (kill == nullptr) continue;
    // A line shows at once, because in a crowd the top one would never have time to fade in.
    view.canvas.opacity = presence(std::max<Duration>(view.now - news.arrived, 1s), life);
    draw_kill(view, column.cut_top(26, 4), *kill);
  }
  view.canvas.opacity = 1;
}

bool draw_chat_log(const HudView& view, Box box, bool open, int skipped) {
  constexpr Duration life = 9s;
  bool full = false;
  for (const News& news : view.hud_state.news | std::views::reverse) {
    if (!open && view.now - news.arrived > life) break;
    const auto* chat = std::get_if<ChatLine>(&news.item);
    if (chat == nullptr || skipped-- > 0) continue;
    view.canvas.opacity = open ? 1 : presence(view.now - news.arrived, life);
    full = !draw_chat_line(view, box, *chat);
    if (full) break;
  }
  view.canvas.opacity = 1;
  return full;
}

}  // namespace gridfire
