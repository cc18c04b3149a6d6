#include "server/runtime/server.hpp"

#include <gmock/gmock.h>

#include "client/session/session.hpp"
#include "server/runtime/invitation.hpp"
#include "tests/support/process.hpp"

namespace gridfire {
namespace {

TEST(AnEmbeddedServer, IsPlayedOnWithNoSocketAndSleepsWhenItsPlayerLeaves) {
  const ScratchFolder data;
  ServerSettings settings;
  settings.data_dir = data.path();
  EventLoop loop;
  std::vector<Bytes> to_player;
  std::vector<TickReport> ticks;
  Server server(loop, settings, ServerLog([](Severity, std::string_view, std::string_view) {}),
                {.listens = false,
                 .link = [&](std::uint32_t, ByteView bytes) { to_player.emplace_back(bytes.begin(), bytes.end()); },
                 .ticked = [&](const TickReport& tick) { ticks.push_back(tick); }});
  const ServerAccess access = server.start();
  loop.poll();
  EXPECT_THAT(ticks, testing::IsEmpty());

  Session session({.name = "Ann", .server_key = access.local.key},
                  {.send = [&](ByteView datagram) { server.receive(0, datagram, now()); }, .entropy = system_entropy},
                  now());
  const auto plays_until = [&](const std::function<bool()>& condition) {
    return eventually([&] {
      loop.poll();
      for (const Bytes& datagram : std::exchange(to_player, {})) session.receive(datagram, now());
      session.update({}, now());
      return condition();
    });
  };
  ASSERT_TRUE(plays_until([&] { return session.stage() == Stage::playing; }));
  EXPECT_EQ(server.host().status().players, 1);
  session.leave(now());
  ASSERT_TRUE(plays_until([&] { return ticks.back().last; }));

  // Loading a map wakes it, since the answer comes from a tick.
  std::optional<CommandResult> result;
  server.command("mode ctf", [&](const CommandResult& answer) { result = answer; });
  ASSERT_TRUE(plays_until([&] { return result.has_value(); }));
  EXPECT_EQ(server.host().status().mode, ModeKind::ctf);
}

TEST(Invites, NameTheDefaultRoutesBeforeAnyNumberOfBridges) {
  const auto ip = [](const char* text) { return Address::parse(text).value(); };
  const std::vector<LocalNetwork> networks{{ip("172.17.0.1"), {}, false},
                                           {ip("172.18.0.1")},
                                           {ip("172.19.0.1")},
                                           {ip("172.20.0.1")},
                                           {ip("2a00::9")},
                                           {ip("2a00::5")},
                                           {ip("192.168.1.20")}};
  const ServerSettings settings;
  const auto hosts = [&](const std::vector<Address>& routed) {
    std::vector<std::string> found;
    for (const Invitation& way : invitations_for(settings, {settings.bind, {}}, networks, routed)) {
      found.push_back(way.invite.host);
    }
    return found;
  };
  EXPECT_THAT(hosts({ip("192.168.1.20"), ip("2a00::5")}),
              testing::ElementsAre("192.168.1.20", "2a00::5", "172.18.0.1", "172.19.0.1"));
  EXPECT_THAT(hosts({}), testing::Not(testing::Contains("172.17.0.1")));
}

}  // namespace
}  // namespace gridfire
