#include "server/room/people/lineup.hpp"

#include "server/room/lobby/evening.hpp"
#include "server/room/lobby/teams.hpp"
#include "server/sim/saved_build.hpp"

namespace gridfire {

Lineup::Lineup(Roster& roster, LiveMatch& live, MatchWatcher& watcher, Bots bots, int wanted_players)
    : roster_(roster),
      live_(live),
      watcher_(watcher),
      bots_(std::move(bots)),
      wanted_players_(wanted_players),
      entries_(roster.size(), Enter{}) {}

void Lineup::admit_newcomers() {
  if (!std::exchange(newcomers_wait_, false)) return;
  for (Seat& seat : roster_) {
    if (seat.has_map() && live_.world().player(seat.id).presence == Presence::absent) enter(seat);
  }
}

void Lineup::enter(Seat& seat) {
  const bool bot = seat.state == SeatState::bot;
  if (std::optional<Enter> entry = std::exchange(entries_[index_of(seat.id)], std::nullopt)) {
    entry->player = seat.id;
    entry->bot = bot;
    const SavedBuild* saved = saved_builds_.claim(seat);
    if (!entry->gunner && saved != nullptr) {
      restore_build(*entry, *saved, live_.world().rules);
      // After a wipe the seat still has its totals, and they are newer.
      if (seat.earlier == GameTotals{})
        seat.earlier = {
            .score = saved->score, .kills = saved->kills, .deaths = saved->deaths, .kills_at_death = saved->kills};
    }
    live_.order(*entry);
  } else {
    live_.order(Suspend{seat.id, false});
  }
  const bool spectating = live_.world().player(seat.id).presence == Presence::spectating;
  if (seat.watches() != spectating) live_.order(Spectate{seat.id, seat.watches()});
  apply_team(seat, live_);
  watcher_.published(seat.introduction());
}

void Lineup::dress(Seat& seat, Outfit outfit) {
  if (std::exchange(seat.outfit, outfit) == outfit) return;
  for (const Seat& other : roster_) {
    if (other.client) other.client->standings.introduced[index_of(seat.id)] = false;
  }
  watcher_.published(seat.introduction());
}

void Lineup::set_state(Seat& seat, SeatState state) {
  const bool watched = seat.watches();
  seat.state = state;
  if (seat.watches() != watched && seat.has_map()) live_.order(Spectate{seat.id, seat.watches()});
}

void Lineup::take_card(const Seat& seat, const TakeCard& wish) {
  const std::optional<Offer>& offer = live_.world().player(seat.id).offer;
  if (!offer || offer->round != wish.round || wish.card >= std::ssize(offer->cards)) return;
  live_.order(PickPerk{seat.id, wish.round, wish.card});
}

void Lineup::choose_ability(const Seat& seat, AbilityId ability) {
  if (index_of(ability) >= live_.world().rules.abilities.size()) return;
  if (std::optional<Enter>& entry = entries_[index_of(seat.id)]) {
    entry->build.ability = ability;
  } else if (live_.world().player(seat.id).next_ability != ability) {
    live_.order(Equip{seat.id, ability});
  }
}

void Lineup::suspend(const Seat& seat) {
  if (!entries_[index_of(seat.id)]) live_.order(Suspend{seat.id, true});
}

void Lineup::vacate(Seat& seat) {
  if (!std::exchange(entries_[index_of(seat.id)], Enter{})) live_.order(Leave{seat.id});
  if (seat.state == SeatState::bot) bots_.remove(seat.id);
  saved_builds_.release(seat);
  roster_.clear(seat);
}

void Lineup::leave_match(CarriedState carried) {
  for (const Seat& seat : roster_) {
    std::optional<Enter>& entry = entries_[index_of(seat.id)];
    if (!entry) {
      const Player& player = live_.world().player(seat.id);
      entry = Enter{.gunner = player.avatar.gunner, .build = player.avatar.build};
      entry->build.ability = player.next_ability;
      if (player.alive()) entry->place = player.place();
    }
    // This also holds for a player who missed the last match, and still carries something from the one before.
    if (carried != CarriedState::weapons_and_place) entry->place.reset();
    if (carried == CarriedState::nothing) entry->gunner.reset();
    if (carried == CarriedState::nothing) entry->build.perks.clear();
    // A bot tries another ability in each game.
    if (carried == CarriedState::nothing && live_.world().player(seat.id).bot) entry->build.ability.reset();
  }
}

std::vector<SavedBuild> Lineup::builds() const {
  std::vector<SavedBuild> builds;
  std::vector<SavedBuild> of_those_away;
  for (const Seat& seat : roster_) {
    if (entries_[index_of(seat.id)]) continue;
    const Avatar& avatar = live_.world().player(seat.id).avatar;
    SavedBuild saved = saved_build(SavedBuilds::name_of_owner(seat), avatar.build, avatar.gunner, live_.world().rules);
    saved.identity = SavedBuilds::identity_of_owner(seat);
    const GameTotals totals = totals_of(seat, live_.world());
    std::tie(saved.score, saved.kills, saved.deaths) = std::tie(totals.score, totals.kills, totals.deaths);
    // A person who is away may be playing on in another seat, whose build must be found first.
    (seat.is_away() ? of_those_away : builds).push_back(std::move(saved));
  }
  std::ranges::move(of_those_away, std::back_inserter(builds));
  std::ranges::copy(saved_builds_.unclaimed(), std::back_inserter(builds));
  builds.resize(std::min(builds.size(), max_saved_builds));
  return builds;
}

void Lineup::enter_bots() {
  bots_.restart();
  for (Seat& seat : roster_) {
    if (seat.state == SeatState::bot) enter(seat);
  }
}

Seat& Lineup::bot_of_largest_team() {
  std::map<int, int> sizes;
  for (const Player& player : live_.world().players) {
    if (player.playing()) ++sizes[player.team.number];
  }
  return *std::ranges::max_element(roster_, {}, [&](const Seat& seat) {
    const Player& player = live_.world().player(seat.id);
    // A royale loses a bot that is out before one that is still in it.
    const bool out = live_.world().is_closed() && !player.has_body();
    return std::tuple(seat.state == SeatState::bot, out, sizes[player.team.number], seat.id);
  });
}

void Lineup::balance_bots(Instant now) {
  if (wanted_players_ == 0 && roster_.bots() == 0) return;
  const auto playing = std::ranges::count(roster_, SeatState::playing, &Seat::state);
  const auto wanted = std::max<std::ptrdiff_t>(wanted_players_ - playing, 0);
  while (roster_.bots() > wanted) vacate(bot_of_largest_team());
  while (roster_.bots() < wanted) {
    Seat* seat = roster_.available(now);
    if (seat == nullptr) return;
    vacate(*seat);
    roster_.seat_bot(*seat, bot_name(bots_named_));
    bots_named_ = (bots_named_ + 1) % max_players;
    seat->outfit.colour = bots_named_ % max_cosmetics;
    bots_.add(seat->id);
    enter(*seat);
  }
}

void Lineup::steer_bots(std::span<Input> inputs_by_id) {
  bots_.think(live_.world(), live_.match().status(), inputs_by_id);
}

}  // namespace gridfire
