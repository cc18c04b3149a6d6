#include "tests/unit/mapfile/tiled_files.hpp"

namespace gridfire {
namespace {

std::string with_property(std::string_view name, std::string_view value) {
  return fmt::format(R"(<properties><property name="{}" value="{}"/></properties>)", name, value);
}

/// The ground of four by three cells, or eight by six pixels, under one object named "Wall".
std::string under_wall(std::string_view attributes, std::string_view shape = "") {
  return ground_of(
      TiledSketch{4, 3, object_layer(fmt::format(R"(<object name="Wall" {}>{}</object>)", attributes, shape))}.load());
}

TEST(TiledWalls, ACollisionLayerBlocksHiddenOrNotAndIsNeverDrawn) {
  for (const char* name : {"collision", "COLLISIONS", "CollisionLayer", "map_colliders", "collisionmap", "cOlLiSiOn"}) {
    for (const char* attributes : {"", R"(visible="0")"}) {
      const LoadedMap loaded =
          TiledSketch{2, 1, tile_layer("floor", "1,1") + tile_layer(name, "0,2", attributes)}.load();
      EXPECT_EQ(ground_of(loaded), ".#") << name;
      EXPECT_EQ(letters_of(loaded), "abab cdcd");
      EXPECT_THAT(loaded.notes, Contains(fmt::format("walls from the layer \"{}\"", name)));
    }
  }
  EXPECT_EQ(ground_of(TiledSketch{2, 1, R"(<group name="Collision">)" + tile_layer("a", "1,0") + "</group>"}.load()),
            "#.");
  EXPECT_EQ(ground_of(TiledSketch{2, 1, tile_layer("No collision", "1,0")}.load()), "..");
}

TEST(TiledWalls, ATileBlocksByItsPropertyItsClassOrItsShape) {
  const std::string shape = R"(<objectgroup><object width="1" height="1"/></objectgroup>)";
  for (const auto& [tile, ground, rule] : std::vector<std::array<std::string, 3>>{
           {">" + with_property("Collides", "true"), ".#", "walls from the tile property \"collides\""},
           {">" + with_property("is_solid", "1"), ".#", "walls from the tile property"},
           {">" + with_property("walkable", "false"), ".#", "walls from the tile property \"walkable\""},
           {R"(type="Wall">)", ".#", "walls from the tile class \"Wall\""},
           {R"(class="solid">)", ".#", "walls from the tile class \"solid\""},
           {">" + shape, ".#", "walls from tiles' collision shapes"},
           {R"(type="water">)" + with_property("collides", "true"), ".~", "water from the tile class"},
           {">" + with_property("collides", "false") + shape, "..", "no walls"}}) {
    const LoadedMap loaded =
        TiledSketch{2, 1, tile_layer("a", "1,2147483650"), R"(<tile id="1" )" + tile + "</tile>"}.load();
    EXPECT_EQ(ground_of(loaded), ground) << tile;
    EXPECT_THAT(loaded.notes, Contains(HasSubstr(rule)));
  }
}

TEST(TiledWalls, JsonPropertiesCountInTheirOldFormTheirNewOneAndInsideAClass) {
  for (const char* tiles :
       {R"("tileproperties": {"1": {"collides": true}}, "tiles": {"1": {"probability": 1}})",
        R"("tiles": [{"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]}])",
        R"("tiles": [{"id": 1, "properties": [{"name": "body", "value": {"solid": true}}]}])"}) {
    const MapFiles files{{"a.json", fmt::format(R"({{"orientation": "orthogonal", "width": 4, "height": 1,
        "tilewidth": 2, "tileheight": 2, "tilesets": [{{"firstgid": 1, {}}}],
        "layers": [{{"type": "tilelayer", "visible": false, "data": [1, 2, 0, 0]}}, {{"type": "objectgroup", "objects": [
          {{"class": "wall", "x": 7, "y": 0, "polyline": [{{"x": 0, "y": 0}}, {{"x": 0, "y": 2}}]}}]}}]}})",
                                                tiles)}};
    EXPECT_EQ(ground_of(files.load("a.json")), ".#.#") << tiles;
  }
}

