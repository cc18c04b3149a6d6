#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/core/address.hpp"
#include "common/protocol/messages.hpp"
#include "server/sim/match.hpp"

namespace gridfire {

/// A map and a mode. An empty name takes the mode's default for the head count.
struct MatchChoice {
  std::string map;
  ModeKind mode = ModeKind::dm;

  friend bool operator==(const MatchChoice&, const MatchChoice&) = default;
};

struct Ban {
  Address address;  ///< Its port is ignored.
  std::string name;
  std::int64_t until = 0;  ///< Seconds since 1970; zero is for ever.
};

struct HostSettings {
  std::string name = "Gridfire";
  std::string password;
  std::string admin_token;
  std::array<std::uint8_t, 32> secret_key{};

  /// The first is played first. With only one, the vote offers the mode's other maps too.
  std::vector<MatchChoice> rotation{MatchChoice{}};
  Rules rules;
  /// Its `mode` is overruled by the rotation, and `player_slots` is the most people who can join.
  MatchSettings match;
  CampaignProgress campaign;
  /// Any will do for these two. Tests start near the limits of the wire.
  Tick start;
  std::int64_t first_packet_number = 0;

  int bots = 0;  ///< Bots fill the match up to this many players.
  Level bot_skill = Level::easy;
  bool chat = true;
  bool votes = true;
  Duration idle_limit = 3min;  ///< Then a player becomes a spectator. Zero is never.
  bool sleep_when_empty = true;
  bool lag_compensation = true;
  std::vector<Ban> bans;
};

enum class Severity : std::uint8_t { info, warning };

/// A host's only ways to the world outside. It has no socket, clock or files of its own.
struct HostServices {
  std::function<void(const Route&, ByteView)> send;
  Entropy entropy;
  /// Loads a furnished map. `beside` is the map whose exit names it, or empty. Throws `Error`. For all but the first
  /// map, a copy of it is called from the work that `run_aside` is given.
  std::function<NamedMap(const std::string& name, const std::string& beside)> load_map;
  /// The maps that suit a mode and a head count, best first; at least one.
  std::function<std::vector<std::string>(ModeKind, int players)> maps_for;

  /// Does work that takes longer than a tick: now, later, or on another thread. The work shares nothing with the host,
  /// and may outlive it.
  std::function<void(std::function<void()> work)> run_aside = [](const auto& work) { work(); };
  /// One line of clean text. `event` is a fixed word, such as "join".
  std::function<void(Severity, std::string_view event, std::string_view text)> log = [](auto...) {};
  std::function<std::int64_t()> unix_time = [] { return std::int64_t{0}; };
  /// These two throw `Error`, which the host reports, and plays on.
  std::function<void(const std::vector<Ban>&)> save_bans = [](const auto&) {};
  /// Called as each campaign map starts, and with an empty name when the campaign is won.
  std::function<void(const std::string& map, const CampaignProgress&)> save_campaign = [](const auto&, const auto&) {};
};

}  // namespace gridfire
