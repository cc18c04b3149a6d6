#include "common/io/native_socket.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "common/io/win32/windows.hpp"

// clang-format off
#include <mstcpip.h>
#include <mswsock.h>
// clang-format on

namespace gridfire {
namespace {

struct alignas(WSACMSGHDR) ControlBuffer {
  std::array<char, 128> bytes;
};

void set_flag(NativeSocket socket, int level, int name) {
  const DWORD on = 1;
  setsockopt(socket.descriptor, level, name, reinterpret_cast<const char*>(&on), sizeof on);
}

/// Winsock exports this function only through a socket. Every UDP socket gives the same one.
LPFN_WSARECVMSG find_receive_message(NativeSocket socket) {
  GUID name = WSAID_WSARECVMSG;
  LPFN_WSARECVMSG function = nullptr;
  DWORD size = 0;
  WSAIoctl(socket.descriptor, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name, static_cast<void*>(&function),
           sizeof function, &size, nullptr, nullptr);
  return function;
}

Address dialled_address(WSAMSG& message) {
  Address dialled;
  for (WSACMSGHDR* control = WSA_CMSG_FIRSTHDR(&message); control != nullptr;
       control = WSA_CMSG_NXTHDR(&message, control)) {
    // Both kinds of packet information begin with the address.
    if (control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO) {
      dialled = Address::v4({});
      std::memcpy(&dialled.ip[12], WSA_CMSG_DATA(control), 4);
    } else if (control->cmsg_level == IPPROTO_IPV6 && control->cmsg_type == IPV6_PKTINFO && !dialled.is_v4()) {
      std::memcpy(dialled.ip.data(), WSA_CMSG_DATA(control), dialled.ip.size());
    }
  }
  return dialled;
}

template <class Info>
void attach_control(WSAMSG& message, ControlBuffer& buffer, int level, int type, const Info& info) {
  message.Control = {static_cast<ULONG>(WSA_CMSG_SPACE(sizeof info)), buffer.bytes.data()};
  WSACMSGHDR* control = WSA_CMSG_FIRSTHDR(&message);
  *control = {WSA_CMSG_LEN(sizeof info), level, type};
  std::memcpy(WSA_CMSG_DATA(control), &info, sizeof info);
}

bool send_one(NativeSocket socket, const Outgoing& datagram) {
  const Route& route = datagram.route;
  sockaddr_in6 remote{};
  WSABUF part{static_cast<ULONG>(datagram.bytes.size()), const_cast<char*>(text_of(datagram.bytes).data())};
  WSAMSG message{.name = reinterpret_cast<sockaddr*>(&remote), .lpBuffers = &part, .dwBufferCount = 1};
  message.namelen = static_cast<int>(write_native_address(route.remote, socket.is_v6, message.name));
  ControlBuffer control{};
  if (route.local.is_v4()) {
    IN_PKTINFO source{};
    std::memcpy(&source.ipi_addr, &route.local.ip[12], 4);
    attach_control(message, control, IPPROTO_IP, IP_PKTINFO, source);
  } else if (!route.local.is_unspecified()) {
    attach_control(message, control, IPPROTO_IPV6, IPV6_PKTINFO,
                   IN6_PKTINFO{std::bit_cast<in6_addr>(route.local.ip), route.remote.scope});
  }
  DWORD sent = 0;
  if (WSASendMsg(socket.descriptor, &message, 0, &sent, nullptr, nullptr) == 0) return true;
  // A query that was broadcast was dialled at an address that nothing can leave from. The system then picks one.
  const bool named_source = std::exchange(message.Control, {}).len > 0;
  return named_source && WSAGetLastError() != WSAEWOULDBLOCK &&
         WSASendMsg(socket.descriptor, &message, 0, &sent, nullptr, nullptr) == 0;
}

}  // namespace

void prepare_socket(NativeSocket socket) {
  SetHandleInformation(std::bit_cast<HANDLE>(SOCKET(socket.descriptor)), HANDLE_FLAG_INHERIT, 0);
  u_long on = 1;
  ioctlsocket(socket.descriptor, static_cast<long>(FIONBIO), &on);
  // Without this, another program could take the port's datagrams by binding it too.
  set_flag(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE);
  // Without this, one peer's closed port would fail the next receive.
  BOOL reported = FALSE;
  DWORD size = 0;
  WSAIoctl(socket.descriptor, SIO_UDP_CONNRESET, &reported, sizeof reported, nullptr, 0, &size, nullptr, nullptr);
}

void report_local_addresses(NativeSocket socket) {
  set_flag(socket, IPPROTO_IP, IP_PKTINFO);
  if (socket.is_v6) set_flag(socket, IPPROTO_IPV6, IPV6_PKTINFO);
}

int granted_receive_buffer(NativeSocket socket) {
  int bytes = 0;
  int size = sizeof bytes;
  getsockopt(socket.descriptor, SOL_SOCKET, SO_RCVBUF, reinterpret_cast<char*>(&bytes), &size);
  return bytes;
}

std::size_t receive_datagrams(NativeSocket socket, const UdpSocket::Receiver& receiver, std::size_t limit,
                              Instant& earliest) {
  static const LPFN_WSARECVMSG receive_message = find_receive_message(socket);
  std::array<std::uint8_t, 1500> buffer;
  std::size_t count = 0;
  for (std::size_t round = 0; round < limit; ++round) {
    sockaddr_in6 remote{};
    ControlBuffer control;
    WSABUF part{buffer.size(), reinterpret_cast<char*>(buffer.data())};
    WSAMSG message{
        reinterpret_cast<sockaddr*>(&remote), sizeof remote, &part, 1, {control.bytes.size(), control.bytes.data()}};
    DWORD size = 0;
    if (receive_message(socket.descriptor, &message, &size, nullptr, nullptr) != 0) {
      if (WSAGetLastError() == WSAEWOULDBLOCK) break;
      // That was a datagram too long for the buffer, or news of an earlier send, and others may wait behind it.
      continue;
    }
    ++count;
    earliest = now();
    receiver({address_from(message.name), dialled_address(message)}, ByteView(buffer).first(size), earliest);
  }
  return count;
}

std::size_t send_datagrams(NativeSocket socket, std::span<const Outgoing> datagrams) {
  return std::ranges::count_if(datagrams, [socket](const Outgoing& datagram) {
    return (socket.is_v6 || datagram.route.remote.is_v4()) && send_one(socket, datagram);
  });
}

bool wait_until_readable(const UdpSocket::Descriptors& descriptors, Duration timeout) {
  std::array<WSAPOLLFD, 2> watched{};
  std::ranges::transform(descriptors, watched.begin(),
                         [](int descriptor) { return WSAPOLLFD{SOCKET(descriptor), POLLRDNORM}; });
  const auto limit = std::chrono::ceil<std::chrono::milliseconds>(std::max(timeout, Duration::zero()));
  return WSAPoll(watched.data(), static_cast<ULONG>(descriptors.size()), static_cast<int>(limit.count())) > 0;
}

}  // namespace gridfire
