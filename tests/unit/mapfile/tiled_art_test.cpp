#include <sodium.h>
#include <zlib.h>
#include <zstd.h>

#include "common/core/time.hpp"
#include "common/map/quads.hpp"
#include "tests/unit/mapfile/tiled_files.hpp"

namespace gridfire {
namespace {

std::string base64_of(ByteView bytes) {
  std::string text(sodium_base64_ENCODED_LEN(bytes.size(), sodium_base64_VARIANT_ORIGINAL), ' ');
  return sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
}

Bytes compressed(Bytes plain, std::string_view compression) {
  if (compression.empty()) return plain;
  Bytes packed(plain.size() + 64);
  if (compression == "zstd") {
    packed.resize(ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1));
    return packed;
  }
  z_stream stream{.next_in = plain.data(),
                  .avail_in = static_cast<uInt>(plain.size()),
                  .next_out = packed.data(),
                  .avail_out = static_cast<uInt>(packed.size())};
  deflateInit2(&stream, 6, Z_DEFLATED, compression == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string packed_layer(const Bytes& plain, std::string_view compression) {
  return fmt::format("<layer name=\"Deep\"><data encoding=\"base64\" compression=\"{}\">\n {}\n</data></layer>",
                     compression, base64_of(compressed(plain, compression)));
}

std::string json_map(std::string_view layer) {
  return fmt::format(R"({{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
    "tilesets": [{{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}}],
    "layers": [{{"type": "tilelayer", {}}}]}})",
                     layer);
}

TEST(TiledArt, EveryEncodingInEitherSyntaxGivesTheSameMap) {
  const Map expected = TiledSketch{2, 1, tile_layer("a", "\n3,\n1\n")}.load().map;
  ASSERT_EQ(letters_of({expected}), "ijab klcd");
  const auto from_json = [](std::string_view layer) {
    return MapFiles{{"M.TMJ", json_map(layer)}, {"tiles.png", lettered_png("abefij cdghkl")}}.load("M.TMJ").map;
  };
  EXPECT_TRUE(from_json(R"("data": [3, 1])") == expected);
  EXPECT_TRUE(
      (TiledSketch{2, 1, R"(<layer><data><tile gid="3"/><tile gid="1"/></data></layer>)"}.load().map == expected));
  const Bytes plain{3, 0, 0, 0, 1, 0, 0, 0};
  for (const char* compression : {"", "zlib", "gzip", "zstd"}) {
    EXPECT_TRUE((TiledSketch{2, 1, packed_layer(plain, compression)}.load().map == expected)) << compression;
    EXPECT_TRUE(from_json(fmt::format(R"("data": "{}", "encoding": "base64", "compression": "{}")",
                                      base64_of(compressed(plain, compression)), compression)) == expected);
    EXPECT_THAT((TiledSketch{2, 1, packed_layer(Bytes(1 << 20), compression)}.refusal()), HasSubstr("more than"));
  }
}

TEST(TiledArt, AllEightOrientationsAreDrawnFromSeveralTilesets) {
  std::string gids;
  for (const std::uint32_t tile : {1, 10}) {
    for (std::uint32_t flips = 0; flips < 8; ++flips) gids += fmt::format("{},", flips << 29 | tile);
  }
  const TiledSketch sketch{8,
                           2,
                           R"(<tileset firstgid="10" source="sets/more.tsj"/>)" + tile_layer("a", gids),
                           "",
                           "",
                           {{"sets/more.tsj", R"({"tilewidth": 2, "tileheight": 2, "image": "..\\more.png"})"},
                            {"more.png", lettered_png("12 34")}}};
  EXPECT_EQ(letters_of(sketch.load()), "abaccdbdbacadcdb cdbdabacdcdbbaca 1213342421314342 3424121343422131");
}

