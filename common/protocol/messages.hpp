#pragma once

// What travels on the reliable channel, and the two things that travel outside a connection's stream: the status
// answer and the disconnect message.

#include <array>
#include <optional>
#include <variant>

#include "common/core/bytes.hpp"
#include "common/map/map.hpp"
#include "common/protocol/command_messages.hpp"
#include "common/protocol/disconnect.hpp"
#include "common/protocol/edit_run.hpp"
#include "common/protocol/lobby_messages.hpp"
#include "common/rules/build.hpp"
#include "common/rules/match_status.hpp"
#include "common/rules/rules.hpp"

namespace gridfire {

/// Changes whenever the bytes of any message do.
constexpr int protocol_version = 2;

using ChatText = BoundedString<240>;
using Digest = std::array<std::uint8_t, 32>;
/// Lets a player come back to its body and score.
using ReturnToken = std::array<std::uint8_t, 16>;
/// Counts a server's matches, so that the reply to an earlier offer is not taken for the reply to this one. Snapshots
/// and inputs need none: those in packets that were numbered before the offer or its reply belong to an earlier match.
using Epoch = std::uint32_t;

// From a client.

struct Join {
  PlayerName name;
  std::optional<Digest> password_proof;
  std::optional<Digest> admin_proof;
  std::optional<ReturnToken> token;
  bool spectator = false;
  IdentityProof identity;
};

/// Runs one admin command. It needs no `Join`, and takes no slot.
struct AdminRequest {
  Digest proof{};
  PackedWords words;
  bool json = false;
};

/// Makes a player who has joined an admin.
struct AdminLogin {
  Digest proof{};
};

/// Answers a `MapOffer`: first, if need be, with `have` false, and then with it true.
struct MapReply {
  Epoch epoch = 0;
  bool have = false;
};

/// Text that starts with a slash is a command.
struct Say {
  ChatText text;
  bool team_only = false;
};

constexpr int max_ballot_choices = 4;

struct Vote {
  Ranged<0, max_ballot_choices - 1> choice;
};

struct SetReady {
  bool ready = false;
};

struct SetSpectating {
  bool spectating = false;
};

/// The player moved or fired while the match stood still, when no inputs are sent.
struct StillHere {};

/// Takes a card of the offer whose `round` this is.
struct TakeCard {
  Ranged<0, max_perks_held> round;
  Ranged<0, cards_in_offer - 1> card;
};

/// The choice holds for later matches too.
struct ChooseAbility {
  AbilityId ability{};
};

using ClientMessage =
    std::variant<Join, AdminRequest, AdminLogin, MapReply, Say, Vote, SetReady, SetSpectating, StillHere, RunCommand,
                 SetProfile, ChooseTeam, WatchLobby, WantPreview, SendPing, SendEmote, TakeCard, ChooseAbility>;

// From the server.

struct Welcome {
  EntityId you = nobody;
  ReturnToken token{};
  BoundedString<64> server_name;
};

struct MapOffer {
  Epoch epoch = 0;
  MapName name;
  Digest hash{};
  Ranged<0, 1 << 30> size;  ///< Of the bundle.
  Tick now;
  Rules rules;
};

/// The next part of the bundle that was offered last.
struct MapChunk {
  BoundedVector<std::uint8_t, 8000> bytes;
};

/// Edits to the terrain that are too many for snapshots to repeat.
struct TerrainEdits {
  Tick now;
  bool first = false;  ///< The client's count of edits starts at this run.
  EditRun run;
};

/// Sent when the player first comes into view or onto the scoreboard.
struct Introduction {
  EntityId id = nobody;
  PlayerName name;
  bool bot = false;
  Outfit outfit;
};

struct BallotChoice {
  MapName map;
  ModeKind mode = ModeKind::dm;
  int votes = 0;
  friend bool operator==(const BallotChoice&, const BallotChoice&) = default;
};

/// The match, and what the host adds to it.
struct MatchState {
  MatchStatus match;
  bool paused = false;
  int people = 0;  ///< Connected, bots aside.
  int ready = 0;   ///< It counts before and after play.
  /// Once finished: what can be played next, and when it starts unless it waits for Ready.
  BoundedVector<BallotChoice, max_ballot_choices> ballot;
  std::optional<Tick> next_match;
  StartWait wait;
  friend bool operator==(const MatchState&, const MatchState&) = default;
};

struct ScoreRow {
  EntityId id = nobody;
  int rank = 0;  ///< From 1.
  Team team = Team::none;
  int score = 0;
  int kills = 0;
  int deaths = 0;
  int ping_ms = 0;
  bool spectator = false;
  std::optional<AbilityId> ability;
  PerkList perks;
  int placing = 0;  ///< Where its squad finished in a royale, from 1. It is zero until then.
  friend bool operator==(const ScoreRow&, const ScoreRow&) = default;
};

/// The leaders and the rows around the player, best first.
struct Scoreboard {
  int total = 0;
  BoundedVector<ScoreRow, 21> rows;
  friend bool operator==(const Scoreboard&, const Scoreboard&) = default;
};

/// Someone named in the feed. An enemy is `nobody`, of the team `monsters`, named by its kind.
struct Party {
  EntityId id = nobody;
  PlayerName name;
  Team team = Team::none;
};

struct KillNotice {
  Party killer;
  Party victim;
  std::optional<WeaponId> weapon;  ///< None for a bite.
};

struct MilestoneNotice {
  Milestone what = Milestone::match_started;
  Party who;  ///< Without a name, if it is nobody's doing.
};

enum class Voice : std::uint8_t { everyone, team, server };

struct ChatLine {
  Voice voice = Voice::server;
  Party speaker;
  ChatText text;
};

using ServerMessage = std::variant<Scoreboard, MatchState, Introduction, KillNotice, MilestoneNotice, ChatLine,
                                   MapChunk, MapOffer, Welcome, AdminReply, RoleNotice, PartyState, PingNotice,
                                   EmoteNotice, LobbyPage, LobbySetup, MapPreview, MatchSummary, TerrainEdits>;

// Outside the stream.

/// The answer to a status query, which anyone may send.
struct ServerStatus {
  BoundedString<64> name;
  MapName map;
  ModeKind mode = ModeKind::dm;
  int players = 0;
  int bots = 0;
  int max_players = 0;
  int enemies = 0;
  bool password = false;
};

Bytes to_bytes(const ClientMessage& message);
Bytes to_bytes(const ServerMessage& message);
Bytes to_bytes(const Disconnect& message);
Bytes to_bytes(const ServerStatus& message);

/// The message, if `bytes` are exactly one. `Message` is one of the four types above.
template <class Message>
std::optional<Message> from_bytes(ByteView bytes);

}  // namespace gridfire
