#pragma once

// The host's state, and what each of its files does to it.

#include <deque>
#include <future>

#include "server/host/address_memory.hpp"
#include "server/host/bots.hpp"
#include "server/host/host.hpp"
#include "server/host/load_shedder.hpp"
#include "server/host/seat.hpp"
#include "server/replicate/replicator.hpp"

namespace gridfire {

/// A connection, by the listener's index.
struct Caller {
  Peer peer;
  EntityId seat = nobody;
  Instant since;
  bool answered = false;  ///< Its admin request.

  /// Whether it is connected, and has neither joined nor proved to be an admin.
  [[nodiscard]] bool waits() const { return peer != Peer{} && seat == nobody && !answered; }
};

/// A map, the same as clients get it, and what else is slow to work out from it.
struct PackedMap : NamedMap {
  Bytes bundle;
  Digest hash{};
  std::shared_ptr<const OpenGround> open_ground;
};

/// A map that is being read and packed while the game goes on, and what is to become of it.
struct MapOnItsWay {
  std::future<std::shared_ptr<const PackedMap>> map;
  std::function<void(std::shared_ptr<const PackedMap>)> use;  ///< May throw `Error`.
  std::function<void(std::string_view cause)> fail;
};

struct HeldCommand {
  std::string line;
  CommandReply reply;
};

/// The match in play.
struct Round {
  MatchChoice choice;
  std::shared_ptr<const PackedMap> map;
  CampaignProgress campaign;
  Epoch epoch;
  std::optional<Match> match;
  Replicator replicator;
  std::vector<MatchChoice> ballot;  ///< Once finished.
};

struct HostState {
  HostState(HostSettings wishes, HostServices means, MatchWatcher* onlooker);

  HostSettings settings;
  HostServices services;
  MatchWatcher no_watcher;
  MatchWatcher& watcher;
  Instant now;
  HostCounters counters;

  Listener listener;
  std::vector<Caller> callers;
  std::optional<Key> password_key;
  std::optional<Key> admin_key;
  GuessLimit password_guesses{{.burst = 30, .interval = 2s}};
  GuessLimit token_guesses{{.burst = 5, .interval = 10s}};
  AddressMemory muted_addresses;
  AddressMemory chat_spent;  ///< When the most talkative player at each address has its whole allowance again.

  std::vector<Seat> seats;
  int people = 0;
  int bots_seated = 0;
  int bots_named = 0;
  bool newcomers_wait = false;  ///< Someone has the map, and enters as the next tick begins.
  Bots bots;
  std::vector<Input> inputs;  ///< By player id.

  Round round;
  std::optional<MapOnItsWay> loading;
  std::deque<HeldCommand> held_commands;  ///< Until `loading` is over, so that they keep their order.
  std::size_t rotation_index = 0;
  MatchState match_state;
  MatchState match_state_sent;
  Bytes match_state_bytes;
  std::uint64_t match_state_number = 0;
  std::vector<EntityId> ranking;  ///< Best first.
  std::vector<int> ranks;         ///< By player id, from 0.
  std::vector<ScoreRow> rows;     ///< Best first.
  Scoreboard leaders_told;
  Scoreboard scratch_board;

  LoadShedder shedder;
  std::vector<Seat*> due;  ///< For a snapshot, on this tick.
  Allowance all_chat{.burst = 40, .interval = 100ms};
  Allowance comings_and_goings{.burst = 20, .interval = 1s};
  Allowance log_lines{.burst = 5000, .interval = 20ms};
  Allowance refusal_lines{.burst = 10, .interval = 5s};
  Allowance shedding_lines{.burst = 1, .interval = 30s};

