#include "server/ops/upnp.hpp"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include <algorithm>
#include <array>

#include "common/core/error.hpp"
#include "common/io/networks.hpp"
#include "common/io/system.hpp"

namespace gridfire {
namespace {

/// A server that is killed leaves its port open no longer than this.
constexpr std::chrono::seconds router_lease = 1h;
constexpr Duration unmapping_patience = 700ms;

/// Holds any field that miniupnpc fills in.
using UpnpField = std::array<char, 128>;

/// The router that answers a search of the LAN. Every call blocks.
class Router {
 public:
  explicit Router(const Address& bound) : port_(std::to_string(bound.port)) {
    constexpr int search_ms = 2000;
    const std::string interface = bound.ip_string();
    const std::unique_ptr<UPNPDev, decltype(&freeUPNPDevlist)> devices(
        upnpDiscover(search_ms, bound.is_unspecified() ? nullptr : interface.c_str(), nullptr, UPNP_LOCAL_PORT_ANY, 0,
                     2, nullptr),
        &freeUPNPDevlist);
    UpnpField own{};
#if MINIUPNPC_API_VERSION >= 18
    const int found = UPNP_GetValidIGD(devices.get(), &urls_, &data_, own.data(), own.size(), nullptr, 0);
#else
    const int found = UPNP_GetValidIGD(devices.get(), &urls_, &data_, own.data(), own.size());
#endif
    // Where there is no router, the library settles for any device, such as a television. That has no such service.
    found_ = found > 0 && std::string_view(service()).find("Connection:") != std::string_view::npos;
    inner_address_ = bound.is_unspecified() ? own.data() : interface;
  }
  Router(const Router&) = delete;
  Router& operator=(const Router&) = delete;
  ~Router() { FreeUPNPUrls(&urls_); }

  [[nodiscard]] bool found() const { return found_; }

  /// Whether this machine still has the address that the router was given.
  [[nodiscard]] bool knows_this_machine() const {
    return std::ranges::any_of(
        local_networks(), [&](const LocalNetwork& network) { return network.address.ip_string() == inner_address_; });
  }

  /// The address on its far side, which is unspecified if it is offline. Nothing if it does not answer.
  [[nodiscard]] std::optional<Address> outer_address() const {
    UpnpField address{};
    if (UPNP_GetExternalIPAddress(urls_.controlURL, service(), address.data()) == UPNPCOMMAND_HTTP_ERROR) return {};
    UpnpField state{};
    UPNP_GetStatusInfo(urls_.controlURL, service(), state.data(), nullptr, nullptr);
    if (std::string_view(state.data()) == "Disconnected") return Address{};
    return Address::parse(address.data()).value_or(Address{});
  }

  /// Opens the port, unless it is open on a fresh lease. Returns a UPnP error code, or zero.
  int keep_open() {
    if (opened_ && now() - *opened_ < router_lease / 4 && passes_port_here()) return UPNPCOMMAND_SUCCESS;
    constexpr int only_permanent_leases = 725;
    int result = lease(router_lease);
    if (result == only_permanent_leases) result = lease(0s);
    // Some routers refuse to renew an entry that they still hold.
    if (result != UPNPCOMMAND_SUCCESS && passes_port_here()) result = UPNPCOMMAND_SUCCESS;
    opened_ = result == UPNPCOMMAND_SUCCESS ? std::optional(now()) : std::nullopt;
    return result;
  }

  void close() const {
    if (opened_) UPNP_DeletePortMapping(urls_.controlURL, service(), port_.c_str(), "UDP", nullptr);
  }

 private:
  [[nodiscard]] const char* service() const { return data_.first.servicetype; }

  [[nodiscard]] int lease(std::chrono::seconds length) const {
    return UPNP_AddPortMapping(urls_.controlURL, service(), port_.c_str(), port_.c_str(), inner_address_.c_str(),
                               "Gridfire", "UDP", nullptr, std::to_string(length.count()).c_str());
  }

  [[nodiscard]] bool passes_port_here() const {
    UpnpField client{};
    UpnpField port{};
    UPNP_GetSpecificPortMappingEntry(urls_.controlURL, service(), port_.c_str(), "UDP", nullptr, client.data(),
                                     port.data(), nullptr, nullptr, nullptr);
    return client.data() == inner_address_ && port.data() == port_;
  }

  std::string port_;
  std::string inner_address_;
  UPNPUrls urls_{};
  IGDdatas data_{};
  bool found_ = false;
  std::optional<Instant> opened_;
};

RouterStatus upnp_failure(std::string_view cause, int port) {
  return {.problem =
              fmt::format("UPnP failed: {}. For friends on the internet, forward UDP port {} in the router's settings",
                          cause, port)};
}

RouterStatus router_status(const Address& outer, int error, std::uint16_t port) {
  if (outer.is_unspecified()) {
    return {.problem =
                "The router reports no address on the internet: it is offline, or behind your provider's NAT or "
                "another router. The internet cannot reach this server through it"};
  }
  if (outer.is_private()) {
    return {.problem = fmt::format(
                "The router's own address, {}, is not public: it is behind your provider's NAT or another router, so "
                "the internet cannot reach this server through it. Use IPv6 or a VPN, ask your provider for a public "
                "IPv4 address, or host elsewhere",
                outer.ip_string())};
  }
  constexpr int taken = 718;
  if (error == UPNPCOMMAND_SUCCESS) return {.public_address = Address{.ip = outer.ip, .port = port}};
  if (error == taken) {
    return {.problem =
                fmt::format("UPnP failed: the router passes port {} to another machine. Choose another --port", port)};
  }
  const char* words = strupnperror(error);
  return upnp_failure(fmt::format("the router refused with error {} ({})", error, words == nullptr ? "unknown" : words),
                      port);
}

}  // namespace

class RouterPort::Mapping {
 public:
  explicit Mapping(const Address& bound) : bound_(bound) {}

  RouterStatus refresh() {
    if (router_ && router_->knows_this_machine()) {
      if (RouterStatus status = ask(); status.public_address) return status;
    }
    // A router that has restarted may listen on another port, so anything short of success is followed by a search.
    router_.emplace(bound_);
    return ask();
  }

  void close() const {
    if (router_) router_->close();
  }

 private:
  RouterStatus ask() {
    const std::optional<Address> outer = router_->found() ? router_->outer_address() : std::nullopt;
    if (!outer) return upnp_failure("no router answered; it may have UPnP turned off", bound_.port);
    // The port is opened behind another router too, since its owner may have forwarded it there by hand.
    return router_status(*outer, router_->keep_open(), bound_.port);
  }

  Address bound_;
  std::optional<Router> router_;
};

RouterPort::RouterPort(EventLoop& loop, const Address& bound, Changed changed, Duration check_interval)
    : changed_(std::move(changed)),
      check_interval_(check_interval),
      mapping_(std::make_shared<Mapping>(bound)),
      timer_(loop, [this] { check(); }),
      mailbox_(loop) {
  check();
}

RouterPort::~RouterPort() {
  worker_.post([mapping = mapping_] { mapping->close(); });
  worker_.wait(unmapping_patience);
}

void RouterPort::check() {
  worker_.post([this, mapping = mapping_, to_loop = mailbox_.sender()] {
    to_loop([this, status = mapping->refresh()] { take(status); });
  });
}

void RouterPort::take(const RouterStatus& status) {
  timer_.set(now() + check_interval_);
  if (std::exchange(status_, status) != status) changed_(status);
}

}  // namespace gridfire
