#pragma once

// A style holds what a look needs beyond its drawings and its sound. Lengths are in tiles.

#include <cstdint>
#include <string_view>

namespace gridfire {

/// How a shot's drawing moves in flight.
enum class ShotMotion : std::uint8_t {
  steady,
  spins,
  crackles,  ///< It flips from side to side.
  swells,    ///< It grows and fades.
  smokes,
  roped,  ///< A rope runs back to where it was fired.
};

/// What a weapon does in the hand when it fires.
enum class Handling : std::uint8_t { kicks, ejects, swings };

struct GunStyle {
  std::string_view name;
  std::uint32_t colour = 0xffe9a8;
  /// The bullet is drawn in `art/shot` under this name, or is only a tracer.
  std::string_view shot;
  ShotMotion motion = ShotMotion::steady;
  /// A bullet's drawing is at least this large, and grows with its radius.
  float shot_size = 1;
  float tracer_length = 1.5F;
  float tracer_width = 0.72F;
  float flash = 0.62F;
  float recoil = 0.07F;
  /// The view of the player who fires it jumps this far.
  float shake = 0;
  Handling handling = Handling::kicks;
};

struct EnemyStyle {
  std::string_view name;
  std::uint32_t colour = 0xff4d79;
  /// The drawing fits an enemy of this radius.
  float radius = 0.4F;
  int legs_each_side = 0;
  bool hovers = false;
  /// It swells and shrinks by this share of its width, this many times a second.
  float breath = 0.04F;
  float breath_hertz = 0.9F;
};

enum class PropForm : std::uint8_t {
  solid,   ///< It is drawn at its radius.
  puddle,  ///< It is drawn at its radius, flat on the ground.
  blaze,   ///< It is a puddle with flames on it.
  whirl,   ///< It is a puddle that turns.
  beacon,  ///< It is drawn small, in a circle of its radius.
  player,  ///< It is drawn as its owner.
};

struct PropStyle {
  std::string_view name;
  std::uint32_t colour = 0xffffff;
  PropForm form = PropForm::beacon;
  /// The drawing fits a prop of this radius.
  float radius = 0.4F;
};

// A name without a row gets the defaults above.
GunStyle gun_style(std::string_view name);
EnemyStyle enemy_style(std::string_view name);
PropStyle prop_style(std::string_view name);

}  // namespace gridfire
