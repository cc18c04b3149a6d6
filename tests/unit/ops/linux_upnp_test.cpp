#include <gmock/gmock.h>
#include <netinet/in.h>

#include <mutex>
#include <set>

#include "common/io/udp_socket.hpp"
#include "server/ops/upnp.hpp"
#include "tests/support/http/mock_http.hpp"
#include "tests/support/process.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

constexpr Address lan_address = Address::v4({192, 168, 74, 1});

struct DeviceState {
  bool is_router = true;
  std::string outer_address = "11.0.0.1";
  std::set<std::string> taken;  ///< These two hold protocols.
  std::set<std::string> open;
  int leases_given = 0;
};

/// A UPnP device on the test's own network, which answers every search.
class MockDevice {
 public:
  MockDevice() {
    const ip_mreqn group{.imr_multiaddr = {htonl(0xeffffffa)}};
    EXPECT_EQ(setsockopt(searches_.descriptors()[0], IPPROTO_IP, IP_ADD_MEMBERSHIP, &group, sizeof group), 0);
    restart();
  }

  /// It forgets its mappings, and listens on another port.
  void restart() {
    auto http = std::make_unique<MockHttpServer>(lan_address);
    http->open([this](const HttpRequest& request) { return answer(request); });
    http_ = std::move(http);
    change([](DeviceState& state) { state.open.clear(); });
  }

  void answer_searches() {
    searches_.drain([&](const Route& route, ByteView, Instant) {
      searches_.send({route.remote},
                     bytes_of("HTTP/1.1 200 OK\r\nST: upnp:rootdevice\r\nUSN: uuid:1\r\nLOCATION: http://" +
                              http_->address().to_string() + "/device.xml\r\n\r\n"));
    });
  }

  void change(const std::function<void(DeviceState&)>& edit) {
    const std::lock_guard lock(mutex_);
    edit(state_);
  }
  DeviceState state() {
    const std::lock_guard lock(mutex_);
    return state_;
  }

 private:
  static std::string element(const std::string& name, const std::string& text) {
    return "<" + name + ">" + text + "</" + name + ">";
  }

  HttpAnswer answer(const HttpRequest& request) {
    const std::lock_guard lock(mutex_);
    const auto service = [](const std::string& type) {
      return element("service", element("serviceType", "urn:schemas-upnp-org:service:" + type + ":1") +
                                    element("controlURL", "/control"));
    };
    if (request.method == "GET") {
      return {200, element("root", state_.is_router ? service("WANCommonInterfaceConfig") + service("WANIPConnection")
                                                    : service("RenderingControl"))};
    }
    const auto asks = [&](const char* action) { return request.json.find(action) != std::string::npos; };
    if (asks("GetStatusInfo")) return {200, element("NewConnectionStatus", "Connected")};
    if (asks("GetExternalIPAddress")) return {200, element("NewExternalIPAddress", state_.outer_address)};
    const std::string protocol = asks(">TCP<") ? "TCP" : "UDP";
    if (asks("GetSpecificPortMappingEntry")) {
      if (!state_.open.contains(protocol)) return {500, element("errorCode", "714")};
      return {200, element("NewInternalClient", lan_address.ip_string()) + element("NewInternalPort", "7440")};
    }
    if (state_.taken.contains(protocol)) return {500, element("errorCode", "718")};
    state_.open.erase(protocol);
    if (asks("AddPortMapping")) {
      state_.open.insert(protocol);
      ++state_.leases_given;
    }
    return {200, element("Body", "")};
  }

  std::mutex mutex_;
  DeviceState state_;
  UdpSocket searches_{{.bind = Address::v4({}, 1900)}};
  std::unique_ptr<MockHttpServer> http_;
};

class Upnp : public testing::Test {
 protected:
  void SetUp() override {
    if (!network_.entered()) GTEST_SKIP() << "It would search the real network. Run as root to get a private one.";
    const std::string lan =
        "ip link add lan0 type veth peer name lan1 && ip address add 192.168.74.1/24 dev lan0 && "
        "ip link set lan0 up && ip link set lan1 up && ip route add default dev lan0";
    ASSERT_EQ(run_to_end({"sh", "-c", lan}).errors, "");
    device_.emplace();
  }

  void open_port() {
    port_.emplace(
        loop_, Address{.port = 7440}, 7440, [this](const RouterStatus& status) { reports_.push_back(status); }, 10ms);
  }

  bool runs_until(const std::function<bool()>& condition) {
    return eventually([&] {
      device_->answer_searches();
      loop_.poll();
      return condition();
    });
  }

  /// The next report: the public address, or the problem.
  std::string next_report() {
    reports_.clear();
    if (!runs_until([&] { return !reports_.empty(); })) return "nothing";
    return reports_[0].public_address ? reports_[0].public_address->to_string() : reports_[0].problem;
  }

  PrivateNetwork network_;
  EventLoop loop_;
  std::optional<MockDevice> device_;
  std::vector<RouterStatus> reports_;
  std::optional<RouterPort> port_;
};

TEST_F(Upnp, FollowsARouterThroughANewAddressAndARestartAndClosesBothPorts) {
  open_port();
  EXPECT_EQ(next_report(), "11.0.0.1:7440");
  device_->change([](DeviceState& state) { state.outer_address = "11.0.0.2"; });
  EXPECT_EQ(next_report(), "11.0.0.2:7440");
  EXPECT_EQ(device_->state().leases_given, 2);

  device_->restart();
  EXPECT_TRUE(runs_until([&] { return device_->state().open.size() == 2; }));
  // Someone empties the router's table.
  device_->change([](DeviceState& state) { state.open.clear(); });
  EXPECT_TRUE(runs_until([&] { return device_->state().open.size() == 2; }));

  port_.reset();
  EXPECT_TRUE(runs_until([&] { return device_->state().open.empty(); }));
}

TEST_F(Upnp, TakesNoTelevisionForARouterAndFindsOneThatStartsLate) {
  device_->change([](DeviceState& state) { state.is_router = false; });
  open_port();
  EXPECT_THAT(next_report(), HasSubstr("no router answered"));
  device_->change([](DeviceState& state) { state = {.taken = {"UDP"}}; });
  EXPECT_THAT(next_report(), HasSubstr("another machine"));
}

TEST_F(Upnp, OpensTheGamesPortThoughThePagesIsTaken) {
  device_->change([](DeviceState& state) { state.taken = {"TCP"}; });
  open_port();
  ASSERT_EQ(next_report(), "11.0.0.1:7440");
  EXPECT_THAT(reports_[0].page_problem, HasSubstr("--web-port"));
}

TEST_F(Upnp, GivesNoInviteAndNoAdviceToForwardBehindAProvidersNat) {
  for (const std::string address : {"100.64.3.9", "192.0.0.2", "0.0.0.0"}) {
    device_->change([&](DeviceState& state) { state.outer_address = address; });
    if (!port_) open_port();
    EXPECT_THAT(next_report(), testing::AllOf(HasSubstr("provider's NAT"), testing::Not(HasSubstr("forward"))));
  }
}

}  // namespace
}  // namespace gridfire
