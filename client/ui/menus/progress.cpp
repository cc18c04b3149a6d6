#include "client/ui/menus/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/scene/mood_tracker.hpp"
#include "client/ui/widgets/phrase.hpp"

namespace gridfire {
namespace {

/// A shorter game than these is no record.
constexpr int waves_of_a_horde = 10;
constexpr int maps_of_a_campaign = 16;
constexpr int kills_of_a_gun_game = 12;

bool note_met(Progress& progress, const Frame& frame) {
  const Rules& rules = *frame.rules;
  bool news = progress.meet(Met::weapons, rules.weapon(frame.own.gunner.weapon()).name.str());
  for (const PerkId perk : frame.own.build.perks) news |= progress.meet(Met::perks, rules.perk(perk).name.str());
  if (frame.own.offer) {
    for (const PerkId card : frame.own.offer->cards) news |= progress.meet(Met::perks, rules.perk(card).name.str());
  }
  for (const Cue& cue : frame.cues) {
    if (cue.state.kind == BodyKind::enemy && (cue.kind == CueKind::death || cue.kind == CueKind::wind_up))
      news |= progress.meet(Met::enemies, rules.enemies[cue.state.variant].name.str());
  }
  return news;
}

/// Waves count as they are beaten, so that leaving an endless horde loses nothing.
bool note_waves(Progress& progress, const MatchStatus& match) {
  const int beaten = match.enemies_left == 0 ? match.wave : match.wave - 1;
  bool news = progress.offer(Best::horde_wave, beaten);
  if (match.challenge.day == 0) return news;
  news |= progress.offer(Best::daily_wave, beaten);
  const std::pair today(match.challenge.day, std::max(beaten, 0));
  return std::exchange(progress.daily, std::pair(std::max(progress.daily, today))) < today || news;
}

bool note_result(Progress& progress, const HudState& hud_state, const OwnState& own, const ScoreRow& row) {
  const MatchStatus& match = hud_state.match_state.match;
  const MatchSummary& summary = *hud_state.summary;
  const bool won = !is_defeat(hud_state, own);
  const auto offer_if = [&](bool counts, Best which, int value) { return counts && progress.offer(which, value); };
  if (facts_of(match.mode).sides == Sides::party) {
    const bool horde = match.mode == ModeKind::horde;
    const bool whole = won && (horde ? match.wave >= waves_of_a_horde : summary.maps >= maps_of_a_campaign);
    const bool faster = offer_if(whole, horde ? Best::horde_time : Best::campaign_time, summary.seconds);
    return offer_if(whole && match.challenge.difficulty != Level::easy, Best::danger,
                    std::min(match.challenge.danger + 1, max_danger)) ||
           faster;
  }
  const bool royale = match.mode == ModeKind::royale;
  bool news = progress.offer(royale ? Best::royale_kills : Best::versus_kills, row.kills);
  news |= offer_if(won && royale, Best::royale_field, summary.players);
  news |= offer_if(won && match.mode == ModeKind::gungame && row.score >= kills_of_a_gun_game, Best::gungame_time,
                   summary.seconds);
  return offer_if(won && match.mode == ModeKind::ctf, Best::flag_score, row.score) || news;
}

}  // namespace

const HatFeat* Progress::feat_before(std::string_view hat) const {
  const auto* feat = std::ranges::find(hat_feats, hat, &HatFeat::hat);
  return feat == hat_feats.end() || best(feat->best) >= feat->least ? nullptr : feat;
}

bool Progress::offer(Best which, int value) {
  int& held = bests[static_cast<std::size_t>(which)];
  const bool better = best_facts[static_cast<std::size_t>(which)].is_time ? held == 0 || value < held : value > held;
  if (value <= 0 || !better) return false;
  held = value;
  return true;
}

bool Progress::meet(Met kind, std::string_view name) {
  auto& names = met[static_cast<std::size_t>(kind)];
  return !names.contains(name) && names.size() < most_met && names.emplace(name).second;
}

void Progress::merge(const Progress& other) {
  for (std::size_t i = 0; i < bests.size(); ++i) offer(static_cast<Best>(i), other.bests[i]);
  daily = std::max(daily, other.daily);
  for (std::size_t kind = 0; kind < met.size(); ++kind) {
    for (const std::string& name : other.met[kind]) meet(static_cast<Met>(kind), name);
  }
}

bool note_progress(Progress& progress, const Frame& frame, const HudState& hud_state) {
  const MatchStatus& match = hud_state.match_state.match;
  const ScoreRow* row = hud_state.row_of(frame.own.id);
  if (frame.own.presence == Presence::spectating || row == nullptr || row->spectator) return false;
  bool news = note_met(progress, frame);
  if (match.mode == ModeKind::horde) news |= note_waves(progress, match);
  if (match.phase == Phase::finished && hud_state.summary) news |= note_result(progress, hud_state, frame.own, *row);
  return news;
}

std::vector<std::string> news_between(const Progress& before, const Progress& after) {
  std::vector<std::string> news;
  for (const HatFeat& feat : hat_feats) {
    if (before.feat_before(feat.hat) != nullptr && after.feat_before(feat.hat) == nullptr)
      news.push_back(
          fmt::format("You have earned a hat: {}. Wear it in the lobby, under You.", Phrase::title(feat.hat).view()));
  }
  if (after.best(Best::danger) > before.best(Best::danger))
    news.push_back(fmt::format("Danger {} is unlocked.", after.best(Best::danger)));
  for (std::size_t i = 0; i < best_facts.size(); ++i) {
    if (best_facts[i].is_time && before.bests[i] > after.bests[i])
      news.push_back(fmt::format("{}: {}, a new best.", best_facts[i].title,
                                 Phrase::clock(std::chrono::seconds(after.bests[i])).view()));
  }
  return news;
}

}  // namespace gridfire
