#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

constexpr int match_state_period = 6;
constexpr int leaders = 16;
constexpr int neighbours = 2;

/// A crowd's scoreboard changes all the time, and each row of it matters less.
Ticks scoreboard_period(const HostState& host) { return std::ssize(host.ranking) > small_gathering ? 2s : Ticks{20}; }

void count_voices(const HostState& host, MatchState& match_state) {
  match_state.ready = 0;
  match_state.ballot.clear();
  if (match_state.match.phase == Phase::playing) return;
  for (const MatchChoice& choice : host.round.ballot) match_state.ballot.push_back({choice.map, choice.mode});
  for (const Seat& seat : host.seats) {
    if (!seat.client) continue;
    if (match_state.match.phase == Phase::waiting && seat.ready()) ++match_state.ready;
    const std::optional<int> vote = seat.client->vote;
    if (vote && *vote < std::ssize(match_state.ballot)) ++match_state.ballot[*vote].votes;
  }
}

void rank_players(HostState& host) {
  const std::vector<Player>& players = host.world().players;
  host.ranking.clear();
  for (const Seat& seat : host.seats) {
    if (players[index_of(seat.id)].presence != Presence::absent) host.ranking.push_back(seat.id);
  }
  std::ranges::sort(host.ranking, {}, [&](EntityId id) {
    const Player& player = players[index_of(id)];
    return std::tuple(player.presence == Presence::spectating, -player.score, player.deaths, id);
  });
  for (int rank = 0; rank < std::ssize(host.ranking); ++rank) host.ranks[index_of(host.ranking[rank])] = rank;

  host.rows.clear();
  for (const EntityId id : host.ranking) {
    const Player& player = players[index_of(id)];
    const Client* client = host.seat(id).client.get();
    // The ping moves only when it is well off, as each change costs everyone a message.
    int& ping = host.seat(id).ping_ms;
    const int measured = client != nullptr ? static_cast<int>(client->connection->rtt() / 1ms) : 0;
    if (std::abs(measured - ping) > 15 + ping / 8) ping = (measured + 5) / 10 * 10;
    host.rows.push_back({id, host.ranks[index_of(id)] + 1, player.team, player.score, player.kills, player.deaths, ping,
                         player.presence == Presence::spectating});
  }
}

void fill_scoreboard(const HostState& host, int own_rank, Scoreboard& board) {
  board.total = static_cast<int>(host.rows.size());
  board.rows.clear();
  const int around = std::max(leaders, std::min(own_rank - neighbours, board.total - 2 * neighbours - 1));
  for (int rank = 0; rank < board.total && !board.rows.full(); rank = rank + 1 == leaders ? around : rank + 1) {
    board.rows.push_back(host.rows[rank]);
  }
}

}  // namespace

void update_standings(HostState& host) {
  MatchState& match_state = host.match_state;
  const MatchStatus& status = host.round.match->status();
  const bool turning_point = status.phase != match_state.match.phase || !host.world().announcements.empty();
  if (turning_point || host.counters.ticks % match_state_period == 0) {
    match_state.match = status;
    match_state.people = host.people;
    count_voices(host, match_state);
    if (match_state != host.match_state_sent) {
      host.match_state_sent = match_state;
      host.match_state_bytes = to_bytes(match_state);
      ++host.match_state_number;
      host.watcher.told(match_state);
    }
  }
  if (turning_point || host.counters.ticks % 20 == 1) {
    rank_players(host);
    fill_scoreboard(host, 0, host.scratch_board);
    if (host.scratch_board != host.leaders_told) host.watcher.told(host.leaders_told = host.scratch_board);
  }
}

void introduce(HostState& host, Client& client, EntityId player) {
  if (client.introduced[index_of(player)] || is_behind(client)) return;
  client.introduced[index_of(player)] = true;
  const Seat& seat = host.seat(player);
  tell(client, Introduction{player, seat.name, seat.occupant == Occupant::bot});
}

void send_match_state(HostState& host, Client& client) {
  if (client.match_state_sent == host.match_state_number || is_behind(client)) return;
  client.match_state_sent = host.match_state_number;
  mention(client, host.match_state_bytes);
}

void send_standings(HostState& host, Seat& seat) {
  Client& client = *seat.client;
  send_match_state(host, client);
  if (host.counters.ticks < client.scoreboard_due || is_behind(client)) return;
  // Each seat has its own moment in the period.
  const std::int64_t period = scoreboard_period(host).count();
  client.scoreboard_due = host.counters.ticks + period - (host.counters.ticks + static_cast<int>(seat.id)) % period;
  fill_scoreboard(host, host.ranks[index_of(seat.id)], host.scratch_board);
  for (const ScoreRow& row : host.scratch_board.rows) introduce(host, client, row.id);
  if (host.scratch_board != client.scoreboard_told) tell(client, client.scoreboard_told = host.scratch_board);
}

}  // namespace gridfire
