#include "server/content/map_library.hpp"

#include <sys/stat.h>

#include "common/io/files.hpp"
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
  EXPECT_EQ(library.load("generated").map.grid, generate_map({.size = {56, 40}, .seed = 7}).grid);
  EXPECT_EQ(library.load("generated:30x20").map.grid, generate_map({.size = {30, 20}, .seed = 7}).grid);
  EXPECT_EQ(library.load("generated:30x20:9").map.grid, generate_map({.size = {30, 20}, .seed = 9}).grid);
  EXPECT_EQ(library.load("generated:Crypt:level").map.grid,
            generate_map({.layout = MapLayout::level, .theme = Theme::crypt, .seed = 7}).grid);
  EXPECT_THAT(refusal_of([&] { std::ignore = library.load("generated:30x20:x"); }), HasSubstr("seed"));
}

TEST(MapLibrary, AnExitLeadsBesideItsMapAndNeverAlongAPath) {
  const ScratchFolder folder;
  const MapLibrary library(folder.path("maps"));
  const auto follow = [&](const std::string& from, const std::string& exit) {
    return library.follow_exit(library.require(from), exit).name;
  };
  const std::string one = folder.write("tale/one.csv", "0");
  const std::string two = folder.write("tale/two.tmx", "");
  folder.write("maps/two.csv", "0");
  folder.write("maps/three.csv", "0");
  folder.write("tale/diary.txt", "Dear diary");
  EXPECT_EQ(follow(one, "two"), two);
  EXPECT_EQ(follow(two, "one.csv"), one);
  EXPECT_EQ(follow(one, "three"), "three");
  EXPECT_EQ(follow("three", "two"), "two");
  for (const std::string& exit : {std::string("../maps/two.csv"), two, std::string("diary.txt"), std::string("..")}) {
    EXPECT_NE(refusal_of([&] { follow(one, exit); }), "accepted") << exit;
  }
}

TEST(MapLibrary, OffersNoHiddenOrStrayFile) {
  const ScratchFolder folder;
  for (const char* name : {"._yard.csv", ".yard.csv", "~$yard.csv", "yard.csv~", "yard.csv.bak", "old.csv/a.csv"}) {
    folder.write(name, "00,03\n");
  }
  folder.write("README.txt", "Maps for class 2\n################\nPut yours here.\n");
  folder.write("tiles.json", R"({"type": "tileset", "tilecount": 3})");
  folder.write("yard_Walls.csv", "1,1,1\n1,-1,1\n");
  EXPECT_EQ(MapLibrary(folder.path()).names(), MapLibrary().names());
  folder.write("maze.txt", "Maze\n#####\n#.P.#\n#####\n");
  EXPECT_EQ(ground_of(MapLibrary(folder.path()).load("maze")), "##### #...# #####");
}

TEST(MapLibrary, TakesTheNewestFileThatFitsANameAndSaysWhich) {
  const ScratchFolder folder;
  const MapLibrary library(folder.path());
  const std::string csv = folder.write("yard.csv", "00,03\n");
  const std::string tmx =
      folder.write("yard.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1"/>)");
  folder.write("yard.txt", "....\n");
  fs::last_write_time(csv, fs::last_write_time(tmx) - std::chrono::hours(1));
  EXPECT_EQ(ground_of(library.load("yard")), "...");
  EXPECT_THAT(library.load("yard").problems,
              ElementsAre(AllOf(HasSubstr("yard.csv"), HasSubstr("yard.tmx was taken"))));
  EXPECT_THAT(library.load("yard.csv").problems, IsEmpty());
  fs::last_write_time(tmx, fs::last_write_time(csv) - std::chrono::hours(1));
  EXPECT_EQ(ground_of(library.load("yard")), "..");
}

/// A map of one cell, whose tileset is the element given.
std::string map_with(std::string_view tileset) {
  return fmt::format(R"(<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">{}
      <layer><data encoding="csv">1</data></layer></map>)",
                     tileset);
}

std::string tileset_with(std::string_view image) {
  return fmt::format(R"(<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="{}"/></tileset>)", image);
}

