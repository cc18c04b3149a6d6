#include "server/ops/upnp.hpp"

#include <fcntl.h>
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>
#include <unistd.h>

#include <array>
#include <memory>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/time.hpp"

namespace gridfire {
namespace {

/// A server that is killed leaves its port open no longer than this.
constexpr std::chrono::seconds router_lease = 1h;

/// miniupnpc prints its failures to standard error, which is the log. This gives the calling thread descriptors of its
/// own, among which standard error leads nowhere.
void silence_this_thread() {
  if (close_range(STDERR_FILENO, ~0U, CLOSE_RANGE_UNSHARE) == 0) open("/dev/null", O_WRONLY);
}

class Router {
 public:
  Router(int port, const std::string& bound_address) : port_(std::to_string(port)) {
    constexpr int search_ms = 2000;
    const char* interface = bound_address.empty() ? nullptr : bound_address.c_str();
    const std::unique_ptr<UPNPDev, decltype(&freeUPNPDevlist)> devices(
        upnpDiscover(search_ms, interface, nullptr, UPNP_LOCAL_PORT_ANY, 0, 2, nullptr), &freeUPNPDevlist);
    std::array<char, 64> own{};
#if MINIUPNPC_API_VERSION >= 18
    const int found = UPNP_GetValidIGD(devices.get(), &urls_, &data_, own.data(), own.size(), nullptr, 0);
#else
    const int found = UPNP_GetValidIGD(devices.get(), &urls_, &data_, own.data(), own.size());
#endif
    if (found <= 0) throw Error("no router answered; it may have UPnP turned off");
    inner_address_ = bound_address.empty() ? own.data() : bound_address;
  }
  Router(const Router&) = delete;
  Router& operator=(const Router&) = delete;
  ~Router() {
    if (opened_) UPNP_DeletePortMapping(urls_.controlURL, data_.first.servicetype, port_.c_str(), "UDP", nullptr);
    FreeUPNPUrls(&urls_);
  }

  void open_port() {
    constexpr int taken = 718;
    constexpr int only_permanent_leases = 725;
    int result = lease(router_lease);
    if (result == only_permanent_leases) result = lease(0s);
    if (result == taken) throw Error("the router passes port {} to another machine; choose another --port", port_);
    if (result != UPNPCOMMAND_SUCCESS) throw Error("the router refused with error {}", describe(result));
    opened_ = true;
  }

  /// A renewal that fails is made up for by the next.
  int lease(std::chrono::seconds length) {
    return UPNP_AddPortMapping(urls_.controlURL, data_.first.servicetype, port_.c_str(), port_.c_str(),
                               inner_address_.c_str(), "Gridfire", "UDP", nullptr,
                               std::to_string(length.count()).c_str());
  }

  std::string outer_address() {
    std::array<char, 64> address{};
    UPNP_GetExternalIPAddress(urls_.controlURL, data_.first.servicetype, address.data());
    if (address.front() == 0) throw Error("the router has no address on the internet");
    return address.data();
  }

 private:
  static std::string describe(int error) {
    const char* words = strupnperror(error);
    return fmt::format("{} ({})", error, words == nullptr ? "unknown" : words);
  }

  std::string port_;
  std::string inner_address_;
  UPNPUrls urls_{};
  IGDdatas data_{};
  bool opened_ = false;
};

}  // namespace

RouterPort::RouterPort(int port, const std::string& bound_address) {
  std::promise<Outcome> outcome;
  outcome_ = outcome.get_future();
  // The task owns all that it uses, since it may outlive this object.
  std::packaged_task<void()> task([=, outcome = std::move(outcome), stop = stop_.get_future()]() mutable {
    silence_this_thread();
    try {
      Router router(port, bound_address);
      router.open_port();
      outcome.set_value({.outer_address = router.outer_address()});
      while (stop.wait_for(router_lease / 4) == std::future_status::timeout) router.lease(router_lease);
    } catch (const Error& error) {
      outcome.set_value({.problem = error.what()});
    }
  });
  closed_ = task.get_future();
  std::thread(std::move(task)).detach();
}

RouterPort::~RouterPort() {
  stop_.set_value();
  closed_.wait_for(1s);
}

std::optional<RouterPort::Outcome> RouterPort::take_outcome() {
  if (!outcome_.valid() || outcome_.wait_for(0s) != std::future_status::ready) return std::nullopt;
  return outcome_.get();
}

}  // namespace gridfire
