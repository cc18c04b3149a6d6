#include "client/ui/hud/hud.hpp"

#include <cmath>
#include <numbers>
#include <ranges>
#include <utility>

#include "client/ui/hud/royale_hud.hpp"

namespace gridfire {
namespace {

Phrase pickup_toast(const Rules& rules, Item item) {
  if (item.kind == PickupKind::perk) {
    const Perk& perk = rules.perk(item.perk);
    return Phrase("+ {}: {}", Phrase::title(perk.name.str()).view(), perk.description.str());
  }
  if (item.kind != PickupKind::weapon) return Phrase("+ {}", item.kind == PickupKind::health ? "Health" : "Ammunition");
  return Phrase("+ {}", Phrase::title(rules.weapon(item.weapon).name.str()).view());
}

}  // namespace

void Hud::observe_cues(const HudView& view) {
  for (const Cue& cue : view.frame.cues) {
    damage_numbers_.note(cue, view.now);
    if (cue.kind == CueKind::hit_marker) hit_ = {view.now};
    if (cue.kind == CueKind::kill) hit_ = {view.now, theme::danger};
    if (cue.kind == CueKind::shot && cue.side == Side::own) shot_ = {view.now};
    if (cue.kind == CueKind::hurt) *std::ranges::min_element(hurts_, {}, &Flash::at) = {view.now, {}, cue.direction};
    if (cue.kind == CueKind::pickup) {
      toast_ = {view.now, cue.state.item().kind == PickupKind::health ? palette::health : palette::gold};
      toast_text_ = pickup_toast(*view.frame.rules, cue.state.item());
    }
  }
}

void Hud::announce(const Banner& announcement, Instant now, Mixer& audio) {
  banner_ = announcement;
  announced_ = now;
  audio.play(announcement.sound);
}

void Hud::observe_status(const HudView& view, Mixer& audio) {
  const MatchStatus& match = view.match();
  const bool playing = match.phase == Phase::playing && !match.objective.empty();
  const std::optional<ModeKind> before = std::exchange(introduced_, playing ? std::optional(match.mode) : std::nullopt);
  if (playing && before != match.mode && view.frame.own.id != nobody) {
    announce(opening_banner(view), view.now, audio);
  }
  if (std::exchange(wave_, match.wave) == match.wave - 1) {
    announce(wave_banner(match), view.now, audio);
  }
  const std::int64_t seconds =
      match.deadline ? std::chrono::ceil<std::chrono::seconds>(view.until(*match.deadline)).count() : 0;
  if (std::exchange(seconds_left_, seconds) == seconds + 1 && seconds >= 1 && seconds <= 3)
    audio.play(Sound::countdown);
}

void Hud::observe_news(const HudView& view, const News& news, Mixer& audio) {
  if (const auto* notice = std::get_if<MilestoneNotice>(&news.item)) {
    if (notice->what == Milestone::revived) audio.play(Sound::good_news);
    if (const auto announcement = banner_for(view, *notice)) announce(*announcement, view.now, audio);
  } else if (const auto* chat = std::get_if<ChatLine>(&news.item)) {
    if (chat->voice != Voice::server) audio.play(Sound::chat);
  } else if (const auto& [killer, victim, weapon] = std::get<KillNotice>(news.item);
             killer.id != nobody && killer.id == view.frame.own.id && victim.id != killer.id && victim.id != nobody) {
    toast_ = {view.now};
    toast_text_ = Phrase("You got {}", victim.name.str());
  }
}

void Hud::observe_hints(const HudView& view) {
  const Marker* nearest = nullptr;
  std::int64_t least = squared(tiles(4));
  for (const std::size_t index : hint_markers_) {
    const Marker& marker = view.frame.map->markers[index];
    if (const std::int64_t distance = squared(centre_of(marker.cell) - view.camera.focus()); distance < least) {
      least = distance;
      nearest = &marker;
    }
  }
  if (nearest == nullptr) return;
  if (view.now > hint_left_) hint_ = {view.now};
  hint_left_ = view.now + 2s;
  hint_text_ = view.keys.fill_in(nearest->name);
}

void Hud::observe(const HudView& view, Mixer& audio) {
  const HudState& hud_state = view.hud_state;
  if (view.frame.scene_number != scene_number_) {
    // The clock of a replay may have gone back, and its news with it.
    const auto seen = view.now < last_frame_ ? std::nullopt : news_seen_;
    *this = {};
    news_seen_ = seen;
    scene_number_ = view.frame.scene_number;
    const std::vector<Marker>& markers = view.frame.map->markers;
    for (std::size_t i = 0; i < markers.size(); ++i) {
      if (markers[i].kind == MarkerKind::hint) hint_markers_.push_back(i);
    }
  }
  observe_cues(view);
  observe_hints(view);
  observe_status(view, audio);
  exit_guide_.follow(view.frame, view.match(), view.camera.focus());
  const auto is_new = [&](const auto& signal) {
    return signal.arrived > last_frame_ && view.now - signal.arrived < 1s;
  };
  if (std::ranges::any_of(hud_state.pings, is_new)) audio.play(Sound::ping);
  if (std::ranges::any_of(hud_state.emotes, is_new)) audio.play(Sound::emote);
  const bool ready = view.frame.own.ability_charge >= 1;
  if (!std::exchange(ability_ready_, ready) && ready) audio.play(Sound::ready);

  const std::size_t fresh =
      std::min<std::uint64_t>(hud_state.news_count - news_seen_.value_or(0), hud_state.news.size());
  news_seen_ = hud_state.news_count;
  for (const News& news : std::ranges::subrange(hud_state.news.end() - std::ptrdiff_t(fresh), hud_state.news.end())) {
    if (view.now - news.arrived < 2s) observe_news(view, news, audio);
  }
  const float elapsed = seconds_in(view.now - std::exchange(last_frame_, view.now));
  trailing_health_ = std::max(as_float(view.frame.own.health), trailing_health_ - 45 * elapsed);
  trailing_boss_health_ = std::max(as_float(view.match().boss_health), trailing_boss_health_ - 6 * elapsed);
}

void Hud::draw_marks(const HudView& view) const {
  constexpr Duration life = 900ms;
  draw_names(view);
  damage_numbers_.draw(view);
  draw_beacon_arrows(view, exit_guide_.waypoint());
  draw_pings(view);
  draw_emotes(view);
  for (const Flash& hurt : hurts_) {
    if (view.now - hurt.at > life) continue;
    const float middle = as_float(hurt.from.to_degrees() * std::numbers::pi / 180);
    view.canvas.arc(view.centre(), 2.6F * view.tile(), 12, middle - 0.45F, 0.9F,
                    {0xff3b3b, 0.9F * presence(view.now - hurt.at + 100ms, life)}, true);
  }
  view.canvas.end_layer();
}

void Hud::draw_health(const HudView& view) const {
  Canvas& canvas = view.canvas;
  const OwnState& own = view.frame.own;
  const Tint tint = health_tint(own.health);
  const HudLayout layout = view.layout();
  const Box panel = layout.vitals;
  draw_fading_plate(view, panel);
  if (own.health <= 30) {
    const float pulse = 0.6F + 0.4F * std::sin(seconds_in(view.now.time_since_epoch() % 785ms) * 8);
    canvas.stroke(panel, theme::danger.faded(pulse), 12, 2);
  }
  Box row = layout.compact ? panel.inset(10, 8) : panel.inset(16, 14);
  if (!layout.compact) canvas.icon(Sprite::cross, row.cut_left(24, 6).middle(), 26, tint);
  canvas.text(Phrase("{}", (own.health * own.most_health + 99) / 100), row.cut_left(layout.compact ? 42 : 58, 6),
              layout.compact ? theme::large : theme::heading);
  const Box bar = row.cut_top(18, layout.compact ? 2 : 8).inset(0, 1);
  canvas.bar(bar, trailing_health_ / 100, {palette::white, 0.75F});
  canvas.bar(bar, as_float(own.health) / 100, tint, {0, 0});
  if (const SeenBody* body = view.own_body(); body != nullptr && body->state.is(armoured))
    canvas.stroke(bar.inset(-3), 0x6fc8ff, 11, 2);
  canvas.text("HOP", row.cut_left(34), theme::caption);
  canvas.bar(row.centred(row.w, 6), as_float(own.hop_charge), own.hop_charge < 1 ? theme::dim : theme::focus);
  if (!layout.compact) draw_perks(view, {panel.x + 2, panel.y - 30, panel.w - 4, 26}, own.build.perks);
}

void Hud::draw_condition(const HudView& view) const {
  const OwnState& own = view.frame.own;
  const SeenBody* body = view.own_body();
  const bool held = own.presence == Presence::alive && body != nullptr && body->state.is(grabbed);
  if (!held && own.presence != Presence::downed && own.presence != Presence::dead) return;
  Canvas& canvas = view.canvas;
  // A player who is down still fights, so the panel keeps to the bottom.
  const float bottom =
      view.layout().vitals.y - (own.presence == Presence::downed && view.layout().compact ? -48.F : 36.F);
  const Box panel = Box::around({view.centre().x, bottom - 38}, std::min(460.F, view.area().w), 76);
  draw_fading_plate(view, panel);
  Box box = panel.inset(16, 8);
  if (held) {
    canvas.text("Grabbed!", box.cut_top(34), theme::large.in(theme::danger).centred());
    canvas.text(Phrase("Press {} again and again to break free", view.keys.of(Action::hop)), box,
                theme::body.centred());
    return;
  }
  if (own.presence == Presence::downed && body != nullptr && body->state.health > 0) {
    canvas.text("Being revived", box.cut_top(34), theme::large.in(palette::health).centred());
    canvas.bar(box.centred(240, 10), as_float(body->state.health) / 100, palette::health);
    return;
  }
  const bool royale = view.match().ring.has_value();
  const bool late = royale && view.own_row() != nullptr && view.own_row()->spectator;
  Phrase heading("You are {}", own.presence == Presence::downed ? "down" : "out");
  heading = cause_of_death(view).value_or(heading);
  if (late) heading = Phrase("This match has begun");
  canvas.text(heading, box.cut_top(34), theme::large.in(theme::danger).centred());
  canvas.text(royale                             ? royale_prospects(view)
              : own.presence == Presence::downed ? Phrase("You are down. A friend beside you brings you back")
              : own.respawn_seconds > 0          ? Phrase("Back in {}", own.respawn_seconds)
                                                 : Phrase("Back soon"),
              box, theme::body.centred());
}

void Hud::draw_messages(const HudView& view) const {
  Canvas& canvas = view.canvas;
  const Box area = view.area();
  const auto fade = [&](Instant since, Duration life) {
    canvas.opacity = presence(view.now - since, life);
    return canvas.opacity > 0;
  };
  if (fade(toast_.at, 1000ms + 40ms * std::ssize(toast_text_.view())) && view.frame.own.presence == Presence::alive) {
    canvas.text(toast_text_, Box::around(view.centre() + Vec2(0, 72), area.w, 24),
                theme::strong.in(toast_.tint).centred().with_outline());
  }
  if (const std::optional<WayToSafety> way = way_to_safety(view); way && way->burning) {
    canvas.opacity = 1;
    canvas.text("The ring is hurting you. Follow the arrow", Box::around(view.centre() - Vec2(0, 84), area.w, 24),
                theme::strong.centred().with_outline());
  }
  const bool acts = view.frame.own.presence == Presence::alive && view.match().phase == Phase::playing &&
                    !view.hud_state.match_state.paused;
  if (acts && view.now < hint_left_ && fade(hint_.at, hint_left_ - hint_.at)) {
    const float width = std::min({canvas.width_of(hint_text_, theme::strong), 480.F, area.w - 44}) + 2;
    // It stays above the health and the weapons, and the strip of keys where there is one.
    const float middle = std::min(view.centre().y + 144, area.bottom() - (view.keys.touch ? 80.F : 150.F));
    const Box lines = Box::around({view.centre().x, middle}, width, canvas.height_of(hint_text_, width, theme::strong));
    canvas.plate(lines.inset(-20, -10));
    canvas.stroke(lines.inset(-20, -10), palette::gold, 12);
    canvas.paragraph(hint_text_, lines, theme::strong.centred());
  }
  canvas.opacity = 1;
}

Box Hud::draw_panels(const HudView& view) const {
  const HudLayout layout = view.layout();
  draw_banner(view, draw_match_bar(view, trailing_boss_health_), banner_, view.now - announced_);
  draw_kill_feed(view);
  if (view.frame.own.presence == Presence::alive) {
    draw_health(view);
    draw_ability(view);
    draw_weapons(view);
  } else if (view.frame.own.presence != Presence::downed) {
    draw_watched(view);
  }
  draw_condition(view);
  draw_messages(view);
  Box column = layout.left;
  column.cut_top(draw_minimap(view).h, 8);
  draw_party(view, column);
  Box rest = view.area();
  rest.cut_top(column.y - rest.y);
  return rest;
}

void Hud::draw_crosshair(const HudView& view, Vec2 at) const {
  view.canvas.end_layer();
  view.canvas.icon(Sprite::crosshair, at, 32 + 8 * std::exp(-14 * seconds_in(view.now - shot_.at)));
  if (const float age = seconds_in(view.now - hit_.at) / 0.28F; age < 1) {
    view.canvas.icon(Sprite::hit_marker, at, 42 + 12 * age, hit_.tint.faded(std::min(1.F, 2 - 2 * age)));
  }
}

}  // namespace gridfire
