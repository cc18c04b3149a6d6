#include "client/ui/hud/royale_hud.hpp"

#include <ranges>

namespace gridfire {

std::optional<WayToSafety> way_to_safety(const HudView& view) {
  const MatchStatus& match = view.match();
  if (!match.ring || match.phase != Phase::playing || view.own_body() == nullptr) return std::nullopt;
  const Vec here = view.camera.focus();
  const Circle next = match.ring->to.circle();
  const bool burning = !match.ring->at(view.frame.tick).holds(here);
  if (within(here, next.centre, std::max(next.radius, tiles(2)))) return std::nullopt;
  return WayToSafety{next.centre + with_length(here - next.centre, next.radius),
                     (length(here - next.centre) - next.radius).floor() + 1, burning};
}

std::optional<Phrase> cause_of_death(const HudView& view) {
  const EntityId own = view.frame.own.id;
  for (const News& news : view.hud_state.news | std::views::reverse) {
    const auto* kill = std::get_if<KillNotice>(&news.item);
    if (kill == nullptr || kill->victim.id != own) continue;
    if (kill->killer.id == own) return Phrase("You got yourself");
    if (kill->killer.name.empty()) return std::nullopt;
    if (kill->killer.team == Team::monsters) return Phrase("{} got you", Phrase::title(kill->killer.name.str()).view());
    Phrase cause("{} got you", kill->killer.name.str());
    if (const Weapon* weapon = kill->weapon ? view.frame.rules->find(*kill->weapon) : nullptr)
      cause.append("  ·  {}", Phrase::title(weapon->name.str()).view());
    return cause;
  }
  return std::nullopt;
}

Phrase royale_prospects(const HudView& view) {
  const OwnState& own = view.frame.own;
  if (own.presence == Presence::downed) return Phrase("Crawl to your squad within {} s", own.respawn_seconds);
  const ScoreRow* row = view.own_row();
  if (row != nullptr && row->spectator) return Phrase("Watch now, and play in the next one");
  if (row != nullptr && row->placing > 0) return Phrase("You placed #{}. You play in the next match", row->placing);
  return Phrase("{}", view.match().squads_left > 0 ? "Your squad can still win" : "You play in the next match");
}

}  // namespace gridfire
