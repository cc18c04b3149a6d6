#include <gmock/gmock.h>

#include "common/map/builtin_tiles.hpp"
#include "server/mapfile/decode_image.hpp"
#include "server/mapfile/pixels.hpp"
#include "tests/support/process.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Finished map_tool(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program("gridfire-map"));
  return run_to_end(arguments);
}

TEST(MapTool, TheTemplateAndTheStarterProjectHaveNoProblems) {
  for (const char* map : {GRIDFIRE_SOURCE_DIR "/maps/template.csv", GRIDFIRE_SOURCE_DIR "/maps/starter/starter.tmx"}) {
    const Finished check = map_tool({"check", map, "--strict"});
    EXPECT_EQ(check.exit_code, 0) << check.errors;
    EXPECT_THAT(check.output, AllOf(HasSubstr("2 flags, 1 exit, 1 hint"), testing::Not(HasSubstr("placed"))));
  }
}

TEST(MapTool, CheckCountsWhatItFindsAndFailsOnProblemsOnlyWhenStrict) {
  const ScratchFolder folder;
  const std::string map = folder.write("a.csv", "3,0,8 nowhere,1,3\n0,0,2,1,1\n");
  const Finished check = map_tool({"check", map, "--json"});
  EXPECT_EQ(check.exit_code, 0);
  for (const char* part : {R"("width": 5)", R"("height": 2)", R"("walls": 3)", R"("water": 1)", R"("spawns": 1)",
                           "cell E1", "an exit leads nowhere"}) {
    EXPECT_THAT(check.output, HasSubstr(part));
  }
  EXPECT_EQ(map_tool({"check", map, "--strict"}).exit_code, 1);
  EXPECT_EQ(map_tool({"grid", map}).output, "...#.\n..~##\n");
}

TEST(MapTool, CheckNotesAKindThatIsNotBuiltInButDoesNotFail) {
  const ScratchFolder folder;
  const Finished check = map_tool({"check", folder.write("a.csv", "3,0,0,3\n0,10 chasr,20 shotgn,0\n"), "--strict"});
  EXPECT_EQ(check.exit_code, 0) << check.errors;
  EXPECT_THAT(check.output, AllOf(HasSubstr(R"(mean "chaser")"), HasSubstr(R"(mean "shotgun")")));
}

TEST(MapTool, ABrokenMapFailsWithItsFileLineAndColumn) {
  const ScratchFolder folder;
  const Finished check = map_tool({"check", folder.write("a.csv", "0,0\n0,x\n"), "--json"});
  EXPECT_EQ(check.exit_code, 1);
  EXPECT_THAT(check.errors, HasSubstr("a.csv:2:2"));
  EXPECT_THAT(check.output, AllOf(HasSubstr(R"("playable": false)"), HasSubstr("cell B2")));
}

TEST(MapTool, GeneratesASoundMapInTheThemeThatIsAskedFor) {
  const ScratchFolder folder;
  const std::string map = folder.path("a.csv");
  ASSERT_EQ(map_tool({"generate", "--theme", "Crypt", "--layout", "level", "-o", map}).exit_code, 0);
  const auto check = map_tool({"check", map, "--strict", "--json"});
  EXPECT_EQ(check.exit_code, 0);
  EXPECT_THAT(check.output, AllOf(HasSubstr(R"("theme": "crypt")"), HasSubstr(R"("exits": 1)")));
  EXPECT_THAT(map_tool({"generate", "--theme", "cript", "-o", map}).errors,
              AllOf(HasSubstr("--theme"), HasSubstr("crypt")));
}

TEST(MapTool, DrawsAGeneratedMapWithMarkersOnlyWhenAsked) {
  const ScratchFolder folder;
  const std::string map = folder.path("a.csv");
  ASSERT_EQ(map_tool({"generate", "--size", "9x7", "--seed", "3", "-o", map}).exit_code, 0);
  const auto drawn = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"render", map, "-o", folder.path("a.png")});
    EXPECT_EQ(map_tool(flags).exit_code, 0);
    return decode_image(bytes_of(folder.read("a.png")));
  };
  const Image plain = drawn({});
  EXPECT_EQ(plain.width, 9 * builtin_cell_size.width);
  EXPECT_EQ(pixel_at(plain, plain.width - 1, plain.height - 1)[3], 255);
  EXPECT_FALSE(drawn({"--markers"}) == plain);
  EXPECT_EQ(drawn({"--tile-size", "3"}).height, 21);
  EXPECT_THAT(map_tool({"render", map, "-o", map}).errors, HasSubstr("replace the map"));
}

}  // namespace
}  // namespace gridfire
