#pragma once

// Linux moves many datagrams in one call, and sleeps to the nanosecond. Other systems get the same from POSIX's calls.

#include <poll.h>
#include <sys/socket.h>

#include <span>

#include "common/core/time.hpp"

namespace gridfire {

#ifndef GRIDFIRE_PORTABLE

using BatchEntry = mmsghdr;

/// These two return how many went through before the first that failed, or -1 if none did.
inline int receive_batch(int socket, std::span<BatchEntry> batch) {
  return recvmmsg(socket, batch.data(), static_cast<unsigned>(batch.size()), MSG_DONTWAIT, nullptr);
}

inline int send_batch(int socket, std::span<BatchEntry> batch) {
  return sendmmsg(socket, batch.data(), static_cast<unsigned>(batch.size()), MSG_DONTWAIT);
}

inline bool poll_for(std::span<pollfd> watched, Duration timeout) {
  const timespec limit{.tv_sec = timeout / 1s, .tv_nsec = (timeout % 1s).count()};
  return ppoll(watched.data(), watched.size(), &limit, nullptr) > 0;
}

#else

struct BatchEntry {
  msghdr msg_hdr;
  unsigned msg_len;
};

inline int one_at_a_time(auto transfer, int socket, std::span<BatchEntry> batch) {
  int count = 0;
  for (BatchEntry& entry : batch) {
    const ssize_t size = transfer(socket, &entry.msg_hdr, MSG_DONTWAIT);
    if (size < 0) return count > 0 ? count : -1;
    entry.msg_len = static_cast<unsigned>(size);
    ++count;
  }
  return count;
}

inline int receive_batch(int socket, std::span<BatchEntry> batch) { return one_at_a_time(recvmsg, socket, batch); }
inline int send_batch(int socket, std::span<BatchEntry> batch) { return one_at_a_time(sendmsg, socket, batch); }

inline bool poll_for(std::span<pollfd> watched, Duration timeout) {
  const auto limit = std::chrono::ceil<std::chrono::milliseconds>(timeout);
  return poll(watched.data(), static_cast<nfds_t>(watched.size()), static_cast<int>(limit.count())) > 0;
}

#endif

}  // namespace gridfire
