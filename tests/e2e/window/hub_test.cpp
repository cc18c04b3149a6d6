#include "client/desktop/udp_search.hpp"
#include "common/core/error.hpp"
#include "common/hub/hub_names.hpp"
#include "common/io/system.hpp"
#include "tests/e2e/window/loopback.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

TEST(TheGame, HostsThroughAHubAndIsFoundInItsListAndByItsCode) {
  const PrivateNetwork network;
  if (!network.entered()) GTEST_SKIP() << "It takes root's rights to make a network to host in.";
  const ScratchFolder data;
  TestProcess hub({program("gridfire-hub"), "--data-dir", data.path(), "--token", "sixteen letters!"});
  ASSERT_TRUE(hub.says("runs a hub"));
  HeadlessClient host;
  host.connect(Launch{.mode = ModeKind::ctf, .hosted = true, .hub = "127.0.0.1?sixteen letters!", .listed = true});
  ASSERT_TRUE(host.gets_in());
  const OwnServer& own = *host.current().own_server();
  ASSERT_TRUE(host.until([&] { return !own.code.empty(); }));
  EXPECT_THAT(own.reach, HasSubstr("this computer"));

  UdpSearch search({});
  search.name_hub("127.0.0.1");
  const auto hub_lists_it = [&] {
    search.update(now());
    return std::ranges::any_of(search.servers(), [&](const ListedServer& server) {
      return server.on_hub && same_place(server.invite, Invite::parse(own.invite)) &&
             server.status.value().mode == ModeKind::ctf;
    });
  };
  ASSERT_TRUE(host.until(hub_lists_it));

  HeadlessClient guest;
  guest.connect(invite_typed(folded(own.code), search.hub().address));
  ASSERT_TRUE(guest.gets_in());
  const Invite known = guest.storage.load_servers().at(0).invite;
  EXPECT_EQ(known.link(), own.invite);
  EXPECT_EQ(name_of_hub(known), "127.0.0.1");
}

TEST(TypedText, IsACodeOnlyIfItCannotBeAMachinesName) {
  const Invite hub = hub_named("hub.example");
  EXPECT_EQ(place_of(invite_typed("7kqm 2xpd", hub)), "hub.example:7450/7KQM2XPD");
  EXPECT_EQ(place_of(invite_typed("mylaptop", hub)), "mylaptop:7440");
  EXPECT_EQ(invite_typed("other.example/7KQM2XPD", hub).link(), "http://other.example:7450/7KQM2XPD");
  EXPECT_THROW(invite_typed("7KQM-2XPD", std::nullopt), Error);
}

}  // namespace
}  // namespace gridfire
