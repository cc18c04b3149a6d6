#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/protocol/messages.hpp"
#include "server/sim/match.hpp"

namespace gridfire {

/// Above this many people, joins, leaves and other players' kills are not announced.
constexpr int small_gathering = 64;

/// A map and a mode. An empty name takes the mode's default for the head count. A campaign is named by its first map.
struct MatchChoice {
  std::string map;
  ModeKind mode = ModeKind::dm;

  friend bool operator==(const MatchChoice&, const MatchChoice&) = default;
};

struct RoomSettings {
  std::string name = "Gridfire";
  /// The first is played first. With only one, the vote offers the mode's other maps too.
  std::vector<MatchChoice> rotation{MatchChoice{}};
  Rules rules;
  bool daily = false;               ///< Each game has the date for its seed, as `match` has at the start.
  Mutator mutator = Mutator::none;  ///< Its rules take the place of `rules`, except in a campaign.
  /// The rotation overrules its `mode`, and `player_slots` is the most people who can join.
  MatchSettings match;
  Tick start;  ///< Any tick will do. Tests start near the limits of the wire.

  int bots = 0;  ///< Bots fill the match up to this many players.
  Level bot_skill = Level::easy;
  bool chat = true;
  bool keep_names = false;  ///< Players are shown under their own names even while chat is off.
  int staff_seats = 0;      ///< Moderators and admins may take this many seats beyond `player_slots`.
  bool votes = true;
  int min_players = 0;        ///< A match stays in its warm-up until this many people play.
  bool hold_start = false;    ///< A match stays in its warm-up until an admin starts it.
  bool results_wait = false;  ///< The results stay until everyone is ready, as they do with `match.wait_for_ready`.
  bool recording = false;
  Duration idle_limit = 3min;  ///< After this, a player becomes a spectator. Zero is never.
  bool sleep_when_empty = true;
  /// Bots play for show: a campaign goes on without people, and no save is read or written.
  bool exhibition = false;
  bool lag_compensation = true;
  std::optional<int> snapshot_rate;  ///< The most snapshots a second. Without it, the rate suits the crowd.
};

/// How far people have come in one campaign. Its maps are named as `RoomServices::load_map` takes them.
struct CampaignSave {
  std::string first_map;
  std::string map;
  CampaignProgress progress;

  friend bool operator==(const CampaignSave&, const CampaignSave&) = default;
};

/// Reports that a write is on the disk, or why it is not. Call it on the game's thread, at once or later, but not after
/// the host is destroyed.
using Stored = std::function<void(std::optional<std::string> error)>;

enum class Severity : std::uint8_t { info, warning };

constexpr std::size_t max_log_text_bytes = 1000;

/// Takes one line of text. `event` is a fixed word, such as "join".
using WriteLog = std::function<void(Severity, std::string_view event, std::string_view text)>;
/// Loads a furnished map. `beside` is the map whose exit names it, or empty. Throws `Error`.
using LoadMap = std::function<NamedMap(const std::string& name, const std::string& beside)>;
/// Lists the maps that suit a mode and a head count, best first. It gives at least one.
using ListMaps = std::function<std::vector<std::string>(ModeKind, int players)>;
using MapsByMode = std::array<std::vector<std::string>, mode_names.size()>;
/// Does work that takes longer than a tick: now, later, or on another thread. The work shares nothing with the room,
/// and may outlive it.
using RunAside = std::function<void(std::function<void()> work)>;

/// A room's only ways to the world outside. It has no socket, clock or files of its own.
struct RoomServices {
  Entropy entropy;
  /// For all but the first map, the work that `run_aside` is given calls a copy of this.
  LoadMap load_map;
  ListMaps maps_for;
  /// Gives the date as a number, such as 20270104.
  std::function<int()> today;
  /// Without it, no mutator has any effect.
  std::function<const Rules&(Mutator)> rules_of;
  MapsByMode offered_maps;  ///< The lobby lets the host choose among these.
  /// The room calls this before each match. It is empty where nothing can be recorded.
  std::function<void(bool recording)> set_recording;
  RunAside run_aside = [](const auto& work) { work(); };
  WriteLog log = [](auto...) {};

  /// Answers at once, from memory. An empty name asks for the newest save of any campaign.
  std::function<std::optional<CampaignSave>(const std::string& first_map)> find_campaign = [](const auto&) {
    return std::nullopt;
  };
  /// The room calls this when people reach a map, and when they first play one that they did not reach by an exit.
  std::function<void(const CampaignSave&, Stored)> save_campaign = [](const auto&, const auto& stored) { stored({}); };
  /// The room calls this only when people have won the campaign.
  std::function<void(const CampaignSave&, Stored)> finish_campaign = save_campaign;
};

}  // namespace gridfire