TEST(TiledArt, MarginSpacingAndAColourKeyCutTheSheet) {
  const TiledSketch sketch{
      2,  1,  R"(<tileset firstgid="5" tilewidth="2" tileheight="2" margin="1" spacing="1">
      <image source="s.png" trans="3200c8"/></tileset>)" + tile_layer("a", "6,5"),
      "", "", {{"s.png", lettered_png("xxxxxx x12x56 x34x78")}}};
  EXPECT_EQ(letters_of(sketch.load()), "561. 7834");
}

TEST(TiledArt, AnOversizeTileGrowsUpAndRightFromItsOffsetAndComesCutAtCellEdges) {
  const auto drawn = [](std::uint32_t gid) {
    return TiledSketch{
        2,  2,  R"(<tileset firstgid="5"><tileoffset x="1" y="0"/>
        <tile id="2"><image source="tall.png"/></tile></tileset>)" + tile_layer("a", fmt::format("0,0,{},0", gid)),
        "", "", {{"tall.png", lettered_png("12 34 56")}}}
        .load();
  };
  EXPECT_EQ(letters_of(drawn(7)), ".... .12. .34. .56.");
  EXPECT_EQ(letters_of(drawn(0xc0000007)), ".... .65. .43. .21.");
  EXPECT_EQ(letters_of(drawn(0xa0000007)), ".... .... .531 .642");
  std::vector<Quad> quads;
  append_quads(drawn(7).map, {1, 0}, Depth::below, 0ms, quads);
  EXPECT_THAT(quads, ElementsAre(testing::Field(&Quad::target, PixelRect{0, 1, 1, 1})));
}

TEST(TiledArt, TheRenderOrderDecidesWhichOversizeTileIsInFront) {
  TiledSketch sketch{2, 1,
                     R"(<tileset firstgid="5" tilewidth="4" tileheight="2"><image source="tiles.png"/></tileset>)" +
                         tile_layer("a", "5,3")};
  EXPECT_EQ(letters_of(sketch.load()), "abij cdkl");
  sketch.attributes = R"(renderorder="left-down")";
  EXPECT_EQ(letters_of(sketch.load()), "abef cdgh");
}

TEST(TiledArt, ACollectionTileMayBePartOfAnEmbeddedImageAndBeFittedToTheGrid) {
  const std::string image = base64_of(bytes_of(lettered_png("xq")));
  const TiledSketch sketch{1, 1,
                           fmt::format(R"(<tileset firstgid="5" tilerendersize="grid">
      <tile id="0" x="1" y="0" width="1" height="1"><image format="png"><data encoding="base64">{}</data></image></tile>
      </tileset>)",
                                       image) +
                               tile_layer("a", "5")};
  EXPECT_EQ(letters_of(sketch.load()), "qq qq");
}

TEST(TiledArt, GroupsPassOnOffsetVisibilityOpacityAndTint) {
  const LoadedMap loaded = TiledSketch{2, 1,
                                       R"(<group offsetx="1" opacity="0.5" tintcolor="#ffff00">)" +
                                           tile_layer("a", "1,0", R"(offsetx="1" opacity="0.5")") +
                                           R"(</group><group visible="0">)" + tile_layer("b", "2,2") + "</group>"}
                               .load();
  EXPECT_EQ(letters_of(loaded), "..ab ..cd");
  EXPECT_EQ(pixel_at(picture_of(loaded), 2, 0), (Rgba{'a', 0, 0, 64}));
}

