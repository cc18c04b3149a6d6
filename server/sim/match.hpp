#pragma once

#include <span>
#include <variant>

#include "server/sim/campaign_progress.hpp"
#include "server/sim/world.hpp"

namespace gridfire {

/// All that decides a match, beside its orders and inputs.
struct MatchSetup {
  std::shared_ptr<const Map> map;
  std::string map_name;
  Rules rules;
  MatchSettings settings;
  Tick start;
  CampaignProgress campaign;
  /// Optional, and decides nothing: on a large map it takes many ticks to find, so a host does that beforehand.
  std::shared_ptr<const OpenGround> open_ground;
};

struct Enter {
  EntityId player = nobody;
  bool bot = false;
  /// What it had on the last map of a campaign, or before the map was saved again.
  std::optional<Gunner> gunner;
  /// Where it stood before the map was saved again. If that is no longer free, it starts nearby.
  std::optional<Vec> place;
};

struct Leave {
  EntityId player = nobody;
};

struct Spectate {
  EntityId player = nobody;
  bool spectating = false;
};

/// A player who has lost the connection is absent, but keeps its score, side, health, weapons and place for its return.
struct Suspend {
  EntityId player = nobody;
  bool suspended = false;
};

/// Ends `Phase::waiting`.
struct Begin {};

/// Whatever changes a match from outside, other than inputs.
using Order = std::variant<Enter, Leave, Spectate, Suspend, Begin>;

/// One match on one map. The same setup, orders and inputs give the same hashes under any compiler.
class Match {
 public:
  explicit Match(MatchSetup setup);
  Match(Match&&) noexcept;
  Match& operator=(Match&&) noexcept;
  ~Match();

  /// Takes effect between ticks.
  void apply(const Order& order);
  /// Simulates the tick after `world().now`. There is one input for each player slot.
  void step(std::span<const Input> inputs);

  [[nodiscard]] const World& world() const;
  [[nodiscard]] const MatchStatus& status() const;
  /// Once finished, if a campaign goes on.
  [[nodiscard]] std::optional<NextLevel> next_level() const;
  [[nodiscard]] std::uint64_t state_hash() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridfire
