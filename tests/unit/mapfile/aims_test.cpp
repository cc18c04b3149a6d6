#include "common/map/aim.hpp"
#include "common/protocol/bundle.hpp"
#include "server/mapfile/csv.hpp"
#include "tests/unit/mapfile/map_files.hpp"

namespace gridfire {
namespace {

std::vector<std::string> aims_in(const LoadedMap& loaded) {
  std::vector<std::string> names;
  for (const Marker& marker : markers_of(loaded, MarkerKind::aim)) names.push_back(marker.name);
  return names;
}

TEST(Aims, AreReadAsPeopleTypeThem) {
  for (const char* text :
       {"03,60 pylon,60 Core,60: SOCKET\n00,00,00,08\n", "03;60 pylon;60 core;60 socket\n00;00;00;08\n",
        "03 60 pylon 60 core 60 socket\n00 00 00 08\n", "60 seconds\n03,60 pylon,60 core,60 socket\n00,00,00,08\n"}) {
    const LoadedMap loaded = from_csv(text);
    EXPECT_THAT(aims_in(loaded), ElementsAre("pylon", "core", "socket")) << text;
    EXPECT_THAT(loaded.problems, IsEmpty()) << text;
  }
}

TEST(Aims, ThatNoPartyCouldDoAreNamedAndLeftOut) {
  const LoadedMap loaded = from_csv("03,60 core,60 zone,08,01,60 pylon\n");
  EXPECT_THAT(aims_in(loaded), ElementsAre("zone"));
  EXPECT_THAT(loaded.problems, AllOf(Contains(HasSubstr("aim at cell F1")), Contains(HasSubstr("has no socket"))));
}

TEST(Aims, OpenTheirOwnGateAndCannotLieBehindIt) {
  EXPECT_THAT(from_csv("60 pylon,03,49 aim,08\n").problems, IsEmpty());
  EXPECT_THAT(from_csv("08,03,49 aim,60 pylon\n").problems, Contains(HasSubstr("until the aims are done")));
}

TEST(Aims, AreLimited) {
  std::string row = "03";
  for (int i = 0; i <= max_aims; ++i) row += ",60 pylon";
  EXPECT_THAT(refusal_of([&] { from_csv(row); }), HasSubstr("at most 32"));
}

TEST(ABriefing, IsOneRowAboveTheGridAndIsCutAtItsLimit) {
  for (const char* heading : {"Briefing: Go north, then east\n", "\"briefing: Go north, then east\",,\n",
                              "My map\nbriefing:,Go north,then east\ntheme: crypt\n"}) {
    EXPECT_EQ(from_csv(std::string(heading) + "03,00,08\n00,00,00\n").map.briefing, "Go north, then east") << heading;
  }
  const LoadedMap wordy = from_csv("briefing: " + std::string(300, 'a') + "\n03,00,08\n");
  EXPECT_EQ(std::ssize(wordy.map.briefing), max_briefing_bytes);
  EXPECT_THAT(wordy.problems, ElementsAre(HasSubstr("cut short")));
}

TEST(AimsAndTheBriefing, SurviveTheBundleAndBeingWrittenOut) {
  const Map map = from_csv("\"briefing: Hold, \"\"then\"\" go\"\n03,00,08,60 zone\n").map;
  for (const Map& copy : {unpack_bundle(pack_bundle(map)), from_csv(write_csv(map)).map}) {
    EXPECT_EQ(copy.briefing, R"(Hold, "then" go)");
    EXPECT_THAT(copy.markers, Contains(Marker{MarkerKind::aim, {3, 0}, Team::none, "zone"}));
  }
}

TEST(AimsAndTheBriefing, AreReadFromTiled) {
  const LoadedMap loaded =
      MapFiles{{"a.tmx", R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
      <properties><property name="briefing" value="Sound it"/></properties>
      <layer name="ground" width="4" height="4"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>
      <objectgroup><object type="aim" x="4" y="4"><properties><property name="kind" value="Horn"/></properties></object>
      </objectgroup></map>)"}}
          .load("a.tmx");
  EXPECT_THAT(aims_in(loaded), ElementsAre("horn"));
  EXPECT_EQ(loaded.map.briefing, "Sound it");
}

}  // namespace
}  // namespace gridfire