TEST(TiledArt, TileObjectsAreAnchoredTurnedFlippedAndStretched) {
  const auto drawn = [](std::string_view object, std::string_view tileset = "") {
    return letters_of(TiledSketch{2,
                                  2,
                                  std::string(tileset) + object_layer(fmt::format("<object {}/>", object)),
                                  "",
                                  "",
                                  {{"dot.png", lettered_png("o")}}}
                          .load());
  };
  EXPECT_EQ(drawn(R"(gid="1" x="1" y="3")"), ".... .ab. .cd. ....");
  EXPECT_EQ(drawn(R"(gid="2147483649" x="1" y="3" width="2" height="2")"), ".... .ba. .dc. ....");
  EXPECT_EQ(drawn(R"(gid="1" x="1" y="1" rotation="90")"), ".... .ca. .db. ....");
  const auto dots = [](std::string_view attributes) {
    return fmt::format(R"(<tileset firstgid="5" {}><tile id="0"><image source="dot.png"/></tile></tileset>)",
                       attributes);
  };
  EXPECT_EQ(drawn(R"(gid="5" x="4" y="0" width="3" height="2")", dots(R"(objectalignment="topright")")),
            ".ooo .ooo .... ....");
  EXPECT_EQ(drawn(R"(gid="5" x="0" y="2" width="4" height="2")", dots(R"(fillmode="preserve-aspect-fit")")),
            ".oo. .oo. .... ....");
  EXPECT_EQ(drawn(R"(gid="5" x="-0.25" y="2" width="3.2" height="3.2" rotation="45")", dots("")),
            ".oo. oooo oooo .oo.");
}

TEST(TiledArt, ObjectsLowerOnTheMapAreInFrontUnlessTheLayerKeepsItsOwnOrder) {
  const std::string objects = R"(<object gid="1" x="0" y="2"/><object gid="2" x="0" y="1"/>)";
  EXPECT_EQ(letters_of(TiledSketch{1, 1, object_layer(objects)}.load()), "ab cd");
  EXPECT_EQ(letters_of(TiledSketch{1, 1, R"(<objectgroup draworder="index">)" + objects + "</objectgroup>"}.load()),
            "gh cd");
}

TEST(TiledArt, ATemplateNumbersItsTileInItsOwnTilesets) {
  const TiledSketch sketch{
      2,
      1,
      object_layer(R"(<object template="t/crate.tx" x="2" y="2"/>)"),
      "",
      "",
      {{"t/crate.tx",
        R"(<template><tileset firstgid="1" source="../more.tsx"/><object type="wall" gid="1"/></template>)"},
       {"more.tsx", R"(<tileset tilewidth="2" tileheight="2"><image source="more.png"/></tileset>)"},
       {"more.png", lettered_png("12 34")}}};
  EXPECT_EQ(letters_of(sketch.load()), "..12 ..34");
  EXPECT_EQ(ground_of(sketch.load()), ".#");
}

TEST(TiledArt, AnImageLayerRepeatsOverTheBackgroundColour) {
  const TiledSketch sketch{3,
                           1,
                           R"(<imagelayer offsetx="1" repeatx="1"><image source="i.png"/></imagelayer>)",
                           "",
                           R"(backgroundcolor="#2d0000")",
                           {{"i.png", lettered_png("12.4")}}};
  EXPECT_EQ(letters_of(sketch.load()), "412-41 ------");
}

TEST(TiledArt, AnAnimationShowsEachFrameForItsDurationAndLoops) {
  const LoadedMap loaded = TiledSketch{2, 1, tile_layer("a", "1,2"), R"(<tile id="0"><animation>
      <frame tileid="2" duration="100"/><frame tileid="0" duration="50"/></animation></tile>)"}
                               .load();
  EXPECT_EQ(letters_of(loaded, 99ms), "ijef klgh");
  EXPECT_EQ(letters_of(loaded, 100ms), "abef cdgh");
  EXPECT_EQ(letters_of(loaded, 150ms), "ijef klgh");
  std::vector<Quad> quads;
  EXPECT_TRUE(append_quads(loaded.map, {0, 0}, Depth::below, 0ms, quads));
  EXPECT_FALSE(append_quads(loaded.map, {1, 0}, Depth::below, 0ms, quads));
}

