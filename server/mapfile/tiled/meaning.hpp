#pragma once

// What authors mean by the names, classes and properties that they give things in Tiled.

#include "common/map/map.hpp"
#include "server/mapfile/tiled/geometry.hpp"
#include "server/mapfile/tiled/node.hpp"

namespace gridfire {

struct TiledThing {
  std::string name;
  std::string link;
};

/// What a tile or an object says of itself.
struct TiledMeaning {
  /// Grass if it says outright that it does not block.
  std::optional<Ground> ground;
  /// Which property or class said so, for `check`.
  std::string rule;
  /// Its cell is not set.
  std::optional<Marker> marker;
  /// It counts only in a map that asks for things, since many others have a "door" or a "barrel" as scenery.
  std::optional<TiledThing> thing;
};

/// `thing`, with the link and the direction that an object's properties add.
TiledThing with_details(TiledThing thing, const TiledNode& object);

/// `thing`, as a tile that is flipped or rotated shows it. A conveyor takes the nearest of its four directions.
TiledThing turned_by(TiledThing thing, const Affine& turn);

TiledMeaning meaning_of(const TiledNode& tile_or_object);

/// What a layer's name, class and properties say of all that is on it.
struct LayerMeaning {
  /// It marks walls, and is never drawn.
  bool is_collision = false;
  /// It has a property such as `collides`.
  bool is_solid = false;
  /// It is named like "floor".
  bool is_floor = false;
  /// It is named like "walls", which for tiles counts only if nothing else marks any wall.
  bool is_walls = false;
  bool is_water = false;
  /// It is drawn over the players.
  bool is_above = false;
  /// Everything on it is this marker.
  std::optional<Marker> marker;
};

/// `group` is the meaning of the group that it is in.
LayerMeaning meaning_of_layer(const TiledNode& layer, const LayerMeaning& group);

/// `marker`, with the side, kind, text or next map that an object's name and properties add.
Marker with_details(Marker marker, const TiledNode& object);

}  // namespace gridfire