TEST(TiledWalls, ATileThatSpansCellsBlocksThoseUnderItsShape) {
  const TiledSketch sketch{3, 1,
                           R"(<tileset firstgid="5" tilewidth="6" tileheight="2"><image source="tiles.png"/>
      <tile id="0"><objectgroup><object x="2" width="4" height="2"/></objectgroup></tile></tileset>)" +
                               tile_layer("a", "5,0,0")};
  EXPECT_EQ(ground_of(sketch.load()), ".##");
}

TEST(TiledWalls, AnObjectBlocksTheCellsWhoseCentresItCovers) {
  EXPECT_EQ(under_wall(R"(x="2" y="2" width="4" height="2")"), ".... .##. ....");
  EXPECT_EQ(under_wall(R"(x="1.5" y="1.5" width="3" height="3")"), ".... .#.. ....");
  EXPECT_EQ(under_wall(R"(x="1" y="-50" width="4" height="52")"), "##.. .... ....");
  EXPECT_EQ(under_wall(R"(x="4" y="0" width="6" height="2" rotation="90")"), ".#.. .#.. .#..");
  EXPECT_EQ(under_wall(R"(width="8" height="6")", "<ellipse/>"), ".##. #### .##.");
  EXPECT_EQ(under_wall(R"(x="0" y="0")", R"(<polygon points="0,0 7,0 0,7"/>)"), "###. ##.. #...");
}

TEST(TiledWalls, AnObjectThinnerThanATileBlocksTheCellsThatItCrosses) {
  EXPECT_EQ(under_wall(R"(x="2" y="2" width="4" height="0.25")"), ".... .##. ....");
  EXPECT_EQ(under_wall(R"(x="1.75" y="0" width="0.5" height="4")"), "##.. ##.. ....");
  EXPECT_EQ(under_wall(R"(x="0" y="2")", R"(<polyline points="0,0 5,0 5,4"/>)"), ".... ###. ..#.");
  EXPECT_EQ(under_wall(R"(x="7" y="5")", "<point/>"), ".... .... ...#");
}

TEST(TiledWalls, EveryObjectOnAWallLayerBlocksSaveTheMarkers) {
  const LoadedMap loaded = TiledSketch{3, 1,
                                       object_layer(R"(<object width="2" height="2"/>
      <object name="player" x="4" width="2" height="2"/>)",
                                                    "Walls")}
                               .load();
  EXPECT_EQ(ground_of(loaded), "#..");
  EXPECT_THAT(markers_of(loaded, MarkerKind::spawn), ElementsAre(Marker{.cell = {2, 0}}));
}

TEST(TiledWalls, ATileLayerNamedWallsCountsOnlyWhereNothingElseMarksAny) {
  TiledSketch sketch{3, 1,
                     tile_layer("Walls 2", "1,0,0") + tile_layer("wallpaper", "0,1,0") +
                         tile_layer("Wall shadows", "0,1,0") + tile_layer("Floor and walls", "1,1,1")};
  EXPECT_EQ(ground_of(sketch.load()), "#..");
  sketch.body += object_layer(R"(<object type="wall" x="4" width="2" height="2"/>)");
  EXPECT_EQ(ground_of(sketch.load()), "..#");
}

/// Five cells in a row. The layers have the property `collision`, tile 2 has it too, and tile 3 can be walked on.
std::string with_collision_layers(std::initializer_list<std::string_view> layers, const std::string& under = "") {
  TiledSketch sketch{5, 1, under,
                     fmt::format(R"(<tile id="1">{}</tile><tile id="2">{}</tile>)", with_property("collision", "true"),
                                 with_property("walkable", "true"))};
  for (const std::string_view gids : layers) {
    sketch.body +=
        fmt::format(R"(<layer>{}<data encoding="csv">{}</data></layer>)", with_property("collision", "true"), gids);
  }
  return ground_of(sketch.load());
}

