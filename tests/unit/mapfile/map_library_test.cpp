#include "server/content/map_library.hpp"

#include <sys/stat.h>

#include "server/mapfile/generate.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/mapfile/tiled_files.hpp"

namespace gridfire {
namespace {

namespace fs = std::filesystem;

TEST(MapLibrary, FindsAMapByFileOrNameAndSuggestsTheNearest) {
  const ScratchFolder folder;
  const std::string shipped = MapLibrary().names().front();
  folder.write("maps/Quagmire.CSV", "0,1");
  const MapLibrary library(folder.path("maps"), 7);
  EXPECT_THAT(library.names(), AllOf(Contains("Quagmire"), Contains(shipped)));
  EXPECT_EQ(ground_of(library.load("quagmire")), ".#");
  EXPECT_EQ(ground_of(library.load(folder.write("grid.txt", "2,0"))), "~.");
  EXPECT_GT(library.load(shipped).map.grid.width(), 2);
  EXPECT_THAT(refusal_of([&] { std::ignore = library.load("Quagmier"); }), HasSubstr("did you mean \"Quagmire\""));
  folder.write("maps/" + shipped + ".csv", "0,0");
  EXPECT_EQ(ground_of(library.load(shipped)), "..");
}

TEST(MapLibrary, GeneratesAMapOfTheSizeAndSeedInItsName) {
  const MapLibrary library({}, 7);
  EXPECT_EQ(library.load("generated").map.grid, generate_grid({56, 40}, 7));
  EXPECT_EQ(library.load("generated:30x20").map.grid, generate_grid({30, 20}, 7));
  EXPECT_EQ(library.load("generated:30x20:9").map.grid, generate_grid({30, 20}, 9));
  EXPECT_THAT(refusal_of([&] { std::ignore = library.load("generated:30x20:x"); }), HasSubstr("seed"));
}

TEST(MapLibrary, AnExitLeadsBesideItsMapAndNeverAlongAPath) {
  const ScratchFolder folder;
  const MapLibrary library(folder.path("maps"));
  const std::string one = folder.write("tale/one.csv", "0");
  const std::string two = folder.write("tale/two.tmx", "");
  folder.write("maps/two.csv", "0");
  folder.write("maps/three.csv", "0");
  folder.write("tale/diary.txt", "0");
  EXPECT_EQ(library.follow_exit(one, "two"), two);
  EXPECT_EQ(library.follow_exit(two, "one.csv"), one);
  EXPECT_EQ(library.follow_exit(one, "three"), "three");
  EXPECT_EQ(library.follow_exit("three", "two"), "two");
  for (const std::string& exit : {std::string("../maps/two.csv"), two, std::string("diary.txt"), std::string("..")}) {
    EXPECT_NE(refusal_of([&] { std::ignore = library.follow_exit(one, exit); }), "accepted") << exit;
  }
}

TEST(MapLibrary, DoesNotWaitForAPipeThatAMapNames) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo(folder.path("tiles.tsx").c_str(), 0600), 0);
  const std::string map = folder.write("a.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="1"
      tileheight="1"><tileset firstgid="1" source="tiles.tsx"/></map>)");
  EXPECT_THAT(refusal_of([&] { std::ignore = MapLibrary().load(map); }), HasSubstr("not a plain file"));
}

TEST(MapLibrary, NoticesEachSaveOfAMapOrItsTilesetBrokenOrNot) {
  const ScratchFolder folder;
  fs::copy(GRIDFIRE_SOURCE_DIR "/maps/starter", folder.path());
  const std::string map = folder.path("starter.tmx");
  const std::string tileset = folder.read("gridfire.tsx");
  MapWatch watch;
  const auto reload = [&] { return refusal_of([&] { std::ignore = MapLibrary().load(map, watch); }); };
  ASSERT_EQ(reload(), "accepted");
  EXPECT_FALSE(watch.changed());
  for (const auto& [name, text, outcome] :
       std::vector<std::array<std::string, 3>>{{"gridfire.tsx", "<tileset", "broken XML"},
                                               {"gridfire.tsx", tileset, "accepted"},
                                               {"tiles.png", lettered_png("a"), "right image"},
                                               {"starter.tmx", "", "no map file"},
                                               {"starter.tmx", "<", "broken XML"}}) {
    folder.write(name, text);
    if (text.empty()) fs::remove(folder.path(name));
    EXPECT_TRUE(watch.changed()) << outcome;
    EXPECT_THAT(reload(), HasSubstr(outcome));
    EXPECT_FALSE(watch.changed()) << outcome;
  }
}

}  // namespace
}  // namespace gridfire
