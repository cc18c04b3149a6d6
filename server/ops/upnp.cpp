#include "server/ops/upnp.hpp"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include <algorithm>
#include <array>
#include <map>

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

struct ForwardedPort {
  std::string protocol;
  std::string number;

  friend auto operator<=>(const ForwardedPort&, const ForwardedPort&) = default;
};

/// The router that answers a search of the LAN. Every call blocks.
class Router {
 public:
  explicit Router(const Address& bound) {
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
  int keep_open(const ForwardedPort& port) {
    const auto opened = opened_.find(port);
    if (opened != opened_.end() && now() - opened->second < router_lease / 4 && passes_here(port)) {
      return UPNPCOMMAND_SUCCESS;
    }
    constexpr int only_permanent_leases = 725;
    int result = lease(port, router_lease);
    if (result == only_permanent_leases) result = lease(port, 0s);
    // Some routers refuse to renew an entry that they still hold.
    if (result != UPNPCOMMAND_SUCCESS && passes_here(port)) result = UPNPCOMMAND_SUCCESS;
    opened_.erase(port);
    if (result == UPNPCOMMAND_SUCCESS) opened_.emplace(port, now());
    return result;
  }

  void close() const {
    for (const auto& [port, since] : opened_) {
      UPNP_DeletePortMapping(urls_.controlURL, service(), port.number.c_str(), port.protocol.c_str(), nullptr);
    }
  }

 private:
  [[nodiscard]] const char* service() const { return data_.first.servicetype; }

  [[nodiscard]] int lease(const ForwardedPort& port, std::chrono::seconds length) const {
    return UPNP_AddPortMapping(urls_.controlURL, service(), port.number.c_str(), port.number.c_str(),
                               inner_address_.c_str(), "Gridfire", port.protocol.c_str(), nullptr,
                               std::to_string(length.count()).c_str());
  }

  [[nodiscard]] bool passes_here(const ForwardedPort& port) const {
    UpnpField client{};
    UpnpField inner_port{};
    UPNP_GetSpecificPortMappingEntry(urls_.controlURL, service(), port.number.c_str(), port.protocol.c_str(), nullptr,
                                     client.data(), inner_port.data(), nullptr, nullptr, nullptr);
    return client.data() == inner_address_ && inner_port.data() == port.number;
  }

  std::string inner_address_;
  UPNPUrls urls_{};
  IGDdatas data_{};
  bool found_ = false;
  std::map<ForwardedPort, Instant> opened_;
};

constexpr int port_is_taken = 718;

std::string refusal_text(int error) {
  const char* words = strupnperror(error);
  return fmt::format("the router refused with error {} ({})", error, words == nullptr ? "unknown" : words);
}

RouterStatus upnp_failure(std::string_view cause, std::string_view ports) {
  return {.problem = fmt::format("UPnP failed: {}. For friends on the internet, forward {} in the router's settings",
                                 cause, ports)};
}

std::string page_problem(int error, std::uint16_t port) {
  if (error == UPNPCOMMAND_SUCCESS) return {};
  return fmt::format("Browsers on the internet cannot load the page from TCP port {}: {}. Choose another --web-port",
                     port, error == port_is_taken ? "the router passes it to another machine" : refusal_text(error));
}

RouterStatus router_status(const Address& outer, int error, std::uint16_t port, std::string_view ports) {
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
  if (error == UPNPCOMMAND_SUCCESS) return {.public_address = Address{.ip = outer.ip, .port = port}};
  if (error == port_is_taken) {
    return {.problem =
                fmt::format("UPnP failed: the router passes port {} to another machine. Choose another --port", port)};
  }
  return upnp_failure(refusal_text(error), ports);
}

}  // namespace

class RouterPort::Mapping {
 public:
  Mapping(const Address& bound, std::optional<std::uint16_t> page_port) : bound_(bound), page_port_(page_port) {}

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
    const std::string ports =
        fmt::format("UDP port {}", bound_.port) + (page_port_ ? fmt::format(" and TCP port {}", *page_port_) : "");
    if (!outer) return upnp_failure("no router answered; it may have UPnP turned off", ports);
    // The port is opened behind another router too, since its owner may have forwarded it there by hand.
    const int error = router_->keep_open({"UDP", std::to_string(bound_.port)});
    RouterStatus status = router_status(*outer, error, bound_.port, ports);
    if (page_port_ && error == UPNPCOMMAND_SUCCESS) {
      status.page_problem = page_problem(router_->keep_open({"TCP", std::to_string(*page_port_)}), *page_port_);
    }
    return status;
  }

  Address bound_;
  std::optional<std::uint16_t> page_port_;
  std::optional<Router> router_;
};

RouterPort::RouterPort(EventLoop& loop, const Address& bound, std::optional<std::uint16_t> page_port, Changed changed,
                       Duration check_interval)
    : changed_(std::move(changed)),
      check_interval_(check_interval),
      mapping_(std::make_shared<Mapping>(bound, page_port)),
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