TEST(MovedFiles, AnImageIsFoundInAnotherCaseOrBesideItsMapWithANote) {
  const ScratchFolder folder;
  folder.write("tiles.png", lettered_png("a"));
  folder.write("art/tiles.png", lettered_png("b"));
  folder.write("gru\xcc\x88n.png", lettered_png("c"));
  for (const auto& [written, letter] : {std::pair("Tiles.PNG", "a"),
                                        {"ART\\Tiles.png", "b"},
                                        {"../../Downloads/tiles.png", "a"},
                                        {R"(C:\Users\Ann\Art\tiles.png)", "b"},
                                        {"/Users/ann/Desktop/TILES.png", "a"},
                                        {"gr\xc3\xbcn.png", "c"}}) {
    const LoadedMap loaded = MapLibrary().load(folder.write("yard.tmx", map_with(tileset_with(written))));
    EXPECT_EQ(letters_of(loaded), letter) << written;
    // On Windows, a name in another letter case is the same name.
    if (!fs::exists(folder.path(written))) {
      EXPECT_THAT(loaded.notes, Contains(HasSubstr("there is no file")));
    }
    EXPECT_THAT(loaded.problems, IsEmpty());
  }
}

TEST(MovedFiles, AreNeverSoughtOnAnotherMachine) {
  const MapFiles files{{"map.tmx", map_with(tileset_with(R"(\\elsewhere\share\tiles.png)"))}};
  EXPECT_THAT(refusal_of([&] { std::ignore = files.load("map.tmx"); }),
              HasSubstr("no file /elsewhere/share/tiles.png"));
}

TEST(MovedFiles, ATilesetIsFoundLikewiseAndSoIsItsImage) {
  const ScratchFolder folder;
  folder.write("sets/cave.tsx", tileset_with("../../pictures/cave.png"));
  folder.write("sets/cave.png", lettered_png("a"));
  const std::string map = folder.write("yard.tmx", map_with(R"(<tileset firstgid="1" source="../Sets/Cave.tsx"/>)"));
  EXPECT_EQ(letters_of(MapLibrary().load(map)), "a");
}

TEST(MovedFiles, ANameThatFitsTwoImagesIsRefused) {
  const ScratchFolder folder;
  folder.write("tiles.png", lettered_png("a"));
  if (fs::exists(folder.path("TILES.png"))) GTEST_SKIP() << "This file system cannot hold both names.";
  folder.write("TILES.png", lettered_png("b"));
  const std::string map = folder.write("yard.tmx", map_with(tileset_with("Tiles.png")));
  EXPECT_THAT(refusal_of([&] { std::ignore = MapLibrary().load(map); }), HasSubstr("fits both"));
}

#ifndef _WIN32
TEST(MapLibrary, DoesNotWaitForAPipeThatAMapNames) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo(folder.path("tiles.tsx").c_str(), 0600), 0);
  const std::string map = folder.write("a.tmx", map_with(R"(<tileset firstgid="1" source="tiles.tsx"/>)"));
  EXPECT_THAT(refusal_of([&] { std::ignore = MapLibrary().load(map); }), HasSubstr("not a plain file"));
}
#endif

TEST(MapLibrary, NoticesEachSaveOfAMapOrItsTilesetBrokenOrNot) {
  const ScratchFolder folder;
  for (const auto& file : fs::directory_iterator(GRIDFIRE_SOURCE_DIR "/maps/starter"))
    folder.write(file.path().filename().string(), text_of(read_file(file, file.file_size())));
  const std::string map = folder.path("starter.tmx");
  const std::string tileset = folder.read("gridfire.tsx");
  MapWatch watch;
  const MapSource source = MapLibrary().require(map);
  const auto reload = [&] { return refusal_of([&] { std::ignore = MapLibrary().load(source, watch = {}); }); };
  ASSERT_EQ(reload(), "accepted");
  EXPECT_FALSE(watch.changed());
  EXPECT_TRUE(watch.has(folder.path("./tiles.png")));
  EXPECT_FALSE(watch.has(folder.path("tiles.svg")));
  EXPECT_FALSE(watch.has(folder.path("picture.png")));
  for (const auto& [name, text, outcome] :
       std::vector<std::array<std::string, 3>>{{"gridfire.tsx", "<tileset", "broken XML"},
                                               {"gridfire.tsx", tileset, "accepted"},
                                               {"tiles.png", lettered_png("a"), "right image"},
                                               {"starter.tmx", "", "starter.tmx"},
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
