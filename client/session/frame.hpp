#pragma once

#include <vector>

#include "common/map/map.hpp"
#include "common/rules/body.hpp"
#include "common/rules/build.hpp"
#include "common/rules/gunner.hpp"
#include "common/rules/presence.hpp"

namespace gridfire {

/// In tiles, with all its fractions: rounding happens once, in drawing.
struct Point {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

constexpr Point point_of(Vec place) { return {place.x.to_double(), place.y.to_double()}; }
constexpr Vec vec_of(Point point) {
  return {{static_cast<std::int32_t>(point.x * Fixed::one)}, {static_cast<std::int32_t>(point.y * Fixed::one)}};
}
constexpr Point blend(Point a, Point b, double part) { return a + (b - a) * part; }

/// Whose side something is on, from where the player stands.
enum class Side : std::uint8_t { own, friendly, hostile };

struct SeenBody {
  EntityId id = nobody;
  BodyState state;
  Side side = Side::hostile;
  Point place;
  Point velocity;  ///< Tiles a second.
  Angle aim;
  double height = 0;   ///< Of a hop, in tiles.
  double wind_up = 0;  ///< From zero to one, as an enemy's attack nears or a player's weapon warms up.
};

struct SeenBullet {
  WeaponId weapon{};
  Side side = Side::hostile;
  Point place;
  Angle heading;
  double flown = 0;  ///< Tiles since the muzzle or the last bounce: the most that a tracer may trail.
  double radius = 0;
  double age = 0;     ///< From zero to one, over its flight.
  double height = 0;  ///< Of a lobbed one, in tiles.
  Point landing;      ///< Where a lobbed one will come down.
  EntityId owner = nobody;
};

enum class CueKind : std::uint8_t {
  shot,        ///< `body` at `place` fired `weapon` along `direction`. An effect's shot has no `body`.
  far_shot,    ///< A hidden player fired; `place` is made up, in about the right direction.
  wall_hit,    ///< A bullet flying along `direction` ended or bounced at `place`.
  body_hit,    ///< A bullet flying along `direction` struck `body` at `place`. `side` is the bullet's.
  hit_marker,  ///< The server confirmed the player's hit on `body`.
  kill,        ///< The same, and it was fatal.
  hurt,        ///< The player lost `amount` health to something that lies in `direction`.
  death,       ///< `body`, which had `state`, died at `place`.
  blast,       ///< `weapon` exploded at `place`.
  pickup,      ///< The player took a pickup, which gave `state.item()`.
  hop,
  land,
  spawn,
  wind_up,  ///< The enemy `body` began its warning.
  effect,   ///< `effect` went off at `place` for `body`. An arc runs on to `to`.
  ability,  ///< The player used its ability.
};

/// An effect to play. Each is in exactly one frame.
struct Cue {
  CueKind kind = CueKind::shot;
  Point place;
  Angle direction;
  WeaponId weapon{};
  Side side = Side::hostile;
  EntityId body = nobody;
  BodyState state;
  int amount = 0;  ///< For the player's own hits, the shot's number.
  int damage = 0;  ///< Of a hit marker or a kill. It is zero if a shield took the hit.
  EffectKind effect = EffectKind::blast;
  double radius = 0;  ///< Of a blast or an effect. An effect on one body has none.
  Point to;
};

struct OwnState {
  EntityId id = nobody;
  Presence presence = Presence::spectating;
  Team team = Team::none;
  int health = 0;  ///< Per cent.
  Gunner gunner;
  double hop_charge = 1;  ///< One when a hop is ready.
  /// Whom the camera follows while the player has no body.
  EntityId watching = nobody;
  /// Zero when no respawn is due.
  int respawn_seconds = 0;
  Build build;
  int most_health = full_health;
  int grip = 0;               ///< How many hops it takes to struggle free.
  double ability_charge = 1;  ///< One when the ability is ready.
  double charge = 0;          ///< One when the weapon has charged or spun up.
  std::optional<Offer> offer;
};

/// A cell whose thing has changed.
struct SeenEdit {
  Cell cell;
  ThingId was = ThingId::none;
  ThingId is = ThingId::none;
  bool fresh = false;  ///< It has only just happened, and did not come with a newcomer's backlog or a seek.
};

/// Holds all that one frame draws, from a live session or from a replay. Every weapon and enemy kind that
/// it names is in `rules`.
struct Frame {
  /// Null until a map is loaded.
  const Map* map = nullptr;
  const Rules* rules = nullptr;
  /// Changes whenever `map` does, and on a seek: whatever was kept from earlier frames is void.
  int scene_number = 0;
  Tick tick;
  /// The centre of the view, and exactly the place of the body that it follows.
  Point camera;
  OwnState own;
  std::vector<SeenBody> bodies;  ///< By id.
  std::vector<SeenBullet> bullets;
  std::vector<Cue> cues;
  const Grid* terrain = nullptr;  ///< It is null for a map that is shown as it was drawn, without its things.
  std::vector<SeenEdit> edits;    ///< Since the last frame, from all over the map.

  /// What stops feet, bullets and sight at `tick`, and the things of `rules` that stand then. The ground to draw is
  /// the map's.
  [[nodiscard]] const Grid& grid() const { return terrain != nullptr ? *terrain : map->grid; }
};

}  // namespace gridfire
