#include "server/room/standings.hpp"

#include "server/room/rotation/start_wait.hpp"

namespace gridfire {
namespace {

constexpr int match_state_period = 6;
constexpr int ranking_period = 20;
/// A crowd's scoreboard changes all the time, and each row of it matters less.
constexpr int crowd_scoreboard_period = 2 * ticks_per_second;
constexpr int leaders = 16;
constexpr int neighbours = 2;
constexpr Duration highest_ping = 9s;

}  // namespace

void Standings::update(const World& world, const std::optional<Intermission>& intermission, bool paused) {
  ++ticks_;
  const bool new_phase = world.status.phase != match_state_.match.phase;
  const bool turning_point = new_phase || !world.announcements.empty();
  if (turning_point || ticks_ % match_state_period == 0) update_match_state(world.status, intermission, paused);
  if (turning_point || ticks_ % ranking_period == 1) {
    rank_players(world);
    if (scoreboard_around(0) != leaders_) watcher_.published(leaders_ = scratch_);
  }
  if (!new_phase || world.status.phase != Phase::finished) return;
  // A client tells a victory from a defeat by its row, so the last scores go before the result.
  for (const Seat& seat : roster_) {
    if (!seat.client) continue;
    seat.client->standings.scoreboard_due = 0;
    if (seat.has_map()) send(seat);
  }
}

void Standings::update_match_state(const MatchStatus& status, const std::optional<Intermission>& intermission,
                                   bool paused) {
  MatchState state{.match = status, .paused = paused, .people = roster_.people()};
  if (status.phase != Phase::playing) {
    state.ready = static_cast<int>(std::ranges::count_if(roster_, [](const Seat& s) { return s.client && s.ready(); }));
  }
  if (status.phase == Phase::waiting) state.wait = warm_up_wait(settings_, roster_);
  if (intermission) {
    state.ballot = intermission->count_votes(roster_);
    if (!state.ballot.empty()) state.wait = results_wait(settings_, roster_);
    if (state.wait.what == Awaited::nothing) state.next_match = intermission->ends;
  }
  if (state == match_state_) return;
  match_state_ = state;
  match_state_bytes_ = to_bytes(state);
  ++match_state_number_;
  watcher_.published(state);
}

void Standings::rank_players(const World& world) {
  ranking_.clear();
  for (const Seat& seat : roster_) {
    if (world.player(seat.id).presence != Presence::absent) ranking_.push_back(seat.id);
  }
  std::ranges::sort(ranking_, {}, [&](EntityId id) {
    const Player& player = world.player(id);
    const GameTotals& earlier = roster_[id].earlier;
    return std::tuple(player.sits_out(), player.placing, -player.score - earlier.score, player.deaths + earlier.deaths,
                      id);
  });

  rows_.clear();
  for (const EntityId id : ranking_) {
    const Player& player = world.player(id);
    const Client* client = roster_[id].client.get();
    const int rank = ranks_[index_of(id)] = static_cast<int>(rows_.size());
    // The ping moves only when it is well off, because each change costs everyone a message.
    int& ping = pings_[index_of(id)];
    const int measured =
        client != nullptr ? static_cast<int>(std::min(client->connection->rtt(), highest_ping) / 1ms) : 0;
    if (client == nullptr || std::abs(measured - ping) > 1 + ping / 8) ping = measured;
    const GameTotals& earlier = roster_[id].earlier;
    // A new perk would tell everyone who has just opened a chest or a supply drop.
    const Build build = world.is_closed() && world.counts() ? Build{} : player.avatar.build;
    rows_.push_back({id, rank + 1, player.team, earlier.score + player.score, earlier.kills + player.kills,
                     earlier.deaths + player.deaths, ping, player.sits_out(), build.ability, build.perks,
                     player.placing});
  }
}

const Scoreboard& Standings::scoreboard_around(int rank) {
  scratch_.total = static_cast<int>(rows_.size());
  scratch_.rows.clear();
  const int around = std::max(leaders, std::min(rank - neighbours, scratch_.total - 2 * neighbours - 1));
  for (int row = 0; row < scratch_.total && !scratch_.rows.full(); row = row + 1 == leaders ? around : row + 1) {
    scratch_.rows.push_back(rows_[row]);
  }
  return scratch_;
}

void Standings::introduce(Client& client, EntityId player) const {
  if (client.standings.introduced[index_of(player)] || client.is_behind()) return;
  client.standings.introduced[index_of(player)] = true;
  client.send_reliably(roster_[player].introduction());
}

void Standings::send_match_state(Client& client) const {
  if (client.standings.match_state == match_state_number_ || client.is_behind()) return;
  client.standings.match_state = match_state_number_;
  client.send_if_room(match_state_bytes_);
}

void Standings::broadcast_match_state() const {
  for (const Seat& seat : roster_) {
    if (seat.client) send_match_state(*seat.client);
  }
}

void Standings::send(const Seat& seat) {
  send_scoreboard(seat);
  send_match_state(*seat.client);
}

void Standings::send_scoreboard(const Seat& seat) {
  Client& client = *seat.client;
  StandingsSent& sent = client.standings;
  if (ticks_ < sent.scoreboard_due || client.is_behind()) return;
  // Each seat has its own tick in the period.
  const int period = std::ssize(rows_) > small_gathering ? crowd_scoreboard_period : ranking_period;
  sent.scoreboard_due = ticks_ + period - (ticks_ + static_cast<int>(seat.id)) % period;
  const Scoreboard& board = scoreboard_around(ranks_[index_of(seat.id)]);
  for (const ScoreRow& row : board.rows) introduce(client, row.id);
  if (board != sent.scoreboard) client.send_reliably(sent.scoreboard = board);
}

}  // namespace gridfire
