#include "common/store/stored_file.hpp"

#include <gmock/gmock.h>

#include "tests/support/process.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

TEST(StoredFiles, GoThroughEachMigrationFromTheirOwnVersion) {
  static constexpr std::array<StoredFormat::Migration, 2> steps{
      [](toml::table& table) { table.insert_or_assign("n", table["n"].value_or(0) + 1); },
      [](toml::table& table) { table.insert_or_assign("n", table["n"].value_or(0) * 10); }};
  const ScratchFolder folder;
  const auto migrated = [&](const char* text) {
    return read_stored(folder.write("a.toml", text), {.migrations = steps}).value()["n"].value_or(0);
  };
  EXPECT_EQ(migrated("n = 4"), 50);
  EXPECT_EQ(migrated("version = 1\nn = 4"), 50);
  EXPECT_EQ(migrated("version = 2\nn = 4"), 40);
  EXPECT_EQ(migrated("version = 3\nn = 4"), 4);
}

TEST(StoredFiles, FromALaterReleaseAreNeitherReadNorWritten) {
  const ScratchFolder folder;
  const std::string path = folder.write("a.toml", "version = 2\n");
  EXPECT_THROW(read_stored(path, {}), NewerFormat);
  EXPECT_THROW(write_stored(path, {}, {}), NewerFormat);
  EXPECT_EQ(folder.read("a.toml"), "version = 2\n");
}

TEST(StoredFiles, KeepTheKeysThatTheWriterDoesNotKnow) {
  const ScratchFolder folder;
  const std::string path = folder.write("a.toml", "note = 'mine'\nsize = 1\n[keys]\nup = 'W'\nfly = 'F'\n");
  write_stored(path, {}, toml::table{{"size", 2}, {"keys", toml::table{{"up", "Z"}}}});
  EXPECT_EQ(read_stored(path, {}), parse_toml("note = 'mine'\nsize = 2\n[keys]\nup = 'Z'\nfly = 'F'\n", ""));
}

TEST(StoredFiles, AreSetAsideBeforeAWriteIfDamaged) {
  const ScratchFolder folder;
  for (const char* text : {"size = 'cut", "version = 'one'"}) {
    const std::string path = folder.write("a.toml", text);
    EXPECT_THAT(refusal_of([&] { read_stored(path, {}); }), testing::HasSubstr("a.toml"));
    write_stored(path, {}, toml::table{{"size", 2}});
  }
  EXPECT_EQ(folder.read("a.toml.damaged"), "size = 'cut");
  EXPECT_EQ(folder.read("a.toml.damaged-2"), "version = 'one'");
}

TEST(StoredFiles, AreLeftAloneIfTheSystemWillNotReadThem) {
  const ScratchFolder folder;
  // Not even root can read a folder as a file.
  std::filesystem::create_directory(folder.path("a.toml"));
  EXPECT_THROW(write_stored(folder.path("a.toml"), {}, {}), UnreadableFile);
  EXPECT_FALSE(file_exists(folder.path("a.toml.damaged")));
}

TEST(StoredFiles, CountAsDamagedIfTheyAreTooLarge) {
  const ScratchFolder folder;
  write_stored(folder.write("a.toml", "size = 1234"), {.max_bytes = 10}, {});
  EXPECT_EQ(folder.read("a.toml.damaged"), "size = 1234");
}

}  // namespace
}  // namespace gridfire
