#include <sys/stat.h>
#include <zstd.h>

#include "client/app/map_cache.hpp"
#include "common/protocol/bundle.hpp"
#include "server/app/map_library.hpp"
#include "server/mapfile/generate.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/mapfile/tiled_files.hpp"

namespace gridfire {
namespace {

namespace fs = std::filesystem;

Map map_with_art() {
  return TiledSketch{
      2, 1,
      tile_layer("a", "1,2") + tile_layer("roof", "0,3221225475", R"(opacity="0.5")") +
          object_layer(R"(<object type="hint" name="Grüß dich" x="1" y="1"/>)"),
      R"(<tile id="0"><animation><frame tileid="0" duration="9"/><frame tileid="2" duration="7"/></animation></tile>)"}
      .load()
      .map;
}

std::string bundle_refusal(ByteView bundle) {
  return refusal_of([&] { unpack_bundle(bundle); });
}

TEST(Bundle, CarriesAMapExactly) {
  Map many_stacks = map_with_art();
  many_stacks.art.stacks.resize(70'000);
  many_stacks.art.layers[0] = {70'000, 257};
  for (const Map& map : {map_with_art(), many_stacks, Map{.grid = generate_grid({700, 300}, 1)}}) {
    EXPECT_TRUE(unpack_bundle(pack_bundle(map)) == map);
  }
}

TEST(Bundle, IsRefusedIfCutShortOrExtendedOrOfAnotherFormat) {
  Bytes bundle = pack_bundle(map_with_art());
  for (std::size_t size = 0; size < bundle.size(); ++size) {
    EXPECT_THAT(bundle_refusal(ByteView(bundle).first(size)), HasSubstr("damaged")) << size;
  }
  bundle.push_back(0);
  EXPECT_THAT(bundle_refusal(bundle), HasSubstr("damaged"));
  bundle[5] = 9;
  EXPECT_THAT(bundle_refusal(bundle), HasSubstr("format 9"));
}

TEST(Bundle, IsRefusedIfAnythingInItPointsOutOfRange) {
  const std::vector<std::pair<std::string, std::function<void(Map&)>>> faults{
      {"ground", [](Map& map) { map.grid.set({0, 0}, Ground::beyond); }},
      {"off the map", [](Map& map) { map.markers[0].cell.x = 2; }},
      {"no size", [](Map& map) { map.art.cell.width = 0; }},
      {"lacks its frames", [](Map& map) { map.art.sprites[0].clear(); }},
      {"outside the atlas", [](Map& map) { map.art.sprites[0][1].x = map.art.atlas.width - 1; }},
      {"outside its cell", [](Map& map) { map.art.pieces[0].quad.target.y = 1; }},
      {"no sprite", [](Map& map) { map.art.pieces[0].sprite = 99; }},
      {"stack is broken", [](Map& map) { map.art.stacks[0].under = 1; }},
      {"stack is broken", [](Map& map) { map.art.stacks[0].piece = 99; }},
      {"no stack", [](Map& map) { map.art.layers[1][0] = 99; }},
      {"ends early", [](Map& map) { map.art.atlas.height = max_atlas_side; }},
      {"too high", [](Map& map) {
         for (int i = 0; i < max_quads_in_cell; ++i)
           map.art.stacks.push_back({static_cast<int>(map.art.stacks.size()), 0});
       }}};
  for (const auto& [message, spoil] : faults) {
    Map map = map_with_art();
    spoil(map);
    EXPECT_THAT(bundle_refusal(pack_bundle(map)), HasSubstr(message));
  }
}

TEST(Bundle, UnpacksNoMoreThanItsOutlineCallsFor) {
  Map padded = map_with_art();
  padded.art.atlas.rgba.resize(std::size_t{20} << 20);
  const Bytes bundle = pack_bundle(padded);
  EXPECT_LT(bundle.size(), 2000);
  EXPECT_THAT(bundle_refusal(bundle), HasSubstr("does not end where the map does"));

  const Bytes endless_outline(64, 0xff);
  Bytes forged = bundle;
  forged.resize(6 + ZSTD_compress(&forged[6], forged.size() - 6, endless_outline.data(), endless_outline.size(), 1));
  EXPECT_THAT(bundle_refusal(forged), HasSubstr("outline is too large"));
}

std::vector<std::string> files_under(const ScratchFolder& folder) {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file()) names.push_back(fs::relative(entry.path(), folder.path()));
  }
  return names;
}

TEST(MapCache, WritesOnlyUnderTheHashWhateverTheMapNames) {
  const ScratchFolder folder;
  const MapCache cache(folder.path("cache"));
  const Bytes bundle =
      pack_bundle({.grid = Grid(1, 1), .markers = {{.kind = MarkerKind::exit, .name = "../settings.toml"}}});
  EXPECT_EQ(cache.load(hash_bundle(bundle)), std::nullopt);
  EXPECT_FALSE(cache.store(BundleHash{'.', '.', '/'}, bundle));
  EXPECT_TRUE(cache.store(hash_bundle(bundle), bundle));
  EXPECT_EQ(cache.load(hash_bundle(bundle)), bundle);
  ASSERT_THAT(files_under(folder), ElementsAre(testing::MatchesRegex("cache/[0-9a-f]{64}\\.gfmap")));

  folder.write(files_under(folder)[0], "damaged");
  EXPECT_EQ(cache.load(hash_bundle(bundle)), std::nullopt);
  EXPECT_FALSE(MapCache(folder.write("file", "")).store(hash_bundle(bundle), bundle));
}

TEST(MapCache, DropsTheMapUsedLongestAgoAndNothingThatIsNotAMap) {
  const ScratchFolder folder;
  folder.write("notes.txt", std::string(500, 'x'));
  const MapCache cache(folder.path(), 250);
  const std::array maps{Bytes(100, 1), Bytes(100, 2), Bytes(100, 3)};
  cache.store(hash_bundle(maps[0]), maps[0]);
  cache.store(hash_bundle(maps[1]), maps[1]);
  for (const auto& name : files_under(folder))
    fs::last_write_time(folder.path(name), fs::file_time_type::clock::now() - 1h);
  ASSERT_TRUE(cache.load(hash_bundle(maps[0])));
  cache.store(hash_bundle(maps[2]), maps[2]);
  EXPECT_TRUE(cache.load(hash_bundle(maps[0])));
  EXPECT_FALSE(cache.load(hash_bundle(maps[1])));
  EXPECT_TRUE(cache.load(hash_bundle(maps[2])));
  EXPECT_THAT(files_under(folder), Contains("notes.txt"));
}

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