TEST(TiledArt, ALayerAboveThePlayersKeepsWhatIsDrawnOverIt) {
  const LoadedMap loaded =
      TiledSketch{2, 1,
                  tile_layer("Below Player", "1,1") + tile_layer("Above Player", "2,0") + tile_layer("Details", "3,3")}
          .load();
  const auto count = [&](Cell cell, Depth depth) {
    std::vector<Quad> quads;
    append_quads(loaded.map, cell, depth, 0ms, quads);
    EXPECT_LE(std::ssize(quads), most_quads(loaded.map, depth));
    return quads.size();
  };
  EXPECT_EQ(letters_of(loaded), "ijij klkl");
  EXPECT_EQ(count({0, 0}, Depth::above), 1);
  EXPECT_EQ(count({1, 0}, Depth::above), 0);
  EXPECT_EQ(count({1, 0}, Depth::below), 1) << "an opaque tile hides those under it";
  EXPECT_EQ(count({-1, 0}, Depth::below), 0);
}

TEST(TiledArt, AnInfiniteMapIsTheBoxAroundItsChunks) {
  const LoadedMap loaded = TiledSketch{9, 9,
                                       R"(<layer><data encoding="csv">
      <chunk x="-1" y="-1" width="1" height="1">1</chunk><chunk x="0" y="0" width="1" height="1">2</chunk></data></layer>)" +
                                           object_layer(R"(<object name="spawn" x="1" y="-1"><point/></object>)"),
                                       "", R"(infinite="1")"}
                               .load();
  EXPECT_EQ(letters_of(loaded), "ab.. cd.. ..ef ..gh");
  EXPECT_THAT(markers_of(loaded, MarkerKind::spawn), ElementsAre(Marker{.cell = {1, 0}}));
}

TEST(TiledArt, EveryPictureInTheAtlasIsRingedByItsOwnEdge) {
  const Map map = TiledSketch{3, 1, tile_layer("a", "1,2,3")}.load().map;
  for (const auto& frames : map.art.sprites) {
    const auto at = [&](int x, int y) { return pixel_at(map.art.atlas, frames[0].x + x, frames[0].y + y); };
    for (int y = -1; y <= 2; ++y) {
      for (int x = -1; x <= 2; ++x) EXPECT_EQ(at(x, y), at(std::clamp(x, 0, 1), std::clamp(y, 0, 1)));
    }
  }
  EXPECT_EQ(map.art.sprites.size(), 3);
}

TEST(TiledArt, AMapWithNothingVisibleOfItsOwnHasTheBuiltInTiles) {
  EXPECT_TRUE((TiledSketch{1, 1, tile_layer("a", "1", R"(visible="0")")}.load().map.art.empty()));
  EXPECT_TRUE((
      TiledSketch{1, 1, tile_layer("a", "1"), R"(<properties><property name="placeholder" value="true"/></properties>)"}
          .load()
          .map.art.empty()));
}

TEST(TiledRefusals, NameWhatCannotBePlayed) {
  const auto of_file = [](const std::string& name, const std::string& text) {
    return refusal_of([&] { std::ignore = MapFiles{{name, text}}.load(name); });
  };
  EXPECT_THAT(of_file("a.tmx", R"(<map orientation="isometric"/>)"), HasSubstr("isometric"));
  EXPECT_THAT(of_file("a.tmx", "<map>\n<layer></map>"), HasSubstr("a.tmx:2:"));
  EXPECT_THAT(of_file("a.json", "{\n\n\"width\": }"), HasSubstr("a.json:3:10"));
  EXPECT_THAT(of_file("a.json", R"({"type": "tileset"})"), HasSubstr("not a Tiled map"));
  EXPECT_THAT(of_file("a.json", json_map(R"("data": [1, 1])")), AllOf(HasSubstr("a.json:2:"), HasSubstr("tiles.png")));
  const std::string gone = R"(<tileset firstgid="9" source="gone.tsx"/>)";
  EXPECT_THAT((TiledSketch{1, 1, gone + tile_layer("a", "9")}.refusal()), HasSubstr("gone.tsx"));
  EXPECT_THAT((TiledSketch{1, 1, gone + tile_layer("a", "1")}.load().problems), ElementsAre(HasSubstr("gone.tsx")));
  EXPECT_THAT((TiledSketch{1, 1, object_layer(R"(<object template="gone.tx"/>)")}.refusal()), HasSubstr("gone.tx"));
  EXPECT_THAT((TiledSketch{1, 1, tile_layer("a", "4")}.refusal()), HasSubstr("has only 3"));
  EXPECT_THAT((TiledSketch{2, 2, tile_layer("Floor", "1,1,1")}.refusal()),
              HasSubstr("map.tmx:3: layer \"Floor\": its data has 3 tiles"));
  EXPECT_THAT((TiledSketch{1, 1, tile_layer("a", "one")}.refusal()), HasSubstr("\"one\""));
  EXPECT_THAT((TiledSketch{1, 1, tile_layer("a", "1"), "", "", {{"tiles.png", "text"}}}.refusal()), HasSubstr("PNG"));
  EXPECT_THAT((TiledSketch{1, 1, tile_layer("a", "1", R"(mode="add")")}.load().problems),
              ElementsAre(HasSubstr("blend")));
}

