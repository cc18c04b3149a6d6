// This file draws what the player carries: weapons, the ability and perks, and the weapon that lies at its feet.

#include <cmath>
#include <numbers>

#include "client/assets/looks.hpp"
#include "client/ui/hud/hud_view.hpp"
#include "client/ui/widgets/prompts.hpp"

namespace gridfire {
namespace {

constexpr int slots_in_row = 3;

void draw_tier(Canvas& canvas, Vec2 first, int tier, float step) {
  for (int star = 0; star < tier; ++star)
    canvas.icon(sprite_named("ui/star"), first + Vec2(step * as_float(star), 0), 15);
}

void draw_slot(const HudView& view, Box box, int number) {
  Canvas& canvas = view.canvas;
  const OwnState& own = view.frame.own;
  const bool held = number == own.gunner.held;
  const bool roomy = box.h > 56;
  if (!own.gunner.has(number)) {
    canvas.fill(box, theme::glass.faded(0.3F), 10);
    return canvas.stroke(box, {palette::white, 0.16F}, 10);
  }
  const WeaponSlot slot = own.gunner.slots[number];
  const Weapon& weapon = view.frame.rules->weapon(slot.weapon);
  draw_fading_plate(view, box);
  if (slot.tier > 0) canvas.fill(box, {palette::tier(slot.tier), 0.2F}, 12);
  if (held) canvas.stroke(box, palette::white, 12, 2);
  Box inside = box.inset(8, 4);
  Box figures = inside.cut_bottom(roomy ? 20 : 14);
  canvas.icon(icon_of(weapon), inside.middle() + Vec2(0, 2), std::min(inside.w / 1.5F, inside.h * 1.25F),
              {palette::white, held ? 1 : 0.7F});
  if (roomy && !view.keys.gamepad && !view.has_one_weapon())
    canvas.text(Phrase("{}", number + 1), figures.cut_left(10), theme::caption);
  draw_tier(canvas, {figures.x + 7, figures.middle().y}, slot.tier, 11);
  const bool endless = number == 0 || weapon.ammo == 0 || view.has_one_weapon();
  const Tint tint = !endless && slot.ammo * 5 <= most_ammo(weapon, own.build.stats) ? theme::danger : Tint{};
  canvas.text(endless ? Phrase("∞") : Phrase("{}", slot.ammo), figures,
              (roomy ? theme::strong : theme::caption).in(tint).to_right());
}

/// Returns the nearest weapon on the floor, if one is within a few steps.
const SeenBody* weapon_nearby(const Frame& frame) {
  const SeenBody* nearest = nullptr;
  double least = 2.5;
  for (const SeenBody& body : frame.bodies) {
    if (body.state.kind != BodyKind::pickup || body.state.item().kind != PickupKind::weapon) continue;
    if (const double distance = std::hypot(body.place.x - frame.camera.x, body.place.y - frame.camera.y);
        distance < least) {
      least = distance;
      nearest = &body;
    }
  }
  return nearest;
}

/// Says what a weapon on the floor does, and how to make room for it. Takes the bottom of `column`.
void draw_floor_weapon(const HudView& view, Box column, const SeenBody& body) {
  Canvas& canvas = view.canvas;
  const Rules& rules = *view.frame.rules;
  const Gunner& gunner = view.frame.own.gunner;
  const Item item = body.state.item();
  const Weapon& weapon = rules.weapon(item.weapon);
  const Phrase name = Phrase::title(weapon.name.str());
  canvas.text(name, Box::around(view.on_canvas(vec_of(body.place - Point{0, 0.9})), 200, 14),
              theme::caption.in(palette::tier(item.tier)).centred().with_outline());

  if (!slot_for(gunner, item.weapon, rules)) {
    const bool droppable = gunner.held != 0;
    const Phrase advice =
        droppable ? Phrase("Drop {} to take it", Phrase::title(rules.weapon(gunner.weapon()).name.str()).view())
                  : Phrase("Hold the weapon to swap");
    const std::string key = view.keys.of(droppable ? Action::drop : Action::next_weapon);
    if (!key.empty()) draw_prompts(canvas, column.cut_bottom(40, 4).middle(), {{key, advice}});
  }
  const Box panel = column.cut_bottom(canvas.height_of(weapon.description.str(), column.w - 24, theme::small) + 40);
  draw_fading_plate(view, panel);
  Box words = panel.inset(12, 8);
  Box title = words.cut_top(24);
  if (item.tier > 0) {
    canvas.text(Phrase("+{}% damage", item.tier * rules.tier_bonus), title.cut_right(96),
                theme::caption.in(palette::tier(item.tier)).to_right());
  }
  const float width = canvas.text(name, title, theme::strong);
  draw_tier(canvas, {title.x + width + 12, title.middle().y}, item.tier, 13);
  canvas.paragraph(weapon.description.str(), words, theme::small.in(0xd5deeb));
}

}  // namespace

void draw_weapons(const HudView& view) {
  const Rules& rules = *view.frame.rules;
  const Gunner& gunner = view.frame.own.gunner;
  if (rules.find(gunner.weapon()) == nullptr) return;
  const HudLayout layout = view.layout();
  // Rules with many slots show only the full ones, in rows that grow upwards.
  Box row = layout.weapons;
  int shown = view.has_one_weapon() ? slots_in_row - 1 : 0;
  for (int slot = 0; slot < weapon_slots; ++slot) {
    if (view.has_one_weapon() && slot != gunner.held) continue;
    if (!gunner.has(slot) && (slot >= rules.slots || rules.slots > slots_in_row)) continue;
    if (shown > 0 && shown % slots_in_row == 0) row.y -= row.h + 4;
    draw_slot(view, row.column(shown++ % slots_in_row, slots_in_row, 4), slot);
  }
  Box column{row.right() - 300, 0, 300, row.y - 4};
  if (const SeenBody* body = weapon_nearby(view.frame)) return draw_floor_weapon(view, column, *body);
  if (layout.compact) return;
  Box line = column.cut_bottom(20).inset(6, 0);
  view.canvas.text(Phrase::title(rules.weapon(gunner.weapon()).name.str()), line,
                   theme::small_strong.to_right().with_outline());
  if (gunner.held == 0 || view.has_one_weapon()) return;
  if (const std::string key = view.keys.of(Action::drop); !key.empty())
    view.canvas.text(Phrase("{}  Drop", key), line, theme::caption.in(0xd5deeb).with_outline());
}

void draw_ability(const HudView& view) {
  const OwnState& own = view.frame.own;
  if (!own.build.ability) return;
  Canvas& canvas = view.canvas;
  const HudLayout layout = view.layout();
  const Box box = layout.ability;
  const bool ready = own.ability_charge >= 1;
  constexpr float turn = 2 * std::numbers::pi_v<float>;
  canvas.disc(box.middle(), box.h / 2, theme::glass);
  canvas.arc(box.middle(), box.h / 2 - 3, 4, -turn / 4, turn * as_float(own.ability_charge),
             ready ? theme::focus : theme::dim);
  canvas.icon(icon_of(view.frame.rules->ability(*own.build.ability)), box.middle(), box.h * 0.66F,
              {palette::white, ready ? 1 : 0.3F});
  if (!ready) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(own.gunner.ability_wait).count();
    canvas.text(Phrase("{}", seconds), box, theme::large.centred().with_outline());
  } else if (!layout.compact) {
    canvas.text(view.keys.of(Action::ability), Box::around({box.middle().x, box.y - 10}, 96, 16),
                theme::caption.in(palette::white).centred().with_outline());
  }
}

void draw_perks(const HudView& view, Box row, const PerkList& perks, Align align) {
  const auto is_first = [&](const PerkId& perk) { return &*std::ranges::find(perks, perk) == &perk; };
  const auto kinds = as_float(std::ranges::count_if(perks, is_first));
  if (kinds == 0) return;
  // Icons that do not fit overlap, like a hand of cards.
  const float pitch = std::min(row.h + 2, (row.w - row.h) / std::max(1.F, kinds - 1));
  float x = align == Align::centre ? row.middle().x - pitch * (kinds - 1) / 2 : row.x + row.h / 2;
  for (const PerkId& perk : perks) {
    if (!is_first(perk) || index_of(perk) >= view.frame.rules->perks.size()) continue;
    view.canvas.icon(icon_of(view.frame.rules->perk(perk)), {x, row.middle().y}, row.h * 1.05F);
    if (const auto count = std::ranges::count(perks, perk); count > 1) {
      view.canvas.text(Phrase("{}", count), {x - row.h / 2, row.bottom() - 11, row.h + 2, 12},
                       theme::caption.in(palette::white).to_right().with_outline());
    }
    x += pitch;
  }
}

}  // namespace gridfire
