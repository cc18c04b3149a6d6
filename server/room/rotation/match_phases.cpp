// This file takes a match from its warm-up to play, and from its results to the next match.

#include "common/core/error.hpp"
#include "server/room/rotation/match_cycle.hpp"
#include "server/room/rotation/start_wait.hpp"

namespace gridfire {
namespace {

constexpr Ticks time_to_vote = 12s;
/// Passes between the maps of a campaign, and after the last vote is in.
constexpr Ticks time_to_look = 3s;

}  // namespace

void MatchCycle::note_play() {
  if (live_.phase() == Phase::playing) campaign_.note_play();
}

void MatchCycle::poll() {
  // The party may be a long time over its cards, or leave without taking them. This comes first, because a map that
  // has loaded replaces the match.
  if (!exit_taken_ && live_.match().next_level()) {
    exit_taken_ = true;
    save_ahead();
  }
  loader_.poll();
  exit_loader_.poll();
}

void MatchCycle::update() {
  if (live_.phase() == Phase::waiting) update_warm_up();
  // Without a warm-up, it is known only at the end of the drop how many have come.
  const MatchStatus& status = live_.match().status();
  const bool lands_soon = status.dropping && status.deadline && *status.deadline <= live_.world().now + time_to_look;
  if (lands_soon && !loading() && island_misfits()) {
    start_next_at_once_ = true;
    go_on(present_plan());
  }
  if (live_.phase() != Phase::finished) return;
  if (!intermission_) return open_intermission();
  update_intermission();
}

void MatchCycle::update_warm_up() {
  if (loading() || (!starts_by_ && warm_up_wait(settings_, roster_).what != Awaited::nothing)) return;
  if (players_have_map(roster_) || (starts_by_ && live_.world().now >= *starts_by_)) return end_warm_up();
  if (!starts_by_) starts_by_ = live_.world().now + time_to_load;
}

/// A match keeps the settings that it was made with, so one that was set up anew in its warm-up is made again.
void MatchCycle::end_warm_up() {
  if (island_misfits() && !loading()) {
    start_next_at_once_ = true;
    return go_on(present_plan());
  }
  if (settings_changed()) {
    start_next_at_once_ = true;
    return restart();
  }
  live_.order(Begin{});
  for (const Seat& seat : roster_) {
    if (seat.client) seat.client->ready = false;
  }
}

void MatchCycle::start() {
  if (live_.phase() == Phase::playing) throw Error("The match has already started.");
  if (live_.phase() == Phase::waiting) return end_warm_up();
  start_next_at_once_ = !loading();
  skip();
}

void MatchCycle::skip() {
  if (loading()) throw Error("A map is loading. Try again in a moment.");
  if (live_.phase() == Phase::finished) {
    if (!intermission_) open_intermission();
    // The map behind a campaign's exit may be loading, and is played once it has.
    intermission_->ends = live_.world().now;
    if (!loading()) start_next();
    return;
  }
  const Intermission vote = vote_on_next();
  const MatchChoice& next = vote.ballot[vote.ballot.size() > 1 && vote.ballot[0] == vote.rematch ? 1 : 0];
  rotation_.advance_to(next);
  go_on(plan_for(next));
}

void MatchCycle::take_rotation() {
  rotation_.replace(settings_.rotation);
  if (live_.phase() == Phase::playing || loading() || (intermission_ && intermission_->ballot.empty())) return;
  evening_.reset_points();
  rotation_.advance_to(rotation_.first());
  go_on(plan_for(rotation_.first()));
}

Intermission MatchCycle::vote_on_next() const {
  const MatchChoice present{campaign_.position() ? campaign_.position()->first_map : live_.map()->name, live_.mode()};
  const auto resolved = [this](MatchChoice choice) { return resolve(std::move(choice)); };
  Intermission vote{.ends = live_.world().now + time_to_vote,
                    .ballot = rotation_.ballot(present, services_.maps_for(present.mode, head_count()), resolved,
                                               static_cast<std::size_t>(totals_.finished)),
                    .rematch = present};
  if (!settings_.votes) vote.ballot.resize(1);
  return vote;
}

void MatchCycle::open_intermission() {
  const Match& match = live_.match();
  ++totals_.finished;
  services_.log(Severity::info, "result", match.status().objective.str());
  const bool campaign_won = campaign_.position() && !match.next_level() && match.status().winner == Team::blue;
  if (match.next_level() || (campaign_won && !campaign_.result_counts())) {
    intermission_ = {.ends = live_.world().now + time_to_look};
    return save_ahead();
  }
  if (campaign_won) campaign_.finish();

  intermission_ = vote_on_next();
  evening_.finish_game(live_.world(), rotation_.at_end());
  for (Seat& seat : roster_) {
    seat.placed = false;
    if (!seat.client) continue;
    seat.client->vote.reset();
    seat.client->ready = false;
  }
}

void MatchCycle::update_intermission() {
  const Tick now = live_.world().now;
  Tick& ends = intermission_->ends;
  if (!intermission_->ballot.empty()) {
    const auto has_answered = [](const Seat& seat) { return !seat.client || seat.client->vote || seat.ready(); };
    const auto has_spoken = [](const Seat& seat) { return seat.client && (seat.client->vote || seat.client->ready); };
    if (results_wait(settings_, roster_).what != Awaited::nothing) {
      ends = std::max(ends, now + time_to_look);
    } else if (std::ranges::all_of(roster_, has_answered) && std::ranges::any_of(roster_, has_spoken)) {
      ends = std::min(ends, now + time_to_look);
    }
  }
  if (now >= ends && !loading()) start_next();
}

/// After a wipe, the builds stay those with which the map began.
std::optional<NextLevel> MatchCycle::next_level() const {
  std::optional<NextLevel> next = live_.match().next_level();
  const std::optional<CampaignSave>& position = campaign_.position();
  if (next && position) next->campaign.builds = next->keep_weapons ? lineup_.builds() : position->progress.builds;
  return next;
}

/// People often stop once they have finished a map, so the save moves on as soon as the next is known to load.
void MatchCycle::save_ahead() {
  const std::optional<NextLevel> next = next_level();
  const std::optional<CampaignSave>& position = campaign_.position();
  if (!next || !position || next->map_name == live_.map()->name || !campaign_.result_counts() || exit_loader_.busy())
    return;
  if (next_map_) return campaign_.save_ahead(*position, next_map_->name, next->campaign);
  const auto use = [this, from = *position, progress = next->campaign,
                    epoch = live_.epoch()](std::shared_ptr<const PackedMap> map) {
    campaign_.save_ahead(from, map->name, progress);
    if (live_.epoch() == epoch) next_map_ = std::move(map);
  };
  // If it does not load, `go_on` tries again and reports that.
  exit_loader_.start(next->map_name, live_.map()->name, use, [](std::string_view) {});
}

void MatchCycle::start_next() {
  if (!intermission_->ballot.empty()) {
    const auto counted = intermission_->count_votes(roster_);
    const auto most_voted = std::ranges::max_element(counted, {}, &BallotChoice::votes) - counted.begin();
    const MatchChoice chosen = intermission_->ballot[most_voted];
    // A rematch keeps the playlist where it is.
    if (most_voted == 0 || chosen != intermission_->rematch) rotation_.advance_to(chosen);
    return go_on(plan_for(chosen));
  }
  Plan plan = present_plan();
  plan.same_game = true;
  const std::optional<NextLevel> next = next_level();
  if (!next || !campaign_.result_counts()) return begin(plan, live_.map());
  plan.beside = std::exchange(plan.map, next->map_name);
  plan.progress = next->campaign;
  plan.carried = next->keep_weapons ? CarriedState::weapons : CarriedState::nothing;
  go_on(plan);
}

}  // namespace gridfire
