// This file draws other players' health: the party's, and that of the player whom a spectator watches.

#include "client/assets/looks.hpp"
#include "client/ui/hud/hud_view.hpp"
#include "client/ui/widgets/portrait.hpp"

namespace gridfire {

void draw_player_portrait(const HudView& view, Box box, EntityId id, std::optional<Tint> ring) {
  const Outfit outfit = view.outfit_of(id);
  draw_portrait(view.canvas, box.middle(), box.h, outfit.colour, outfit.hat, ring);
}

void draw_party(const HudView& view, Box& column) {
  const auto& members = view.hud_state.party.members;
  const auto others =
      std::ranges::count_if(members, [&](PartyMember member) { return member.id != view.frame.own.id; });
  constexpr float row_height = 28;
  const bool compact = view.layout().compact;
  const auto rows = std::min<std::ptrdiff_t>(others, compact ? 3 : 7);
  if (rows == 0) return;
  Canvas& canvas = view.canvas;
  const Box panel = column.cut_top(as_float(rows) * row_height + 8, 8).cut_left(compact ? 136 : 168);
  draw_fading_plate(view, panel);
  Box box = panel.inset(8, 4);
  // If some are left out, those who are down come first.
  for (const bool urgent : {true, false}) {
    for (const PartyMember& member : members) {
      const bool down = member.presence == Presence::downed;
      if (member.id == view.frame.own.id || urgent != (down && others > rows) || box.h < row_height - 1) continue;
      Box row = box.cut_top(row_height).inset(0, 2);
      const bool alive = member.presence == Presence::alive;
      draw_player_portrait(view, row.cut_left(row.h, 6), member.id, down ? std::optional(theme::danger) : std::nullopt);
      Box name = row.cut_top(16, 2);
      if (!alive) canvas.text(down ? "DOWN" : "OUT", name.cut_right(42), theme::caption.in(theme::danger).to_right());
      canvas.text(view.hud_state.name_of(member.id), name, theme::caption.in(alive ? Tint{} : theme::dim));
      canvas.bar(row.cut_top(5), alive ? as_float(member.health) / 100 : 0, health_tint(member.health));
    }
  }
}

void draw_watched(const HudView& view) {
  const Frame& frame = view.frame;
  const SeenBody* body = view.body_of(frame.own.watching);
  if (body == nullptr || body->state.kind != BodyKind::player) return;
  Canvas& canvas = view.canvas;
  const HudLayout layout = view.layout();
  Box panel = layout.vitals;
  if (layout.compact) panel.w = layout.weapons.right() - panel.x;
  draw_fading_plate(view, panel);
  Box row = panel.inset(10, layout.compact ? 4 : 12);
  draw_player_portrait(view, row.cut_left(row.h, 8), body->id, view.tint_of(body->state.team));
  const Weapon& weapon = frame.rules->weapon(body->state.weapon);
  canvas.icon(icon_of(weapon), row.cut_right(64, 8).middle(), 42);
  const int health = body->state.is(downed) ? 0 : body->state.health;
  Box name = row.cut_top(26);
  canvas.text(Phrase("{}%", health), name.cut_right(44), theme::small_strong.in(health_tint(health)).to_right());
  canvas.text(view.hud_state.name_of(body->id), name, theme::strong);
  canvas.bar(row.cut_top(10), as_float(health) / 100, health_tint(health));
  if (const ScoreRow* score = view.hud_state.row_of(body->id))
    draw_perks(view, {panel.x, panel.y - 30, panel.w, 26}, score->perks);
}

}  // namespace gridfire
