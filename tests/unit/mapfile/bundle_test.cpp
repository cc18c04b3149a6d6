#include "common/protocol/bundle.hpp"

#include <zstd.h>

#include "server/mapfile/generate.hpp"
#include "tests/unit/mapfile/tiled_files.hpp"

namespace gridfire {
namespace {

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
  for (const Map& map : {map_with_art(), many_stacks, generate_map({.size = {700, 300}})}) {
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

TEST(Bundle, IsNotMadeOfWhatItCannotHold) {
  Map unknown_ground = map_with_art();
  unknown_ground.grid.set({0, 0}, Ground::beyond);
  Map wide_atlas = map_with_art();
  wide_atlas.art.atlas.width = 1 << 13;
  EXPECT_THAT(refusal_of([&] { pack_bundle(unknown_ground); }), HasSubstr("no code for"));
  EXPECT_THAT(refusal_of([&] { pack_bundle(wide_atlas); }), HasSubstr("no room for"));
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

TEST(Bundle, HoldsEveryTheme) {
  Map map = map_with_art();
  for (const std::string_view name : theme_names) {
    map.theme = theme_named(name).value();
    EXPECT_EQ(unpack_bundle(pack_bundle(map)).theme, map.theme);
  }
}

}  // namespace
}  // namespace gridfire
