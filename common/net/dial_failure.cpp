#include "common/net/dial_failure.hpp"

#include <fmt/core.h>

namespace gridfire {

std::string explain_failure(const Dialer& dialer, int version) {
  switch (dialer.state()) {
    case DialState::no_answer:
      return "No server answered. Check the address, that the server is running, and that its UDP port is open.";
    case DialState::wrong_version:
      return fmt::format("The server speaks version {} of the protocol, and this program version {}. Update {}.",
                         dialer.server_version(), version,
                         dialer.server_version() > version ? "this program" : "the server");
    case DialState::key_differs:
      return "The server's key is not the one expected. Its host may have set it up afresh, or someone may be posing "
             "as it. Ask the host for a new invite.";
    case DialState::busy:
      return "The server takes no more connections, in all or from your address. Try again in a moment.";
    case DialState::timed_out:
      return "The server stopped answering. It may have gone down, or your network may have.";
    default:
      return "The connection is closed.";
  }
}

}  // namespace gridfire
