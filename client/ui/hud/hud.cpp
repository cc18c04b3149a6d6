#include "client/ui/hud/hud.hpp"

#include <cmath>
#include <numbers>
#include <ranges>
#include <utility>

namespace gridfire {
namespace {

Banner flag_announcement(const HudView& view, const MilestoneNotice& notice) {
  const Team doers = notice.who.team;
  const Team others = rival_of(doers);
  const bool plays = view.plays();
  const auto flag_is = [&](Team owner, std::string_view state) {
    const std::string_view side = owner == view.home_team() ? "Your" : "Their";
    return Phrase("{} flag is {}", plays ? side : view.team_name(owner), state);
  };
  const bool ours = doers == view.home_team();
  const Phrase by = notice.who.name.empty() ? Phrase() : Phrase("by {}", notice.who.name.str());
  const Tint tint = view.tint_of(doers);
  const Sound sound = ours || !plays ? Sound::good_news : Sound::bad_news;
  switch (notice.what) {
    case Milestone::flag_taken:
      if (notice.who.id == view.frame.own.id)
        return {Phrase("You have their flag"), Phrase("Bring it home"), tint, sound};
      return {flag_is(others, "taken"), by, tint, sound};
    case Milestone::flag_dropped:
      return {flag_is(others, "dropped"), {}, {}};
    case Milestone::flag_returned:
      return {flag_is(doers, "back"), by, tint, sound};
    default:
      return {Phrase("{} captured a flag", !plays ? view.team_name(doers) : ours ? "You" : "They"), by, tint, sound};
  }
}

std::optional<Banner> announcement_of(const HudView& view, const MilestoneNotice& notice) {
  switch (notice.what) {
    case Milestone::wave_cleared:
      return {{Phrase("Wave cleared"), {}, palette::health, Sound::good_news}};
    case Milestone::boss_arrived:
      return {{Phrase("The boss is here"), {}, palette::monster, Sound::bad_news}};
    case Milestone::boss_enraged:
      return {{Phrase("It grows angry"), {}, palette::monster, Sound::bad_news}};
    case Milestone::endless_began:
      return {{Phrase("Without end"), {}, palette::health, Sound::good_news}};
    case Milestone::exit_reached:
      return {{Phrase("Exit reached"), Phrase("by {}", notice.who.name.str()), palette::health, Sound::good_news}};
    // The match status announces the first two, and may come later than the notice.
    case Milestone::match_started:
    case Milestone::wave_started:
    case Milestone::exit_taken:
    case Milestone::revived:
    case Milestone::match_finished:
      return std::nullopt;
    default:
      return flag_announcement(view, notice);
  }
}

Phrase pickup_toast(const Rules& rules, Item item) {
  if (item.kind != PickupKind::weapon) return Phrase("+ {}", item.kind == PickupKind::health ? "Health" : "Ammunition");
  return Phrase("+ {}", Phrase::title(rules.weapon(item.weapon).name.str()).view());
}

}  // namespace

void Hud::observe_cues(const HudView& view) {
  for (const Cue& cue : view.frame.cues) {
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
    announce({Phrase("{}", facts_of(match.mode).title), Phrase::title(view.hud_state.map_name)}, view.now, audio);
  }
  if (std::exchange(wave_, match.wave) == match.wave - 1) {
    announce({match.wave == match.waves ? Phrase("Last wave") : Phrase("Wave {}", match.wave)}, view.now, audio);
  }
  const std::int64_t seconds =
      match.deadline ? std::chrono::ceil<std::chrono::seconds>(view.until(*match.deadline)).count() : 0;
  if (std::exchange(seconds_left_, seconds) == seconds + 1 && seconds >= 1 && seconds <= 3)
    audio.play(Sound::countdown);
}

void Hud::observe_news(const HudView& view, const News& news, Mixer& audio) {
  if (const auto* notice = std::get_if<MilestoneNotice>(&news.item)) {
    if (notice->what == Milestone::revived) audio.play(Sound::good_news);
    if (const auto announcement = announcement_of(view, *notice)) announce(*announcement, view.now, audio);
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

  const std::size_t fresh =
      std::min<std::uint64_t>(hud_state.news_count - news_seen_.value_or(0), hud_state.news.size());
  news_seen_ = hud_state.news_count;
  for (const News& news : std::ranges::subrange(hud_state.news.end() - std::ptrdiff_t(fresh), hud_state.news.end())) {
    if (view.now - news.arrived < 2s) observe_news(view, news, audio);
  }
  const float elapsed = seconds_in(view.now - std::exchange(last_frame_, view.now));
  trailing_health_ = std::max(as_float(view.frame.own.health), trailing_health_ - 45 * elapsed);
}

void Hud::draw_marks(const HudView& view) const {
  constexpr Duration life = 900ms;
  draw_names(view);
  draw_beacon_arrows(view);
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
  const Tint tint = own.health <= 30 ? theme::danger : own.health <= 60 ? palette::gold : palette::health;
  const Box panel = view.area().cut_left(280).cut_bottom(68);
  draw_fading_plate(view, panel);
  if (own.health <= 30) {
    const float pulse = 0.6F + 0.4F * std::sin(seconds_in(view.now.time_since_epoch() % 785ms) * 8);
    canvas.stroke(panel, theme::danger.faded(pulse), 12, 2);
  }
  Box row = panel.inset(16, 14);
  canvas.icon(Sprite::cross, row.cut_left(24, 6).middle(), 26, tint);
  canvas.text(Phrase("{}", own.health), row.cut_left(58, 6), theme::heading);
  const Box bar = row.cut_top(18, 8).inset(0, 1);
  canvas.bar(bar, trailing_health_ / full_health, {palette::white, 0.75F});
  canvas.bar(bar, as_float(own.health) / full_health, tint, {0, 0});
  canvas.text("HOP", row.cut_left(34), theme::caption);
  canvas.bar(row.centred(row.w, 6), as_float(own.hop_charge), own.hop_charge < 1 ? theme::dim : theme::focus);
}

void Hud::draw_condition(const HudView& view) const {
  const OwnState& own = view.frame.own;
  if (own.presence != Presence::downed && own.presence != Presence::dead) return;
  Canvas& canvas = view.canvas;
  const Box panel = Box::around(view.centre() + Vec2(0, 136), 400, 84);
  canvas.plate(panel);
  Box box = panel.inset(20, 12);
  const auto body = std::ranges::find(view.frame.bodies, own.id, &SeenBody::id);
  if (own.presence == Presence::downed && body != view.frame.bodies.end() && body->state.health > 0) {
    canvas.text("Being revived", box.cut_top(34), theme::large.in(palette::health).centred());
    canvas.bar(box.centred(240, 10), as_float(body->state.health) / 100, palette::health);
    return;
  }
  Phrase heading("You are {}", own.presence == Presence::downed ? "down" : "out");
  for (const News& news : view.hud_state.news) {
    const auto* kill = std::get_if<KillNotice>(&news.item);
    if (kill == nullptr || kill->victim.id != own.id || own.presence != Presence::dead) continue;
    const bool other = kill->killer.id != own.id && kill->killer.id != nobody;
    heading = other ? Phrase("{} got you", kill->killer.name.str()) : Phrase("You are out");
  }
  canvas.text(heading, box.cut_top(34), theme::large.in(theme::danger).centred());
  canvas.text(own.presence == Presence::downed ? Phrase("A friend who stands by you brings you back")
              : own.respawn_seconds > 0        ? Phrase("Back in {}", own.respawn_seconds)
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
  if (fade(announced_, 2400ms)) {
    const float rise = 16 * std::exp(-12 * seconds_in(view.now - announced_));
    Box lines{area.x, view.centre().y - 190 + rise, area.w, 88};
    canvas.text(banner_.text, lines.cut_top(56), theme::banner.in(banner_.tint).centred().with_outline());
    canvas.text(banner_.detail, lines, theme::large.centred().with_outline());
  }
  if (fade(toast_.at, 1400ms) && view.frame.own.presence == Presence::alive) {
    canvas.text(toast_text_, Box::around(view.centre() + Vec2(0, 72), area.w, 24),
                theme::strong.in(toast_.tint).centred().with_outline());
  }
  if (view.now < hint_left_ && fade(hint_.at, hint_left_ - hint_.at) && view.frame.own.presence == Presence::alive) {
    const float width = std::min(canvas.width_of(hint_text_, theme::strong), 480.F) + 2;
    const Box lines =
        Box::around(view.centre() + Vec2(0, 144), width, canvas.height_of(hint_text_, width, theme::strong));
    canvas.plate(lines.inset(-20, -10));
    canvas.stroke(lines.inset(-20, -10), palette::gold, 12);
    canvas.paragraph(hint_text_, lines, theme::strong.centred());
  }
  canvas.opacity = 1;
}

Box Hud::draw_panels(const HudView& view) const {
  draw_match_bar(view);
  draw_kill_feed(view);
  if (view.frame.own.presence == Presence::alive) {
    draw_health(view);
    draw_weapons(view);
  }
  draw_condition(view);
  draw_messages(view);
  Box rest = view.area();
  rest.cut_top(draw_minimap(view).h, 8);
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
