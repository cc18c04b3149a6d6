#pragma once

#include <functional>

#include "server/sim/match.hpp"

namespace gridfire {

struct CrowdPlan {
  Cell size;
  int players = 0;
  int enemies = 0;
  ModeKind mode = ModeKind::dm;
  int pillars = 4;    ///< Per cent of the cells.
  bool maze = false;  ///< Corridors two cells wide, instead of pillars.
  int pickups = 0;
  std::uint8_t weapon = 0;  ///< Whose numbers everyone's first weapon has.
  bool harmless = false;    ///< Nobody dies, so everyone fires and every enemy closes in.
  std::uint64_t seed = 1;
  std::function<void(Rules&)> change_rules;
};

/// A match without limits, on the built-in rules, whose players run about at random and fire without pause.
class Crowd {
 public:
  explicit Crowd(const CrowdPlan& plan);

  void step();
  [[nodiscard]] std::span<const Input> inputs() const { return inputs_; }

  Match match;

 private:
  Random random_;
  std::vector<Input> inputs_;
  /// If the rules hand out perks, the players are bots, which take cards at once, and they use their abilities.
  bool has_perks_;
};

}  // namespace gridfire
