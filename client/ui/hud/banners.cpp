#include "client/ui/hud/banners.hpp"

#include <cmath>

#include "client/assets/looks.hpp"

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

Banner boss_banner(const HudView& view, bool arriving) {
  const EnemyKind* boss = view.boss();
  if (boss == nullptr) return {Phrase("The boss is here"), {}, palette::monster, Sound::bad_news};
  const EnemyLook look = look_of(*boss);
  const Phrase name = Phrase::title(boss->name.str());
  if (!arriving) return {Phrase("{} is enraged", name.view()), {}, palette::monster, look.voice};
  return {name, Phrase("{}", boss->description.str()), palette::monster, look.voice, look.sprite, 4500ms};
}

}  // namespace

std::optional<Banner> banner_for(const HudView& view, const MilestoneNotice& notice) {
  switch (notice.what) {
    case Milestone::wave_cleared:
      return {{Phrase("Wave cleared"), {}, palette::health, Sound::good_news}};
    case Milestone::boss_arrived:
    case Milestone::boss_enraged:
      return boss_banner(view, notice.what == Milestone::boss_arrived);
    case Milestone::endless_began:
      return {{Phrase("Without end"), Phrase("Last as long as you can"), palette::gold}};
    case Milestone::sudden_death:
      return {{Phrase("Sudden death"), {}, palette::gold, Sound::bad_news}};
    case Milestone::ring_closing:
      return {{Phrase("The ring is closing"), {}, 0xe3b0ff, Sound::bad_news}};
    case Milestone::supplies_coming:
      return {{Phrase("Supply drop"), Phrase("The best loot lands at the star"), palette::gold, Sound::good_news}};
    case Milestone::last_weapon:
      if (notice.who.id == view.frame.own.id)
        return {{Phrase("Last weapon"), Phrase("One kill with it wins"), palette::gold, Sound::good_news}};
      return {{Phrase("Last weapon"), Phrase("{} is one kill from winning", notice.who.name.str()), palette::foe,
               Sound::bad_news}};
    case Milestone::aim_done:
      return {{Phrase("Done"), Phrase("There is more to do here"), palette::gold, Sound::good_news}};
    case Milestone::way_opened:
      return {{Phrase("The way is open"), {}, palette::health, Sound::good_news}};
    case Milestone::core_taken:
      return {{Phrase("Core taken"), Phrase("by {}", notice.who.name.str()), palette::gold, Sound::good_news}};
    case Milestone::siege_began:
      return {{Phrase("Here they come"), {}, palette::monster, Sound::bad_news}};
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

Banner opening_banner(const HudView& view) {
  const Phrase map = Phrase::title(view.hud_state.map_name);
  const std::string& briefing = view.frame.map->briefing;
  if (view.match().mode != ModeKind::campaign || briefing.empty())
    return {Phrase("{}", facts_of(view.match().mode).title), map};
  return {
      .text = map, .detail = Phrase("{}", briefing), .tint = palette::gold, .life = 3s + 50ms * std::ssize(briefing)};
}

Banner wave_banner(const MatchStatus& match) {
  return {match.wave == match.waves ? Phrase("Last wave") : Phrase("Wave {}", match.wave),
          Phrase::title(match.wave_name.str())};
}

void draw_banner(const HudView& view, Box column, const Banner& banner, Duration age) {
  Canvas& canvas = view.canvas;
  canvas.opacity = presence(age, banner.life);
  if (canvas.opacity > 0) {
    const TextStyle large = (view.layout().compact ? theme::large : theme::heading).in(banner.tint).with_outline();
    const TextStyle detail = theme::small_strong.with_outline();
    const float picture = banner.picture ? 64 : 0;
    const float width = std::min(
        column.w - picture,
        std::max(canvas.width_of(banner.text, large), std::min(canvas.width_of(banner.detail, detail), 560.F)) + 2);
    Box box = column.centred(width + picture, column.h);
    box.y -= 12 * std::exp(-12 * seconds_in(age));
    // More than a line is hard to read over the ground.
    if (const float height = canvas.height_of(banner.detail, width, detail); height > 2 * detail.size)
      canvas.plate({box.x - 14, box.y - 2, box.w + 28, large.size + height + 16});
    if (banner.picture) {
      canvas.icon(*banner.picture, box.cut_left(picture).cut_top(56).middle(),
                  56 / sprite_bounds(*banner.picture).height, {}, {0, 1});
    }
    canvas.text(banner.text, box.cut_top(large.size + 4), large.centred());
    canvas.paragraph(banner.detail, box, detail.centred());
  }
  canvas.opacity = 1;
}

}  // namespace gridfire
