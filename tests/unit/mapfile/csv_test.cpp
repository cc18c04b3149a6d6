#include "server/mapfile/csv.hpp"

#include "server/mapfile/codes.hpp"
#include "tests/unit/mapfile/map_files.hpp"

namespace gridfire {
namespace {

std::string csv_refusal(const std::string& text) {
  return refusal_of([&] { from_csv(text); });
}

TEST(Csv, ReadsLikeTheCleanFileHoweverItWasSaved) {
  const Map clean = from_csv("01,01,01,01\n01,03,00,02\n01,00,12,01\n").map;
  ASSERT_EQ(ground_of({clean}), "#### #..~ #..#");
  for (const char* text : {
           "01;01;01;01\r\n01;03;00;02\r\n01;00;12;01",
           "01\t01\t01\t01\r01\t03\t00\t02\r01\t00\t12\t01\r",
           "\xef\xbb\xbf\"01\",\"01\",\"01\",\"01\"\n\"01\", \"03\" ,\"00\",\"02\"\n\"01\",\"00\",\"12\",\"01\"\n",
           " 1 , 1,1,1\n1,\t3,0,2\xc2\xa0\n1.0,'00,12,=\"01\"\n",
           "01,01,01,01,\n01,03,00,02,,,\n01,00,12,01\n",
           "\n,,,\n01,01,01,01\n\n01,03,00,02\n,,,\n01,00,12,01\n,,,\n\n",
           "1,1,1,1\n1,3,,2\n1,,12,1\n",
           ",,1,1,1,1\n,,1,3,0,2\n,,1,0,12,1\n",
           "sep=;\nThe keep, by Ann, 2031\n2031-04-01;;;\n01;01;01;01\n01;03;00;02\n01;00;12;01\n",
           "\"A title, on\ntwo lines\",,,\n00,grass,,\n01,wall,02,water\n01,01,01,01\n01,03,00,02\n01,00,12,01\n",
           "10 rooms,,,\n00 grass\n08 exit\n-----\nLevel,1\n01,01,01,01\n01,03,00,02\n01,00,12,01\n",
       }) {
    EXPECT_TRUE(from_csv(text).map == clean) << text;
  }
}

TEST(TextGrids, WithSpacesOrOneCharacterACellReadLikeTheCsv) {
  const Map clean = from_csv("01,01,01,01\n01,03,00,02\n01,00,00,01\n01,01,01,01\n").map;
  for (const char* text : {
           "1 1 1 1\n1 3 0 2\n1 0 0 1\n1 1 1 1\n",
           "01  01  01  01 \r\n01  03  00  02\r\n01\t00 00 01\r\n01  01  01  01",
           "Level 1, by Ann\n00 grass\n01 wall\n\n  1 1 1 1\n  1 3 0 2\n  1 0 0 1\n  1 1 1 1\n",
           "# A comment\n# # # #\n# P . ~\n# . . #\n# # # #\n",
           "####\n#P.~\n#..#\n####",
           "\ufeff1111\r\n1P02\r\n1..1\r\n1111\r\n\r\n",
           "The keep, part 2\n--------\n# = wall\n\n  ####\n  #p.~  \n  #..#\n  ####\n",
           "####\n#P ~\n#  #\n####\n",
           "#,#,#,#\n#,P,.,~\n#,.,.,#\n#,#,#,#\n",
       }) {
    EXPECT_TRUE(from_csv(text).map == clean) << text;
  }
}

TEST(TextGrids, ReadBackAsTheyArePrintedAtAnySize) {
  for (std::string ground : {".", "#.", ". #", ".# ~.", "... ...", ".#~ ### ..."}) {
    std::string text = ground;
    std::ranges::replace(text, ' ', '\n');
    EXPECT_EQ(ground_of(from_csv(text)), ground);
  }
}

TEST(TextGrids, WithSpacesKeepTheWordsOfExitsAndHints) {
  EXPECT_THAT(from_csv("0 0 0 0\n3 08 deep caves \"09 Go 2 north\" 0\n0 0 0 0\n").map.markers,
              testing::IsSupersetOf({Marker{MarkerKind::exit, {1, 1}, Team::none, "deep caves"},
                                     Marker{MarkerKind::hint, {2, 1}, Team::none, "Go 2 north"}}));
}

TEST(TextGrids, WithSpacesMayHaveANamedThingOrAnAimAfterAnEnemyOrAPickup) {
  EXPECT_TRUE(from_csv("3 0 0 0\n10 40 pillar 20 60 horn\n0 0 0 0\n").map ==
              from_csv("3,0,0,0\n10,40 pillar,20,60 horn\n0,0,0,0\n").map);
}

TEST(TextGrids, AMistakeIsRefusedWithItsPlaceAndTheKey) {
  EXPECT_THAT(csv_refusal("####\n#.E#\n####\n"), AllOf(HasSubstr("line 2, column 3"), HasSubstr("P (a spawn)")));
  EXPECT_THAT(csv_refusal("#X##\n#..#\n####\n"), HasSubstr("line 1, column 2"));
  EXPECT_THAT(csv_refusal("####\n#.█#\n####\n"), HasSubstr("\"█\""));
  EXPECT_THAT(csv_refusal("####\n#.#\n####\n"), AllOf(HasSubstr("line 2"), HasSubstr("short")));
  EXPECT_THAT(csv_refusal("01 O1 01\n01 00 01\n01 01 01\n"), HasSubstr("line 1, column 2"));
}

TEST(Csv, WhatTiledWroteIsRecognised) {
  for (const char* text :
       {"1,1,1\n1,-1,1\n", "45,46\r\n-1,47\r\n", "1;-1\n1;1\n", "0,-2147483647\n0,0\n", "65,66\n67,68\n"}) {
    EXPECT_THAT(csv_refusal(text), HasSubstr("give the Tiled map itself")) << text;
  }
  EXPECT_THAT(csv_refusal("<?xml version=\"1.0\"?>\n<map version=\"1.10\">\n"), HasSubstr(".tmx"));
}

TEST(Csv, IsNotTakenForAnotherLayoutBecauseOfItsTitlesOrHints) {
  EXPECT_EQ(ground_of(from_csv("#####\nv1.2\n#####\n00\n01\n")), ". #");
  EXPECT_EQ(ground_of(from_csv("00\t09 Go up\n08 a\t01\n")), ".. .#");
  EXPECT_EQ(ground_of(from_csv("0 0 1\n10 0 1\n")), "..# ..#");
}

TEST(Csv, AnEmptyRowIsGrassWhereGrassIsLeftEmpty) { EXPECT_EQ(ground_of(from_csv("1,,1\n,,\n1,,\n")), "#.# ... #.."); }

TEST(Csv, AnUnknownCodeIsRefusedWithItsPlace) {
  EXPECT_THAT(csv_refusal("\"Two\nlines\"\n01,01,01\n01,00,77\n"),
              AllOf(HasSubstr("map.csv:4:3"), HasSubstr("line 4, column 3 (cell C3)"), HasSubstr("\"77\"")));
  EXPECT_THAT(csv_refusal("00,00\n00,\x1b[2J\n"), testing::Not(HasSubstr("\x1b")));
  EXPECT_THAT(csv_refusal("00,00,00\n00,10 00,00\n"), HasSubstr("cell B2"));
  EXPECT_EQ(spreadsheet_name({27, 11}), "AB12");
  EXPECT_EQ(spreadsheet_name({702, 0}), "AAA1");
}

TEST(Csv, ATypoInTheFirstRowDoesNotPassForATitle) {
  for (const std::string row : {"01,O1,01,01", "01,wall,01,01", "O1,O1,O1,O1", "wall,wall,wall,wall", "01,99,01,01",
                                "01 01 01 01", "01;01;01;01", "x,x,x,x"}) {
    EXPECT_THAT(csv_refusal("Title\n" + row + "\n01,00,00,01\n01,01,01,01\n"), HasSubstr("line 2,")) << row;
  }
}

TEST(Csv, ARowOfTheWrongLengthIsRefusedWithItsPlace) {
  EXPECT_THAT(csv_refusal("1,1,1\n1,0\n1,1,1\n"), AllOf(HasSubstr("line 2, column 3 (cell C2)"), HasSubstr("short")));
  EXPECT_THAT(csv_refusal("1,1,1,\n1,0,\n1,1,1,\n"), HasSubstr("cell C2"));
  EXPECT_THAT(csv_refusal("1,1\n1,0,1\n1,1,1\n"), HasSubstr("cell C1"));
  EXPECT_THAT(csv_refusal("1,1,1\n1,0,0,1\n1,1,1\n"), AllOf(HasSubstr("cell D2"), HasSubstr("long")));
}

TEST(Csv, WhatIsNoGridSaysWhy) {
  EXPECT_THAT(csv_refusal(""), HasSubstr("no grid"));
  EXPECT_THAT(csv_refusal("00,\"00\n00,00\n"), AllOf(HasSubstr("cell B1"), HasSubstr("quote")));
  EXPECT_THAT(csv_refusal({"\xff\xfe"
                           "0\0"
                           "1\0",
                           6}),
              HasSubstr("UTF-8"));
  EXPECT_THAT(csv_refusal("01,02\n"), HasSubstr("no walkable cell"));
}

TEST(Csv, TextInAnotherEncodingIsAProblem) {
  EXPECT_THAT(from_csv("00,09 Gr\xfcn\n").problems, ElementsAre(AllOf(HasSubstr("cell B1"), HasSubstr("UTF-8"))));
  EXPECT_THAT(from_csv("briefing: Don\x92t stop\n00,00\n").problems, ElementsAre(HasSubstr("cell A1")));
  EXPECT_THAT(from_csv("00,00\n00,45 \xea\xeb\n").problems, ElementsAre(HasSubstr("cell B2")));
  EXPECT_THAT(from_csv("00,09 Grün\n").problems, IsEmpty());
}

TEST(Csv, TheLargestSideLoadsAndOneMoreIsRefused) {
  EXPECT_EQ(from_csv(write_csv(Grid(max_map_side, 1))).map.grid.width(), max_map_side);
  EXPECT_EQ(from_csv(write_csv(Grid(1, max_map_side))).map.grid.height(), max_map_side);
  EXPECT_THAT(csv_refusal(write_csv(Grid(max_map_side + 1, 1))), HasSubstr("4096 x 4096"));
  EXPECT_THAT(csv_refusal(write_csv(Grid(1, max_map_side + 1))), HasSubstr("4096 x 4096"));
}

TEST(Csv, ExitsHintsAndKindsTakeTheirNamesFromTheCell) {
  const LoadedMap loaded = from_csv("04,8 caves,\"09 Say \"\"hi\"\", twice\"\n10 Golem,25,07\n");
  EXPECT_THAT(
      loaded.map.markers,
      testing::IsSupersetOf(
          {Marker{MarkerKind::spawn, {0, 0}, Team::blue}, Marker{MarkerKind::exit, {1, 0}, Team::none, "caves"},
           Marker{MarkerKind::hint, {2, 0}, Team::none, "Say \"hi\", twice"},
           Marker{MarkerKind::enemy, {0, 1}, Team::none, "golem"},
           Marker{MarkerKind::pickup, {1, 1}, Team::none, "rocket"}, Marker{MarkerKind::flag, {2, 1}, Team::red}}));
}

}  // namespace
}  // namespace gridfire
