#include "server/content/titled_maps.hpp"

#include "server/content/marker_kinds.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/mapfile/map_files.hpp"

namespace gridfire {
namespace {

class ServerMaps : public testing::Test {
 protected:
  TitledMaps start() {
    return {MapLibrary(scratch.path("maps")), Rules(), [this](std::string_view text) { warnings.emplace_back(text); }};
  }

  /// The maps of these tests differ in their widths.
  int width_of(const std::string& name, const std::string& beside = "") {
    return maps.load(name, beside).map->grid.width();
  }

  std::string first_exit_of(const std::string& name) {
    return markers_of({*maps.load(name, "").map}, MarkerKind::exit).at(0).name;
  }

  bool finds_a_save(const std::string& title) {
    maps.look_for_saves(title);
    return maps.was_saved(title);
  }

  ScratchFolder scratch;
  std::vector<std::string> warnings;
  TitledMaps maps = start();
};

TEST_F(ServerMaps, KeepTheDotsInTheirNames) {
  scratch.write("maps/cave1.csv", "03,00\n");
  scratch.write("maps/cave1.1.csv", "03,00,08 cave1.2\n");
  scratch.write("maps/cave1.2.csv", "03,00,00,00\n");
  EXPECT_EQ(maps.add("cave1.1"), "cave1.1");
  EXPECT_EQ(maps.load(first_exit_of("cave1.1"), "cave1.1").name, "cave1.2");
  EXPECT_EQ(width_of("cave1"), 2);
}

TEST_F(ServerMaps, OfOneNameInTwoFoldersStayApart) {
  EXPECT_EQ(maps.add(scratch.write("good/arena.csv", "03,00\n")), "arena");
  EXPECT_EQ(maps.load(scratch.write("draft/arena.csv", "03,00,00\n"), "").name, "arena 2");
  EXPECT_EQ(width_of("arena"), 2);
  EXPECT_EQ(width_of("arena 2"), 3);
}

TEST_F(ServerMaps, WithLongNamesThatStartAlikeStayApart) {
  const std::string start(100, 'a');
  const std::string first = maps.add(scratch.write(start + "1.csv", "03,00\n"));
  const std::string second = maps.add(scratch.write(start + "2.csv", "03,00,00\n"));
  EXPECT_LE(second.size(), max_map_title_bytes);
  EXPECT_EQ(width_of(first), 2);
  EXPECT_EQ(width_of(second), 3);
}

TEST_F(ServerMaps, NeverHideAShippedMapOrOneInTheFolder) {
  scratch.write("maps/yard.csv", "03,00\n");
  EXPECT_EQ(maps.load(scratch.write("draft/yard.csv", "03,00,00\n"), "").name, "yard 2");
  EXPECT_EQ(maps.add(scratch.write("draft/courtyard.csv", "03,00,00\n")), "courtyard 2");
  EXPECT_EQ(width_of("yard"), 2);
  EXPECT_GT(width_of("courtyard"), 3);
}

TEST_F(ServerMaps, HaveOneTitleHoweverTheyAreNamed) {
  const std::string file = scratch.write("maps/Yard.csv", "03,00\n");
  std::vector<std::string> names{"yard", "YARD.CSV", file, scratch.path("maps/../maps/Yard.csv")};
#ifndef _WIN32
  std::filesystem::create_symlink(file, names.emplace_back(scratch.path("link.csv")));
#endif
  for (const std::string& name : names) EXPECT_EQ(maps.load(name, "").name, "Yard") << name;
  EXPECT_EQ(maps.load("Courtyard.csv", "").name, "courtyard");
}

TEST_F(ServerMaps, NameTheTargetsOfTheirExitsByTitle) {
  maps.add(scratch.write("other/two.csv", "03,00\n"));
  scratch.write("tale/two.csv", "03,00,08 ONE.csv\n");
  const std::string one = maps.add(scratch.write("tale/one.csv", "03,00,00,08 two\n"));
  EXPECT_EQ(first_exit_of(one), "two 2");
  EXPECT_EQ(width_of("two 2", one), 3);
  EXPECT_EQ(first_exit_of("two 2"), one);
}

TEST_F(ServerMaps, DoNotTakeAnExitToNowhereForAnotherMapsTitle) {
  maps.add(scratch.write("other/two.csv", "03,00\n"));
  EXPECT_EQ(first_exit_of(maps.add(scratch.write("tale/one.csv", "03,08 two\n"))), "two");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("leads nowhere")));
  EXPECT_THAT(refusal_of([&] { width_of("two", "one"); }), HasSubstr("no map"));
  scratch.write("tale/two.csv", "03,00,00\n");
  EXPECT_EQ(width_of("two", "one"), 3);
}

