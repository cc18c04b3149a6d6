#include "server/runtime/server.hpp"

#include <gmock/gmock.h>

#include "client/session/session.hpp"
#include "common/dial/client_socket.hpp"
#include "server/db/data_folder.hpp"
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

TEST(AServerThatSharesItsFolder, KeepsABanThatArrivesWhileItReadsWhatAnotherServerWrote) {
  const ScratchFolder data;
  ServerSettings settings;
  settings.data_dir = data.path();
  settings.bind = Address::loopback(0);
  settings.web = false;
  EventLoop loop;
  Server server(loop, settings, ServerLog([](Severity, std::string_view, std::string_view) {}));
  const ServerAccess access = server.start();
  ClientSocket socket({Address::loopback(access.local.port)});
  Session admin({.name = "Ann", .server_key = access.local.key, .admin_token = access.admin_token},
                {.send = [&](ByteView datagram) { socket.send(datagram, now()); }, .entropy = system_entropy}, now());
  const auto update_admin = [&] {
    socket.receive(now(), [&](ByteView datagram, Instant) { admin.receive(datagram, now()); });
    admin.update({}, now());
    socket.flush(now());
  };
  const auto plays_until = [&](const std::function<bool()>& condition) {
    return eventually([&] {
      loop.poll();
      update_admin();
      return condition();
    });
  };
  ASSERT_TRUE(plays_until([&] { return admin.stage() == Stage::playing; }));
  std::optional<CommandResult> result;
  const auto take_result = [&](const CommandResult& answer) { result = answer; };
  server.command("ban 192.0.2.1", take_result);
  ASSERT_TRUE(plays_until([&] { return result.has_value(); }));

  // The next write makes the server read the other's ban. The loop stands still until the admin's ban waits too.
  Database other(data.path(DataFolder::database_name));
  other.transaction([&] { other.add_rule({.subject = Address::v4({192, 0, 2, 2})}); });
  server.command("ban 192.0.2.3", take_result);
  admin.command({"ban", "192.0.2.4"});
  for (const Instant end = now() + 500ms; now() < end; socket.wait(20ms)) update_admin();

  ASSERT_TRUE(plays_until([&] { return admin.hud_state().answer.has_value(); }));
  server.command("bans", take_result);
  EXPECT_THAT(result.value().lines, testing::Contains(testing::StartsWith("192.0.2.4 ")));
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