TEST(TiledWalls, CollisionOnAFloorLayerLeavesItToTheTiles) {
  EXPECT_EQ(with_collision_layers({"2,1,1,1,2"}), "#...#");
  EXPECT_EQ(with_collision_layers({"0,2,1,1,2"}), ".#..#");
  EXPECT_EQ(with_collision_layers({"1,3,3,3,1"}), "#...#");
  EXPECT_EQ(with_collision_layers({"2,1,1,1,2"}, tile_layer("under", "1,1,1,1,1")), "#...#");
  EXPECT_EQ(with_collision_layers({"1,1,1,1,1", "2,1,0,0,0", "0,0,0,0,1"}), "#...#");
}

TEST(TiledWalls, CollisionOnAnyOtherLayerBlocksAllItsTiles) {
  EXPECT_EQ(with_collision_layers({"2,1,0,0,0"}, tile_layer("floor", "1,1,1,1,1")), "##...");
  EXPECT_EQ(with_collision_layers({"2,0,0,0,1"}), "#...#");
}

TEST(TiledWalls, AWaterLayerIsWaterWhereNothingIsDrawnOverIt) {
  EXPECT_EQ(ground_of(TiledSketch{3, 1, tile_layer("Water", "1,1,1") + tile_layer("Grass and water", "2,2,0")}.load()),
            "..~");
}

TEST(TiledMarkers, AreFoundByNameClassPropertyAndLayer) {
  const auto found = [](std::string_view attributes, std::string_view inside = "", std::string_view layer = "Things") {
    const LoadedMap loaded =
        TiledSketch{
            9, 9,
            object_layer(fmt::format(R"(<object x="8" y="8" width="2" height="2" {}>{}</object>)", attributes, inside),
                         layer)}
            .load();
    const bool read =
        std::ranges::any_of(loaded.notes, [](const auto& note) { return note.find("from the objects") != note.npos; });
    return read ? std::optional(loaded.map.markers.front()) : std::nullopt;
  };
  const auto marker = [](MarkerKind kind, const char* name = "", Team team = Team::none) {
    return Marker{kind, {4, 4}, team, name};
  };
  for (const char* name : {"Spawn Point", "PLAYER", "player-start", "PlayerStart2", "spawn_north"}) {
    EXPECT_EQ(found(fmt::format(R"(type="Location" name="{}")", name)), marker(MarkerKind::spawn)) << name;
  }
  EXPECT_EQ(found("", "", "Spawn points"), marker(MarkerKind::spawn));
  EXPECT_EQ(found(R"(class="spawn")", with_property("team", "Red")), marker(MarkerKind::spawn, "", Team::red));
  EXPECT_EQ(found(R"(name="blue flag")"), marker(MarkerKind::flag, "", Team::blue));
  EXPECT_EQ(found(R"(name="zombie")"), marker(MarkerKind::enemy));
  EXPECT_EQ(found(R"(name="EnemySpawn")"), marker(MarkerKind::enemy));
  EXPECT_EQ(found(R"(type="enemy" name="Gunner")"), marker(MarkerKind::enemy, "gunner"));
  EXPECT_EQ(found(R"(type="enemy")", with_property("kind", "golem")), marker(MarkerKind::enemy, "golem"));
  EXPECT_EQ(found(R"(type="pickup")", with_property("kind", "Machine Gun")), marker(MarkerKind::pickup, "machine_gun"));
  EXPECT_EQ(found(R"(type="enemy")", with_property("kind", "boss2")), marker(MarkerKind::enemy, "boss2 or boss"));
  EXPECT_EQ(found(R"(name="health")"), marker(MarkerKind::pickup, "health"));
  EXPECT_EQ(found(R"(type="exit" name="caves")"), marker(MarkerKind::exit, "caves"));
  EXPECT_EQ(found(R"(name="exit")", with_property("map", "../x/two.tmx")), marker(MarkerKind::exit, "two.tmx"));
  EXPECT_EQ(found("", "<text>Go\nnorth</text>"), marker(MarkerKind::hint, "Go north"));
  for (const char* name : {"player's house", "npc spawn", "flag", "machine", "start menu"}) {
    EXPECT_EQ(found(fmt::format(R"(name="{}")", name)), std::nullopt) << name;
  }
}