  [[nodiscard]] const World& world() const { return round.match->world(); }
  Seat& seat(EntityId id) { return seats[index_of(id)]; }
  void order(const Order& order);
  void log(Severity severity, std::string_view event, std::string_view text);
};

/// With more people than this, comings, goings and others' kills are not announced.
constexpr int small_gathering = 64;

/// Beside the players' connections: admins, and people who are joining or being told that the server is full.
constexpr std::size_t spare_connections = 1024;

// admission.cpp: who gets a seat.
/// A new connection. If it takes the last spare one, whoever has waited longest without joining gives way.
void take_caller(HostState& host, Peer peer);
void admit(HostState& host, Caller& caller, const Join& request);
bool proves_admin(HostState& host, Peer peer, const Proof& proof);
/// Ends a connection, and frees its seat if it has one.
void dismiss(HostState& host, Peer peer, const Disconnect& disconnect);
/// The same for a person, who may be away.
void expel(HostState& host, Seat& seat, const Disconnect& disconnect);
/// The connection has gone; the seat is kept for a while.
void step_away(HostState& host, Seat& seat, bool meant_to);
/// Once a second: frees the seats of those who did not come back, and drops callers who never joined.
void tidy_seats(HostState& host);

// seating.cpp: seats and their bodies.
/// Connected or away; null if nobody has the name. Throws `Error` if a bot has.
Seat* find_person(HostState& host, std::string_view name);
/// Throws `Error` in place of giving null.
Seat& person_named(HostState& host, std::string_view name);
Seat* free_seat(HostState& host);
void occupy(HostState& host, Seat& seat, Occupant occupant, std::string_view wanted_name);
void vacate(HostState& host, Seat& seat);
void enter_match(HostState& host, Seat& seat);
/// Just before a tick, as a body can be shown only once it has been in one. Through a pause, newcomers watch.
void let_newcomers_in(HostState& host);
void set_spectating(HostState& host, Seat& seat, bool spectating);
/// Adds or removes bots until the match has the wanted number of players.
void balance_bots(HostState& host);

// map_loading.cpp: reading and packing maps without holding up a tick.
/// Takes as long as it takes. Throws `Error`.
std::shared_ptr<const PackedMap> load_and_pack(const decltype(HostServices::load_map)& load_map,
                                               const std::string& name, const std::string& beside);
/// No other map may be loading. `plan.map` is filled in here.
void start_loading(HostState& host, const std::string& name, const std::string& beside, MapOnItsWay plan);
/// Uses the map, or says why not, if it has come.
void finish_loading(HostState& host);

// rounds.cpp: which match is played.
/// Throws `Error` if the map does not load.
void start_first_round(HostState& host);
/// Replies when the match has begun. If the map does not load, the present one goes on.
void change_round(HostState& host, const MatchChoice& choice, const CommandReply& reply);
std::string now_playing(const HostState& host);
void restart_round(HostState& host);
void reload_round(HostState& host);
/// Starts the match when all are ready, holds the vote when it has finished, and then starts the next.
void run_round(HostState& host);

// map_transfer.cpp
void offer_map(HostState& host, Seat& seat);
void take_map_reply(HostState& host, Seat& seat, const MapReply& reply);
void send_map_chunks(HostState& host);

// messaging.cpp: the reliable channel.
/// For what the client cannot do without. One whose backlog is full is dismissed at the next tidying.
void tell(Client& client, const ServerMessage& message);
/// For news: a client that is behind misses it, and so costs nobody else anything.
void mention(Client& client, ByteView message);
[[nodiscard]] bool is_behind(const Client& client);
void mention_to_all(HostState& host, const ServerMessage& message);
/// In the server's voice.
void announce(HostState& host, std::string_view text);
void whisper(Client& client, std::string_view text);
Party party_of(const HostState& host, EntityId id);
/// The last tick's kills and milestones.
void send_feed(HostState& host);

// chat.cpp
void take_chat(HostState& host, Seat& seat, const Say& say);
/// A new player starts where its address left off. Those from there who are already seated are left alone.
void inherit_chat_limits(HostState& host, Seat& seat);
/// Keeps a muted player's address muted, and ends a mute that has outlived its cause.
void review_mute(HostState& host, Seat& seat);
/// These two throw `Error`.
std::vector<std::string> mute(HostState& host, std::string_view name);
std::vector<std::string> unmute(HostState& host, std::string_view name);

// standings.cpp: the situation, the scoreboard and names.
void update_standings(HostState& host);
void send_match_state(HostState& host, Client& client);
void send_standings(HostState& host, Seat& seat);
void introduce(HostState& host, Client& client, EntityId player);

// play.cpp: inputs in, snapshots out.
void take_inputs(HostState& host, Seat& seat, ByteView payload);
void step_match(HostState& host);
int first_snapshot_credit(const HostState& host, EntityId player);
void send_snapshots(HostState& host, Duration late);

// commands.cpp
void run_command(HostState& host, std::string_view line, CommandReply reply);
void run_held_commands(HostState& host);

// bans.cpp
const Ban* find_ban(const HostState& host, const Address& address);
/// `target` is a name or an address, and may be followed by a duration. These throw `Error`.
std::vector<std::string> ban(HostState& host, std::string_view target);
std::vector<std::string> unban(HostState& host, std::string_view target);
std::vector<std::string> list_bans(HostState& host);
Disconnect disconnect_for(const HostState& host, const Ban& ban);

}  // namespace gridfire
