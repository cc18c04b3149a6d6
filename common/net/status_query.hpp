#pragma once

#include <optional>

#include "common/net/datagram.hpp"

namespace gridfire {

/// The most that a server can say about itself to a stranger.
constexpr std::size_t max_status_size = 480;

/// A datagram that any `Listener` answers, whatever its version. The answer repeats `nonce`.
Bytes status_query(std::uint64_t nonce);

struct StatusAnswer {
  std::uint16_t version = 0;  ///< The server's protocol version.
  std::uint64_t nonce = 0;
  ByteView status;  ///< Part of the datagram. Not authenticated.
};

std::optional<StatusAnswer> read_status_answer(ByteView datagram);

}  // namespace gridfire
