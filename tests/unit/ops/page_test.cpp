#include "server/ops/page.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "common/io/files.hpp"
#include "tests/support/http/mock_http.hpp"
#include "tests/support/process.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

struct WebPageTest : testing::Test {
  ScratchFolder folder;
  std::optional<WebPage> page;
  std::optional<HttpServer> server;

  void write(const std::string& name, std::string_view text) const {
    write_file_atomically(folder.path() + "/" + name, bytes_of(text));
  }

  void SetUp() override {
    write("page/index.html", "the page");
    write("page/1a2b/game.wasm", "plain");
    write("page/1a2b/game.wasm.gz", "packed");
    write("page/1a2b/only.js.gz", "packed alone");
    write("secret", "the key");
    page.emplace(folder.path() + "/page");
    server.emplace(Address::loopback(),
                   [this](const IncomingRequest& request) { return page->answer(request, request.path); });
  }

  std::string fetch(const std::string& path, const std::string& headers = "") {
    RawConnection client(server->address());
    client.send("GET " + path + " HTTP/1.1\r\nHost: x\r\nConnection: close\r\n" + headers + "\r\n");
    EXPECT_TRUE(eventually([&] { return client.closed(); }));
    return client.received();
  }
};

TEST_F(WebPageTest, IsNeverCachedAndLoadsNothingFromElsewhere) {
  EXPECT_THAT(fetch("/"), AllOf(HasSubstr("text/html"), HasSubstr("no-cache"), HasSubstr("default-src 'none'"),
                                EndsWith("the page")));
}

TEST_F(WebPageTest, SendsItsOtherFilesCompressedToBeCachedForGood) {
  EXPECT_THAT(fetch("/1a2b/game.wasm", "Accept-Encoding: gzip, deflate\r\n"),
              AllOf(HasSubstr("application/wasm"), HasSubstr("immutable"), HasSubstr("Content-Encoding: gzip"),
                    EndsWith("packed")));
  EXPECT_THAT(fetch("/1a2b/game.wasm"), AllOf(Not(HasSubstr("gzip")), EndsWith("plain")));
  EXPECT_THAT(fetch("/1a2b/only.js"), AllOf(HasSubstr("Content-Encoding: gzip"), EndsWith("packed alone")));
}

TEST_F(WebPageTest, StaysWholeWhileItsFolderIsUpgraded) {
#ifdef _WIN32
  // Windows keeps the name of a removed file for as long as it is open.
  for (const char* file : {"index.html", "1a2b/game.wasm"})
    std::filesystem::rename(folder.path(std::string("page/") + file),
                            folder.path(std::filesystem::path(file).filename().string()));
#else
  std::filesystem::remove_all(folder.path("page"));
#endif
  write("page/index.html", "another version");
  for (int visit = 0; visit < 2; ++visit) {
    EXPECT_THAT(fetch("/"), EndsWith("the page"));
    EXPECT_THAT(fetch("/1a2b/game.wasm"), EndsWith("plain"));
  }
}

TEST_F(WebPageTest, ServesNothingButItsOwnFiles) {
  for (const char* path : {"/../secret", "/%2e%2e/secret", "/1a2b/", "/metrics"})
    EXPECT_THAT(fetch(path), HasSubstr(" 404 "));
}

TEST(ServerJson, KeepsANameAsText) {
  const std::string name = "\"</script>\\";
  EXPECT_EQ(nlohmann::json::parse(server_json({.name = name, .webrtc = "{}"}))["name"], name);
}

}  // namespace
}  // namespace gridfire
