#include <gmock/gmock.h>

#include "server/ops/report.hpp"
#include "tests/e2e/server/live_server.hpp"
#include "tests/support/http/mock_http.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

/// A real gridfire-hub on loopback. It is ready when the constructor returns.
struct LiveHub : TestProcess {
  explicit LiveHub(const ScratchFolder& data, const Words& flags = {})
      : TestProcess(joined({program("gridfire-hub"), "--bind", "127.0.0.1", "--port", "0", "--web-port", "0",
                            "--data-dir", data.path()},
                           flags)) {
    EXPECT_TRUE(says("runs a hub at")) << errors();
    port = text_after(errors(), "runs a hub at 127.0.0.1:", " ");
    address = "127.0.0.1:" + port;
  }

  /// Asks the TCP port that the log names after `announcement`.
  [[nodiscard]] HttpAnswer get(const std::string& path, std::string_view announcement = "served at 127.0.0.1:") const {
    const auto web_port = static_cast<std::uint16_t>(std::stoi(text_after(errors(), announcement, " /")));
    return http_exchange(Address::loopback(web_port), {.path = path}, patience).value();
  }

  std::string port;
  std::string address;
};

std::string code_of(LiveServer& server) {
  EXPECT_TRUE(server.says("with the code ")) << server.errors();
  return text_after(server.errors(), "with the code ", "\n");
}

TEST(TheHubProgram, ListsOnlyPublicServersKeepsTheirNamesAsTextAndLetsPlayersIn) {
  const ScratchFolder hub_data;
  const ScratchFolder data;
  const ScratchFolder other_data;
  LiveHub hub(hub_data, {"--metrics-port", "0"});
  const std::string name = R"("},<b>\)";
  LiveServer listed(data, {"--hub", hub.address, "--public", "--name", name, "--mode", "ctf"});
  LiveServer hidden(other_data, {"--hub", hub.address, "--password", "sesame"});
  const std::string code = code_of(listed);
  const std::string hidden_code = code_of(hidden);

  const std::string list = hub.get("/api/servers").body;
  EXPECT_EQ(json_text_at(list, "/servers/0/name"), name);
  EXPECT_EQ(json_text_at(list, "/servers/0/code"), code);
  EXPECT_EQ(json_text_at(list, "/servers/0/mode"), "ctf");
  EXPECT_THAT(list + hub.errors(), testing::Not(HasSubstr(hidden_code)));
  EXPECT_EQ(json_text_at(hub.get("/server.json?code=" + hidden_code).body, "/name"), "Gridfire");
  EXPECT_EQ(hub.get("/server.json?code=22222222").status, 404);
  EXPECT_THAT(hub.get("/metrics", "http://127.0.0.1:").body, HasSubstr("\ngridfire_hub_servers 2\n"));
  EXPECT_EQ(json_value(run_to_end({program("gridfire-hub"), "status", "--data-dir", hub_data.path(), "--json"}).output,
                       "listed"),
            "1");

  const std::string invite = run_to_end({program("gridfire-server"), "admin", hidden.address(), "--data-dir",
                                         other_data.path(), "--json", "invite"})
                                 .output;
  EXPECT_EQ(json_text_at(invite, "/code"), hidden_code);
  const TestProcess players(
      {program("gridfire-swarm"), json_text_at(invite, "/link"), "--count", "2", "--seconds", "600"});
  EXPECT_TRUE(hidden.comes_to("players", "2")) << players.errors();
  EXPECT_THAT(run_to_end({program("gridfire-server"), "status", hub.address + "/" + code}).output, HasSubstr("ctf"));

  hub.signal(SIGTERM);
  EXPECT_EQ(hub.wait(), 0);
  EXPECT_THAT(run_to_end({program("gridfire-hub"), "status", hub.address}).errors, HasSubstr("no hub answers"));
}

TEST(TheHubProgram, GivesTheSameCodeAfterBothRestartAndNeverReplacesADamagedSecret) {
  const ScratchFolder hub_data;
  const ScratchFolder data;
  const auto code_after_starting = [&] {
    const LiveHub hub(hub_data);
    LiveServer server(data, {"--hub", hub.address});
    return code_of(server);
  };
  EXPECT_EQ(code_after_starting(), code_after_starting());

  hub_data.write("hub-secret.toml", "secret = 'cut sh'\n");
  const Finished refused =
      run_to_end({program("gridfire-hub"), "--bind", "127.0.0.1", "--port", "0", "--data-dir", hub_data.path()});
  EXPECT_EQ(refused.exit_code, 1);
  EXPECT_THAT(refused.errors, HasSubstr("'secret' is not a key"));
  EXPECT_EQ(hub_data.read("hub-secret.toml"), "secret = 'cut sh'\n");
}

TEST(TheHubProgram, WhenClosedLeavesAServerWithoutItsTokenHostingAndToldOnce) {
  const ScratchFolder hub_data;
  const ScratchFolder data;
  const std::string token_file = hub_data.write("token", "\xef\xbb\xbfsixteen letters!\r\n");
  const LiveHub hub(hub_data, {"--token-file", token_file});
  LiveServer outsider(data, {"--hub", hub.address});
  ASSERT_TRUE(outsider.says("is closed"));
  const auto players = outsider.guests(1);
  EXPECT_EQ(outsider.errors().find("without the hub"), outsider.errors().rfind("without the hub"));

  LiveServer member(data, {"--hub", hub.address}, {"GRIDFIRE_HUB_TOKEN=sixteen letters!"});
  EXPECT_EQ(code_of(member).size(), 8U);
}

}  // namespace
}  // namespace gridfire
