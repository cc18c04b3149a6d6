#pragma once

#include "common/net/dialer.hpp"
#include "common/protocol/messages.hpp"
#include "server/host/command_result.hpp"

namespace gridfire {

/// Runs one admin command on a server. It has no socket: feed it datagrams, and update it, until it has a result.
class AdminClient {
 public:
  /// `dial.version` is filled in here. Throws `Error` if the words are too long.
  AdminClient(DialerSettings dial, std::string token, const std::vector<std::string>& words, Entropy entropy,
              SendToServer send, Instant now, bool as_json = false);

  void receive(ByteView datagram, Instant now);
  void update(Instant now);

  /// The server's answer, or why there is none.
  [[nodiscard]] const std::optional<CommandResult>& result() const { return result_; }
  /// The server's answer as one object, if that was asked for and the server gave one.
  [[nodiscard]] const std::string& json() const { return json_; }

 private:
  Dialer dialer_;
  std::string token_;
  AdminRequest request_;
  bool asked_ = false;
  std::vector<std::string> lines_;
  std::string json_;
  std::optional<CommandResult> result_;
};

}  // namespace gridfire
