#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "server/sim/match.hpp"
#include "server/sim/players.hpp"
#include "tests/support/drawing/drawing.hpp"

namespace gridfire {

/// The slots of the built-in weapons.
enum Slot : std::uint8_t { pistol, machine_gun, shotgun, rifle, ricochet, rocket };

/// One player of a scene: what it is, and its controls.
struct Actor {
  EntityId id;
  const Player& state;
  Input& input;

  const Player* operator->() const { return &state; }
  Actor& aim_at(Vec place);
  Actor& hold_fire(bool held = true);
  Actor& tap_fire();
  Actor& hop();
  Actor& run(std::optional<Angle> heading);
};

/// A match on a map drawn as text, with the built-in rules.
///
///     P Q R S    players 0 to 3, who enter there     s b r   spawns: anyone's, blue, red
///     W C G D B  an enemy of each kind               f g     the blue and the red flag
///     E          an enemy that only stands there     1-5     a weapon;  ? any;  h health;  a ammunition
///     > < !      exits to "next", to "previous" and to the end of the campaign
///
/// The letters of `put_drawn_thing` are things. It is a campaign if there is an enemy or an exit, and otherwise dm,
/// unless `change` says something else.
class Scene {
 public:
  using Change = std::function<void(MatchSetup&)>;
  static constexpr int dummy_health = 1000;

  explicit Scene(std::string_view picture, const Change& change = [](MatchSetup&) {});
  Scene(std::string_view picture, ModeKind mode, const Change& change = [](MatchSetup&) {});

  [[nodiscard]] const World& world() const { return match.world(); }
  [[nodiscard]] const MatchStatus& status() const { return match.status(); }
  [[nodiscard]] Vec at(char letter) const { return drawing_.at(letter); }
  [[nodiscard]] const Weapon& weapon(int slot) const { return world().rules.weapons[slot]; }
  /// In the order of their letters, and then of their cells.
  [[nodiscard]] const Enemy& enemy(int number = 0) const { return world().enemies.at(number); }
  [[nodiscard]] const Body* body(EntityId id) const { return world().history.at(world().now)->find(id); }
  /// The living enemies of a kind.
  [[nodiscard]] int count(std::string_view kind) const;
  [[nodiscard]] int beacons(BeaconKind kind) const;
  [[nodiscard]] int announced(Milestone what) const;
  Actor player(int number = 0);

  /// The player enters afresh where it stands, holding a full weapon.
  Actor arm(int slot, int number = 0);
  void run(Ticks time);
  /// False if it has not come true within `limit`.
  bool run_until(const std::function<bool()>& done, Ticks limit = 30s);
  /// Runs straight there, and stops.
  void walk(int number, Vec place);
  /// Shoots at the victim until it falls.
  void kill(int number, int victim);
  /// Has the player aim at the nearest enemy, and fire.
  void fight(int number);

  template <class What>
  [[nodiscard]] std::vector<What> events() const {
    std::vector<What> found;
    for (const WorldEvent& world_event : world_events) {
      if (const What* what = std::get_if<What>(&world_event.event.what)) found.push_back(*what);
    }
    return found;
  }

 private:
  Drawing drawing_;
  std::vector<Input> inputs_;

 public:
  Match match;
  // Everything since the start.
  std::vector<WorldEvent> world_events;
  std::vector<Casualty> casualties;
  std::vector<Announcement> announcements;
};

/// A scene's change that leaves its map without any exit.
void remove_exits(MatchSetup& setup);

/// A scene's change to the rules file that release 0.1.0 printed.
void released_rules(MatchSetup& setup);

/// A scene's change that makes each W an enemy of another kind.
Scene::Change starring(std::string kind);

}  // namespace gridfire
