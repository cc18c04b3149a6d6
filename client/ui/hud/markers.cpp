// This file draws the arrows to beacons, pings, and the names and emotes over heads.

#include <cmath>

#include "client/assets/cosmetics.hpp"
#include "client/scene/hiding.hpp"
#include "client/ui/hud/beacon_icon.hpp"
#include "client/ui/hud/royale_hud.hpp"
#include "common/map/ray.hpp"

namespace gridfire {
namespace {

Vec2 half_of_world(const HudView& view) { return Vec2(view.camera.view().size()) / (2 * view.canvas.scale()); }

bool is_in_view(const HudView& view, Vec place) {
  const Vec2 offset = view.on_canvas(place) - view.centre();
  const Vec2 half = half_of_world(view);
  return std::abs(offset.x) < half.x && std::abs(offset.y) < half.y;
}

/// Arrows lie on an ellipse, which keeps clear of the panels in the corners.
void draw_arrow_to(const HudView& view, Vec place, const BeaconIcon& icon, std::string_view label = {}) {
  const Vec2 offset = view.on_canvas(place) - view.centre();
  if (offset == Vec2()) return;
  const Vec2 half = half_of_world(view);
  // On a phone that is held sideways, the panels and the buttons come closer.
  const bool cramped = view.keys.touch && !view.canvas.narrow();
  const Vec2 radii = cramped ? half * 0.36F : Vec2(half.x * 0.56F, half.y * 0.6F);
  const Vec2 at = view.centre() + offset / std::hypot(offset.x / radii.x, offset.y / radii.y);
  const Vec2 way = offset / std::hypot(offset.x, offset.y);
  view.canvas.disc(at, 16, theme::glass);
  view.canvas.icon(icon.sprite, at, size_for_width(icon.sprite, 22), icon.tint);
  view.canvas.icon(Sprite::arrow, at + way * 26.F, 22, icon.colour, way);
  const Box below = Box::around(at + Vec2(0, way.y > 0.4F ? -28 : 28), 160, 16);
  view.canvas.text(label, below, theme::small_strong.in(icon.colour).centred().with_outline());
}

/// Where a party has a choice, each exit says where it leads.
void name_exits(const HudView& view) {
  const auto& beacons = view.match().beacons;
  if (std::ranges::count(beacons, BeaconKind::exit, &Beacon::kind) < 2) return;
  for (const Beacon& beacon : beacons) {
    if (beacon.kind != BeaconKind::exit || !is_in_view(view, centre_of(beacon.cell))) continue;
    const auto& markers = view.frame.map->markers;
    const auto exit = std::ranges::find_if(
        markers, [&](const Marker& one) { return one.kind == MarkerKind::exit && one.cell == beacon.cell; });
    if (exit == markers.end()) continue;
    view.canvas.text(Phrase::title(exit->name),
                     Box::around(view.on_canvas(centre_of(beacon.cell)) + Vec2(0, 1.3F * view.tile()), 220, 20),
                     theme::strong.in(palette::health).centred().with_outline());
  }
}

}  // namespace

void draw_beacon_arrows(const HudView& view, std::optional<Vec> way_out) {
  Beacon destination;
  name_exits(view);
  for (const Beacon& beacon : view.match().beacons) {
    const Vec place = centre_of(beacon.cell);
    // Of a crowd's supply drops, only those within a run get an arrow.
    if (beacon.kind == BeaconKind::supply && !within(place, view.camera.focus(), tiles(60))) continue;
    const bool shows = is_in_view(view, place);
    if (is_destination(beacon.kind) && way_out) {
      destination = beacon;
      if (shows && in_sight(view.frame.grid(), view.camera.focus(), place)) way_out = view.camera.focus();
    } else if (!shows && !is_covered(view.match(), beacon)) {
      draw_arrow_to(view, place, icon_of(view, beacon));
    }
  }
  if (const std::optional<WayToSafety> way = way_to_safety(view)) {
    const Tint tint = way->burning ? Tint{palette::gold} : Tint{};
    draw_arrow_to(view, way->place, {Sprite::ring, tint, tint}, Phrase("Safe in {} m", way->tiles));
  }
  for (const PartyMember& mate : view.hud_state.party.members) {
    if (mate.cell == Cell{} || is_in_view(view, centre_of(mate.cell))) continue;
    const bool down = mate.presence == Presence::downed;
    const Tint tint = down ? theme::danger : Tint{palette::ally};
    draw_arrow_to(view, centre_of(mate.cell), {down ? Sprite::cross : Sprite::disc, tint, tint},
                  view.hud_state.name_of(mate.id));
  }
  if (way_out && *way_out != view.camera.focus()) draw_arrow_to(view, *way_out, icon_of(view, destination));
}

void draw_pings(const HudView& view) {
  constexpr Duration life = 5s;
  Canvas& canvas = view.canvas;
  for (const SeenPing& ping : view.hud_state.pings) {
    const Duration age = view.now - ping.arrived;
    if (age > life) continue;
    const Sprite pin = sprite_named("ui/ping");
    const Tint tint = player_colour(view.outfit_of(ping.who).colour);
    canvas.opacity = presence(age, life);
    if (!is_in_view(view, place_of(ping.spot))) {
      draw_arrow_to(view, place_of(ping.spot), {pin, tint, tint});
      continue;
    }
    const Vec2 at = view.on_canvas(place_of(ping.spot));
    const float ripple = seconds_in(age % 1s);
    canvas.icon(Sprite::ring, at, view.tile() * (0.2F + 1.2F * ripple), tint.faded(1 - ripple));
    canvas.icon(pin, at - Vec2(0, 15 + 40 * std::exp(-14 * seconds_in(age))), 36, tint);
    canvas.text(view.hud_state.name_of(ping.who), Box::around(at + Vec2(0, 12), 140, 14),
                theme::caption.in(palette::white).centred().with_outline());
  }
  canvas.opacity = 1;
}

void draw_emotes(const HudView& view) {
  constexpr Duration life = 2500ms;
  for (const SeenEmote& emote : view.hud_state.emotes) {
    const Duration age = view.now - emote.arrived;
    if (age > life) continue;
    const SeenBody* body = view.body_of(emote.who);
    if (body == nullptr || body->state.kind != BodyKind::player) continue;
    if (is_hidden(view.frame, view.hud_state, *body)) continue;
    // The bubble springs open, and its tail ends above the name.
    const float size = 44 * (1 - std::exp(-12 * seconds_in(age)) * std::cos(20 * seconds_in(age)));
    const Vec2 tail = view.on_canvas(vec_of(body->place - Point{0, 0.95 + body->height})) - Vec2(0, 8);
    const Tint tint{palette::white, presence(age, life)};
    view.canvas.icon(Sprite::bubble, tail, size, tint);
    view.canvas.icon(emote_sprite(emote.emote), tail - Vec2(0, 0.58F * size), 0.8F * size, tint);
  }
}

void draw_names(const HudView& view) {
  // In a crowd, names would hide the fight: only the nearest are shown.
  constexpr std::size_t most_names = 12;
  std::array<std::pair<double, const SeenBody*>, most_names> nearest;
  nearest.fill({1e9, nullptr});
  for (const SeenBody& body : view.frame.bodies) {
    if (body.state.kind != BodyKind::player || body.side == Side::own) continue;
    const Point away = body.place - view.frame.camera;
    if (std::abs(away.x) > half_view.x.to_double() || std::abs(away.y) > half_view.y.to_double()) continue;
    const std::pair<double, const SeenBody*> entry{away.x * away.x + away.y * away.y, &body};
    if (entry.first >= nearest.back().first || is_hidden(view.frame, view.hud_state, body)) continue;
    nearest.back() = entry;
    std::ranges::sort(nearest);
  }
  std::array<Box, most_names> taken;
  for (std::size_t i = 0; i < most_names && nearest[i].second != nullptr; ++i) {
    const SeenBody& body = *nearest[i].second;
    const TextStyle style{12, true, body.side == Side::friendly ? 0xb9dbffU : 0xffc0a8U, Align::centre, true};
    const std::string_view name = view.hud_state.name_of(body.id);
    const Vec2 at = view.on_canvas(vec_of(body.place - Point{0, 0.95 + body.height}));
    const Box box = Box::around(at, std::min(view.canvas.width_of(name, style), 140.F), 12);
    const auto overlaps = [&](const Box& other) {
      return other.w > 0 && other.inset(-box.w / 2, -box.h / 2).contains(at);
    };
    if (std::ranges::any_of(taken, overlaps)) continue;
    taken[i] = box;
    view.canvas.text(name, box, style);
  }
}

}  // namespace gridfire