TEST(TiledRefusals, NameTheLimitThatWasPassed) {
  const auto times = [](int count, const std::string& text) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
  };
  EXPECT_THAT((TiledSketch{4097, 1}.refusal()), HasSubstr("1 to 4096"));
  EXPECT_THAT((TiledSketch{1, 1, times(257, "<layer/>")}.refusal()), HasSubstr("256 layers"));
  EXPECT_THAT((TiledSketch{4096, 4096, times(9, "<layer/>")}.refusal()), HasSubstr("million tiles"));
  EXPECT_THAT((TiledSketch{1, 1, times(33, "<group>") + times(33, "</group>")}.refusal()), HasSubstr("32 deep"));
  EXPECT_THAT((TiledSketch{1, 1, times(50'000, "<group>") + times(50'000, "</group>")}.refusal()),
              HasSubstr("100 deep"));
  EXPECT_THAT(refusal_of([&] { std::ignore = MapFiles{{"a.json", times(50'000, R"({"a":[)")}}.load("a.json"); }),
              HasSubstr("100 deep"));
  EXPECT_THAT((TiledSketch{1, 1, times(65, tile_layer("a", "1", R"(opacity="0.5")"))}.refusal()),
              HasSubstr("more than 64"));
  EXPECT_THAT((TiledSketch{1, 1, object_layer(R"(<object gid="1" width="5000" height="9"/>)")}.refusal()),
              HasSubstr("4096 x 4096 pixels"));
  const std::string wall = R"(<object name="wall" width="4096" height="4096"/>)";
  EXPECT_THAT((TiledSketch{2048, 2048, object_layer(times(130, wall))}.refusal()),
              HasSubstr("cover the map too often"));
  std::string vast = lettered_png("a");
  vast[18] = vast[22] = 0x30;  // The width and the height in its header.
  EXPECT_THAT((TiledSketch{1, 1, tile_layer("a", "1"), "", "", {{"tiles.png", vast}}}.refusal()),
              HasSubstr("12289 x 12289"));
}

TEST(TiledArt, AStretchedTileThatIsRoundedToTwoWidthsHasAPictureForEach) {
  // 15 / 11 * 11 is a little under 15, which shows only near the left edge.
  const LoadedMap loaded =
      TiledSketch{30,
                  1,
                  R"(<tileset firstgid="5"><tile id="0"><image source="bar.png"/></tile></tileset>)" +
                      object_layer(R"(<object gid="5" x="0.5" y="1" width="15" height="1"/>
                                      <object gid="5" x="40.5" y="1" width="15" height="1"/>)"),
                  "",
                  "",
                  {{"bar.png", lettered_png("ooooooooooo")}}}
          .load();
  EXPECT_EQ(loaded.map.art.sprites.size(), 2U);
}

}  // namespace
}  // namespace gridfire
