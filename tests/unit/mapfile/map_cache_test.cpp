#include "client/local/map_cache.hpp"

#include <regex>

#include "common/protocol/bundle.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/mapfile/map_files.hpp"

namespace gridfire {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> files_under(const ScratchFolder& folder) {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file()) names.push_back(fs::relative(entry.path(), folder.path()).generic_string());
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
  ASSERT_EQ(files_under(folder).size(), 1);
  EXPECT_TRUE(std::regex_match(files_under(folder)[0], std::regex("cache/[0-9a-f]{64}\\.gfmap")));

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

}  // namespace
}  // namespace gridfire
