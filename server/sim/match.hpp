#pragma once

#include <span>
#include <variant>

#include "server/sim/campaign_progress.hpp"
#include "server/sim/world.hpp"

namespace gridfire {

/// The setup, the orders and the inputs together decide a match.
struct MatchSetup {
  std::shared_ptr<const Map> map;
  std::string map_name;
  Rules rules;
  MatchSettings settings;
  Tick start;
  CampaignProgress campaign;
  /// This optional cache does not affect the result. On a large map it is slow to build, so the room builds it first.
  std::shared_ptr<const OpenGround> open_ground;
};

struct Enter {
  EntityId player = nobody;
  bool bot = false;
  /// What the player carried on the last map of a campaign, or before the map was saved again.
  std::optional<Gunner> gunner;
  /// Where the player stood before the map was saved again. If that is no longer free, it starts nearby.
  std::optional<Vec> place;
  Build build;  ///< Its stats are ignored.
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

/// Takes a card of the player's offer, if that is still the one of `round`.
struct PickPerk {
  EntityId player = nobody;
  int round = 0;
  int card = 0;
};

/// Chooses an ability. In the middle of a fight, it counts from the player's next life.
struct Equip {
  EntityId player = nobody;
  AbilityId ability{};
};

/// Ends `Phase::waiting`.
struct Begin {};

/// Puts a player on one of two teams, where balancing leaves it. `Team::none` lets balancing move it again.
/// Before a royale lands, it asks for the squad of that number.
struct Assign {
  EntityId player = nobody;
  Team team = Team::none;
};

/// An order changes a match from outside. Inputs are the only other thing that does.
using Order = std::variant<Enter, Leave, Spectate, Suspend, Begin, Assign, PickPerk, Equip>;

/// One match on one map. The same setup, orders and inputs give the same hashes under any compiler.
class Match {
 public:
  explicit Match(MatchSetup setup);
  Match(Match&&) noexcept;
  Match& operator=(Match&&) noexcept;
  ~Match();

  /// The order takes effect between ticks.
  void apply(const Order& order);
  /// Simulates the tick after `world().now`. There is one input for each player slot.
  void step(std::span<const Input> inputs);

  [[nodiscard]] const World& world() const;
  [[nodiscard]] const MatchStatus& status() const;
  /// A finished campaign match has one, unless it was the last.
  [[nodiscard]] std::optional<NextLevel> next_level() const;
  [[nodiscard]] std::uint64_t state_hash() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridfire
