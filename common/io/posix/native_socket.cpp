#include "common/io/native_socket.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>

#include "common/io/posix/batches.hpp"

namespace gridfire {
namespace {

using V4Bytes = std::array<std::uint8_t, 4>;
using V6Bytes = std::array<std::uint8_t, 16>;

struct alignas(cmsghdr) ControlBuffer {
  std::array<char, CMSG_SPACE(sizeof(in6_pktinfo)) + CMSG_SPACE(sizeof(in_pktinfo)) + CMSG_SPACE(sizeof(timeval))>
      bytes;
};

template <class T>
T read_as(const void* source) {
  T value;
  std::memcpy(&value, source, sizeof value);
  return value;
}

/// What the kernel says of a datagram.
struct ControlData {
  Address dialled;
  std::optional<Duration> arrival;  ///< On the calendar clock, since 1970.
};

ControlData read_controls(msghdr& message) {
  ControlData data;
  for (cmsghdr* control = CMSG_FIRSTHDR(&message); control != nullptr; control = CMSG_NXTHDR(&message, control)) {
    if (control->cmsg_level == SOL_SOCKET && control->cmsg_type == SCM_TIMESTAMP) {
      const auto time = read_as<timeval>(CMSG_DATA(control));
      data.arrival = std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
    } else if (control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO) {
      // For a broadcast this is the interface's own address, which a reply can leave from.
      data.dialled = Address::v4(std::bit_cast<V4Bytes>(read_as<in_pktinfo>(CMSG_DATA(control)).ipi_spec_dst));
    } else if (control->cmsg_level == IPPROTO_IPV6 && control->cmsg_type == IPV6_PKTINFO) {
      const auto ip = std::bit_cast<V6Bytes>(read_as<in6_pktinfo>(CMSG_DATA(control)).ipi6_addr);
      const bool multicast = ip[0] == 0xff;
      if (!multicast && !data.dialled.is_v4()) data.dialled.ip = ip;
    }
  }
  return data;
}

template <class Info>
void attach_control(msghdr& message, ControlBuffer& buffer, int level, int type, const Info& info) {
  message.msg_control = buffer.bytes.data();
  message.msg_controllen = CMSG_SPACE(sizeof info);
  cmsghdr* control = CMSG_FIRSTHDR(&message);
  control->cmsg_len = CMSG_LEN(sizeof info);
  control->cmsg_level = level;
  control->cmsg_type = type;
  std::memcpy(CMSG_DATA(control), &info, sizeof info);
}

/// What a message points to.
struct MessageStorage {
  sockaddr_in6 remote;
  iovec part;
  ControlBuffer control;
};

msghdr address_message(NativeSocket socket, const Outgoing& datagram, MessageStorage& storage) {
  const Route& route = datagram.route;
  storage = {.part = {const_cast<std::uint8_t*>(datagram.bytes.data()), datagram.bytes.size()}};
  msghdr message{.msg_name = &storage.remote,
                 .msg_namelen = static_cast<socklen_t>(
                     write_native_address(route.remote, socket.is_v6, reinterpret_cast<sockaddr*>(&storage.remote))),
                 .msg_iov = &storage.part,
                 .msg_iovlen = 1};
  if (route.local.is_v4()) {
    const in_pktinfo source{.ipi_spec_dst = read_as<in_addr>(&route.local.ip[12])};
    attach_control(message, storage.control, IPPROTO_IP, IP_PKTINFO, source);
  } else if (!route.local.is_unspecified()) {
    const in6_pktinfo source{.ipi6_addr = std::bit_cast<in6_addr>(route.local.ip), .ipi6_ifindex = route.remote.scope};
    attach_control(message, storage.control, IPPROTO_IPV6, IPV6_PKTINFO, source);
  }
  return message;
}

}  // namespace

void prepare_socket(NativeSocket socket) {
  fcntl(socket.descriptor, F_SETFD, FD_CLOEXEC);
  const int on = 1;
  setsockopt(socket.descriptor, SOL_SOCKET, SO_TIMESTAMP, &on, sizeof on);
}

void report_local_addresses(NativeSocket socket) {
  const int on = 1;
  setsockopt(socket.descriptor, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
  if (socket.is_v6) setsockopt(socket.descriptor, IPPROTO_IPV6, IPV6_RECVPKTINFO, &on, sizeof on);
}

int granted_receive_buffer(NativeSocket socket) {
  int bytes = 0;
  socklen_t size = sizeof bytes;
  getsockopt(socket.descriptor, SOL_SOCKET, SO_RCVBUF, &bytes, &size);
  return bytes;
}

void shut_down_socket(int descriptor) { shutdown(descriptor, SHUT_RDWR); }

std::size_t receive_datagrams(NativeSocket socket, const UdpSocket::Receiver& receiver, std::size_t limit,
                              Instant& earliest) {
  constexpr int batch = 32;
  // These lie apart from the rest, so that a buffer that gets no datagram is not touched.
  std::array<std::array<std::uint8_t, 1500>, batch> buffers;
  std::array<MessageStorage, batch> storages;
  std::array<BatchEntry, batch> messages;

  std::size_t count = 0;
  for (std::size_t round = 0; round * batch < limit; ++round) {
    for (int i = 0; i < batch; ++i) {
      MessageStorage& storage = storages[i];
      storage.part = {buffers[i].data(), buffers[i].size()};
      messages[i].msg_hdr = {.msg_name = &storage.remote,
                             .msg_namelen = sizeof storage.remote,
                             .msg_iov = &storage.part,
                             .msg_iovlen = 1,
                             .msg_control = &storage.control,
                             .msg_controllen = sizeof storage.control};
    }
    const Instant asked = now();
    const int got = receive_batch(socket.descriptor, messages);
    // Any other error is news of an earlier send, such as a closed port, and datagrams may wait behind it.
    if (got < 0 && errno != EAGAIN) continue;
    const Instant taken = now();
    const Duration calendar = std::chrono::system_clock::now().time_since_epoch();
    for (int i = 0; i < got; ++i, ++count) {
      msghdr& message = messages[i].msg_hdr;
      if ((message.msg_flags & MSG_TRUNC) != 0) continue;
      const ControlData data = read_controls(message);
      // The calendar clock may be set while a datagram waits. The bounds keep that error within the wait.
      earliest = std::clamp(taken - (calendar - data.arrival.value_or(calendar)), earliest, taken);
      receiver({address_from(static_cast<const sockaddr*>(message.msg_name)), data.dialled},
               ByteView(buffers[i]).first(messages[i].msg_len), earliest);
    }
    if (got < batch) {
      earliest = std::max(earliest, asked);
      break;
    }
  }
  return count;
}

std::size_t send_datagrams(NativeSocket socket, std::span<const Outgoing> datagrams) {
  constexpr std::size_t batch = 64;
  std::array<MessageStorage, batch> storages;
  std::array<BatchEntry, batch> messages;
  std::size_t accepted = 0;
  while (!datagrams.empty()) {
    std::size_t count = 0;
    for (; count < batch && !datagrams.empty(); datagrams = datagrams.subspan(1)) {
      if (!socket.is_v6 && !datagrams.front().route.remote.is_v4()) continue;
      messages[count].msg_hdr = address_message(socket, datagrams.front(), storages[count]);
      ++count;
    }
    // The call stops at a datagram that is refused, and that one is skipped.
    for (std::size_t at = 0; at < count;) {
      const int sent = send_batch(socket.descriptor, std::span(messages).subspan(at, count - at));
      accepted += std::max(sent, 0);
      at += std::max(sent, 1);
    }
  }
  return accepted;
}

bool wait_until_readable(const UdpSocket::Descriptors& descriptors, Duration timeout) {
  std::array<pollfd, 2> watched{};
  std::ranges::transform(descriptors, watched.begin(), [](int descriptor) { return pollfd{descriptor, POLLIN}; });
  timeout = std::max(timeout, Duration::zero());
  return poll_for(std::span(watched).first(descriptors.size()), timeout);
}

}  // namespace gridfire