TEST_F(ServerMaps, AreFoundFromASaveWhateverTheOrderOfLoading) {
  const std::string first = maps.source_of(maps.add(scratch.write("a/pit.csv", "03,00\n")));
  const std::string second = maps.source_of(maps.add(scratch.write("b/pit.csv", "03,00,00\n")));
  TitledMaps later = start();
  EXPECT_EQ(later.load(later.add_saved(second, ""), "").map->grid.width(), 3);
  EXPECT_EQ(later.load(later.add_saved(first, "pit"), "").map->grid.width(), 2);
}

TEST_F(ServerMaps, InTheFolderAreSavedWithoutAPathSoThatItCanMove) {
  EXPECT_EQ(maps.source_of(maps.add(scratch.write("maps/yard.csv", "03,00\n"))), "yard.csv");
  EXPECT_EQ(maps.source_of(maps.add("landing")), "landing");
}

TEST_F(ServerMaps, AreFoundFromTheBareTitlesOfAnOldSave) {
  maps.add(scratch.write("other/one.csv", "03,00\n"));
  scratch.write("tale/one.csv", "03,00,00\n");
  const std::string two = maps.add_saved(scratch.write("tale/two.csv", "03,08 one\n"), "");
  EXPECT_EQ(maps.add_saved("one", two), first_exit_of(two));
  EXPECT_EQ(width_of(maps.add_saved("one", two)), 3);
  EXPECT_EQ(maps.source_of(maps.add_saved("gone", two)), "gone");
}

TEST_F(ServerMaps, AreTheOnlyFilesThatAnAdminCanRead) {
  for (const char* name : {"key.toml", "passwords.txt"}) {
    EXPECT_THAT(refusal_of([&] { width_of(scratch.write(name, "secret")); }), HasSubstr("only files"));
  }
  EXPECT_EQ(width_of(scratch.write("grid.txt", "#.P#\n")), 4);
}

TEST_F(ServerMaps, StayWatchedWhenAnotherFailsToLoadAndWhileTheirFileIsGone) {
  width_of(maps.add(scratch.write("yard.csv", "00,03\n")));
  EXPECT_THAT(refusal_of([&] { width_of(scratch.write("other/yard.csv", "00,77\n")); }), HasSubstr("77"));
  EXPECT_FALSE(finds_a_save("yard"));
  for (const auto& [text, outcome] :
       {std::pair("00,03,88\n", "88"), {"", "no map file"}, {"00,00,00,03\n", "accepted"}}) {
    if (const std::string file = scratch.write("yard.csv", text); *text == 0) std::filesystem::remove(file);
    EXPECT_FALSE(maps.was_saved("yard")) << "only look_for_saves reads the disk";
    EXPECT_TRUE(finds_a_save("yard"));
    EXPECT_THAT(refusal_of([&] { width_of("yard"); }), HasSubstr(outcome));
    EXPECT_FALSE(finds_a_save("yard"));
  }
}

TEST(AMapsKinds, AreFoundInTheRulesInAnyLetterCaseOrAreReported) {
  Rules rules;
  rules.enemies.push_back({.name = std::string("Golem")});
  LoadedMap loaded;
  for (const char* name : {"golem", "golm", "golm", ""})
    loaded.map.markers.push_back({.kind = MarkerKind::enemy, .name = name});
  loaded.map.markers.push_back({.kind = MarkerKind::pickup, .name = "Health"});
  match_kinds_to_rules(loaded, rules);
  EXPECT_EQ(loaded.map.markers.front().name, "Golem");
  EXPECT_EQ(loaded.map.markers.back().name, "health");
  EXPECT_THAT(loaded.problems, ElementsAre(testing::ContainsRegex(R"(no enemy "golm".*"Golem")")));
}

}  // namespace
}  // namespace gridfire