TEST(TiledMarkers, TilesThatMarkSpawnsAreNotDrawn) {
  const LoadedMap loaded =
      TiledSketch{3, 1,
                  tile_layer("Below Player", "1,1,1") + tile_layer("spawners", "2,0,0") + tile_layer("more", "0,0,3"),
                  R"(<tile id="2" type="red spawn"/>)"}
          .load();
  EXPECT_THAT(markers_of(loaded, MarkerKind::spawn), ElementsAre(Marker{}, Marker{.cell = {2, 0}, .team = Team::red}));
  EXPECT_EQ(letters_of(loaded), "ababab cdcdcd");
}

TEST(TiledMarkers, OneOffTheMapOrInAWallIsAProblem) {
  const LoadedMap loaded =
      TiledSketch{2, 1,
                  tile_layer("collision", "0,1") +
                      object_layer(R"(<object name="spawn" x="3" y="1"/><object name="exit" x="-1" y="1"/>)")}
          .load();
  EXPECT_THAT(loaded.problems,
              ElementsAre(HasSubstr("x -1, y 0 is off the map"), HasSubstr("x 1, y 0 is inside a wall")));
}

TEST(TiledMarkers, AnAreaWithABlockedCentreUsesItsNearestFreeCell) {
  for (const std::string kind : {"spawn", "enemy", "exit", "health", "red flag"}) {
    const std::string area = fmt::format(R"(<object name="{}" x="4" width="6" height="2"/>)", kind);
    const LoadedMap loaded = TiledSketch{5, 1, tile_layer("collision", "0,0,0,1,1") + object_layer(area)}.load();
    EXPECT_EQ(loaded.map.markers.front().cell, (Cell{2, 0})) << kind;
    EXPECT_THAT(loaded.problems, IsEmpty());
    EXPECT_THAT(loaded.notes, Contains(HasSubstr("also in its area")));
  }
}

TEST(TiledMarkers, AnAreaGivesWayToASealedOrMissingCentreButNeverLeavesItsShape) {
  const auto load = [](std::string_view walls, std::string_view place) {
    const std::string area = fmt::format(R"(<object name="spawn" height="2" {}/>)", place);
    return TiledSketch{7, 1, tile_layer("collision", walls) + object_layer(area)}.load();
  };
  EXPECT_EQ(load("0,0,0,1,0,1,1", R"(x="4" width="10")").map.markers.front().cell, (Cell{2, 0}));
  EXPECT_EQ(load("0,0,0,0,0,0,0", R"(x="12" width="10")").map.markers.front().cell, (Cell{6, 0}));
  EXPECT_THAT(load("0,0,0,0,1,1,1", R"(x="8" width="6")").problems, ElementsAre(HasSubstr("inside a wall")));
}

TEST(TiledMarkers, ArePlacedOnTheDrawnFloorAndNotInTheLargerVoidAroundIt) {
  std::string floor;
  std::string walls;
  for (int cell = 0; cell < 20 * 6; ++cell) {
    floor += cell % 20 < 5 ? "1," : "0,";
    walls += cell % 20 == 5 ? "1," : "0,";
  }
  const LoadedMap loaded = TiledSketch{20, 6, tile_layer("floor", floor) + tile_layer("collision", walls)}.load();
  ASSERT_THAT(loaded.map.markers, testing::Not(IsEmpty()));
  for (const Marker& marker : loaded.map.markers) EXPECT_LT(marker.cell.x, 5);
}

}  // namespace
}  // namespace gridfire
