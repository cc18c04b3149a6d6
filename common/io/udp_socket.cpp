#include "common/io/udp_socket.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/io/native_socket.hpp"

namespace gridfire {
namespace {

using asio::ip::udp;

// Asio has no name for this error.
#ifdef _WIN32
constexpr int address_not_available = WSAEADDRNOTAVAIL;
#else
constexpr int address_not_available = EADDRNOTAVAIL;
#endif

/// Sockets belong to no loop that runs, so that a datagram wakes nobody unless a `SocketWatch` asks for that.
asio::io_context& shared_context() {
  static asio::io_context context;
  return context;
}

/// A socket of Windows is wider, but only its low 32 bits count.
int descriptor_of(udp::socket& socket) { return static_cast<int>(socket.native_handle()); }

asio::error_code open_socket(udp::socket& socket, bool is_v6) {
  asio::error_code error;
  if (!socket.open(is_v6 ? udp::v6() : udp::v4(), error)) prepare_socket({descriptor_of(socket), is_v6});
  return error;
}

asio::error_code bind_socket(udp::socket& socket, const Address& address, bool is_v6) {
  udp::endpoint endpoint;
  endpoint.resize(write_native_address(address, is_v6, endpoint.data()));
  asio::error_code error;
  return socket.bind(endpoint, error);
}

[[noreturn]] void fail_to_listen(const Address& address, const asio::error_code& error) {
  if (error == asio::error::address_in_use) {
    throw Error("UDP port {} is in use. Stop the program that has it, or choose another port.", address.port);
  }
  if (error.value() == address_not_available) {
    throw Error("{} is not an address of this machine. Choose one that is, or none.", address.ip_string());
  }
  if (error == asio::error::access_denied) {
    throw Error("This user may not use UDP port {}. Choose one from 1024 to 65535.", address.port);
  }
  if (error == asio::error::no_descriptors) throw Error("Too many sockets are open. Raise the limit with ulimit -n.");
  throw Error("Cannot open a UDP socket on {}: {}.", address.to_string(), error.message());
}

}  // namespace

struct UdpSocket::Sockets {
  udp::socket main{shared_context()};
  udp::socket broadcasts{shared_context()};
  NativeSocket native;
  std::vector<Outgoing> queued;
  Bytes queued_bytes;
  Instant earliest_arrival = now();
  Instant earliest_broadcast = earliest_arrival;

  void open(const SocketSettings& settings) {
    native.is_v6 = !settings.bind.is_v4();
    asio::error_code error = open_socket(main, native.is_v6);
    if (error == asio::error::address_family_not_supported && settings.bind.is_unspecified()) {
      native.is_v6 = !native.is_v6;
      error = open_socket(main, native.is_v6);
    }
    if (error) fail_to_listen(settings.bind, error);
    native.descriptor = descriptor_of(main);

    if (native.is_v6) main.set_option(asio::ip::v6_only(false));
    // Linux grants what it can, where macOS refuses and keeps its default.
    std::ignore = main.set_option(udp::socket::receive_buffer_size(settings.receive_buffer), error);
    // A tick's snapshots for a crowd leave in one burst.
    std::ignore = main.set_option(udp::socket::send_buffer_size(settings.receive_buffer), error);
    main.set_option(udp::socket::broadcast(settings.send_broadcasts));
    if (settings.bind.is_unspecified()) report_local_addresses(native);
    error = bind_socket(main, settings.bind, native.is_v6);
    if (error) fail_to_listen(settings.bind, error);
  }

  void hear_broadcasts(const Address& bound) {
    for (LocalNetwork network : local_networks()) {
      if (network.address.ip != bound.ip || !network.broadcast) continue;
      network.broadcast->port = bound.port;
      asio::error_code error = open_socket(broadcasts, false);
      if (!error) {
        // Servers on several addresses of one network all hear it.
        broadcasts.set_option(udp::socket::reuse_address(true));
        error = bind_socket(broadcasts, *network.broadcast, false);
      }
      if (error) fail_to_listen(*network.broadcast, error);
      return;
    }
  }
};

UdpSocket::UdpSocket(const SocketSettings& settings) {
  try {
    sockets_ = std::make_unique<Sockets>();
    sockets_->open(settings);
    // On Windows a socket hears the broadcasts of the network that it is bound to.
#ifndef _WIN32
    if (settings.hear_broadcasts) sockets_->hear_broadcasts(local_address());
#endif
  } catch (const asio::system_error& failure) {
    fail_to_listen(settings.bind, failure.code());
  }
}

UdpSocket::UdpSocket(UdpSocket&&) noexcept = default;
UdpSocket& UdpSocket::operator=(UdpSocket&&) noexcept = default;
UdpSocket::~UdpSocket() = default;

std::size_t UdpSocket::drain(const Receiver& receiver, std::size_t limit) {
  const std::size_t count = receive_datagrams(sockets_->native, receiver, limit, sockets_->earliest_arrival);
  if (!sockets_->broadcasts.is_open()) return count;
  return count + receive_datagrams({.descriptor = descriptor_of(sockets_->broadcasts)}, receiver, limit,
                                   sockets_->earliest_broadcast);
}

bool UdpSocket::send(const Route& route, ByteView datagram) {
  return send_datagrams(sockets_->native, std::array{Outgoing{route, datagram}}) == 1;
}

void UdpSocket::queue(const Route& route, ByteView datagram) {
  constexpr std::size_t room = std::size_t{32} << 10;
  Bytes& bytes = sockets_->queued_bytes;
  // The buffer must not move while datagrams point into it.
  if (bytes.size() + datagram.size() > bytes.capacity()) {
    flush();
    bytes.reserve(std::max(room, datagram.size()));
  }
  Outgoing& queued = sockets_->queued.emplace_back();
  queued.route = route;
  bytes.insert(bytes.end(), datagram.begin(), datagram.end());
  queued.bytes = ByteView(bytes).last(datagram.size());
}

void UdpSocket::flush() {
  send_datagrams(sockets_->native, sockets_->queued);
  sockets_->queued.clear();
  sockets_->queued_bytes.clear();
}

bool UdpSocket::wait(Duration timeout) const { return wait_until_readable(descriptors(), timeout); }

UdpSocket::Descriptors UdpSocket::descriptors() const {
  if (!sockets_->broadcasts.is_open()) return {sockets_->native.descriptor};
  return {sockets_->native.descriptor, descriptor_of(sockets_->broadcasts)};
}

Address UdpSocket::local_address() const { return address_from(sockets_->main.local_endpoint().data()); }

int UdpSocket::receive_buffer() const { return granted_receive_buffer(sockets_->native); }

std::vector<Address> resolve(const std::string& host, std::uint16_t port) {
  asio::error_code error;
  const auto found =
      udp::resolver(shared_context()).resolve(host, std::to_string(port), udp::resolver::numeric_service, error);
  std::vector<Address> addresses;
  for (const auto& entry : found) {
    const Address address = address_from(entry.endpoint().data());
    if (std::ranges::find(addresses, address) == addresses.end()) addresses.push_back(address);
  }
  if (addresses.empty()) {
    throw Error("Cannot find \"{}\": {}. Check its spelling and your network.", clean_text(host, 255), error.message());
  }
  return addresses;
}

}  // namespace gridfire
