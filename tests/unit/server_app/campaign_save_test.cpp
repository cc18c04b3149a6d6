#include "server/runtime/campaign_save.hpp"

#include <gmock/gmock.h>

#include "tests/support/process.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

/// The map on which a server that starts now would go on.
std::string resumed_on(const ScratchFolder& folder, std::uint16_t port) {
  CampaignFile save(folder.path(), port);
  save.claim();
  return save.latest().empty() ? "" : read_campaign(save.latest()).map;
}

TEST(CampaignSaves, AreKeptApartByPortWhicheverServerStartsFirst) {
  const ScratchFolder folder;
  CampaignFile(folder.path(), 7440).store({"caves"});
  CampaignFile(folder.path(), 7500).store({"keep"});
  EXPECT_EQ(resumed_on(folder, 7500), "keep");
  EXPECT_EQ(resumed_on(folder, 7440), "caves");
  CampaignFile(folder.path(), 7500).store({});
  EXPECT_EQ(resumed_on(folder, 0), "caves");
  CampaignFile(folder.path(), 7440).store({});
  EXPECT_EQ(resumed_on(folder, 7440), "");
}

TEST(CampaignSaves, AreKeptApartForServersThatRunTogetherOnOnePort) {
  const ScratchFolder folder;
  CampaignFile first(folder.path(), 7440);
  first.store({"caves"});
  CampaignFile(folder.path(), 7440).store({"keep"});
  first.store({"summit"});
  EXPECT_EQ(resumed_on(folder, 7440), "keep");
  EXPECT_EQ(read_campaign(folder.path("campaign.toml")).map, "summit");
}

TEST(CampaignSaves, GoOnFromTheNewestOnANewPortAndLeaveItAsItIs) {
  const ScratchFolder folder;
  CampaignFile(folder.path(), 7500).store({"older"});
  std::filesystem::last_write_time(folder.path("campaign-7500.toml"),
                                   std::filesystem::file_time_type::clock::now() - 1h);
  CampaignFile(folder.path(), 7440).store({"caves"});
  folder.write("campaign-rules.toml", "");
  EXPECT_EQ(resumed_on(folder, 7600), "caves");
  CampaignFile(folder.path(), 7600).store({"keep"});
  EXPECT_EQ(resumed_on(folder, 7440), "caves");
}

TEST(CampaignSaves, NeverReplaceOneFromALaterRelease) {
  const ScratchFolder folder;
  folder.write("campaign.toml", "version = 2\n");
  for (const char* map : {"caves", ""}) {
    EXPECT_THAT(refusal_of([&] { CampaignFile(folder.path(), 0).store({map}); }), testing::HasSubstr("later release"));
  }
  EXPECT_EQ(folder.read("campaign.toml"), "version = 2\n");
}

}  // namespace
}  // namespace gridfire
