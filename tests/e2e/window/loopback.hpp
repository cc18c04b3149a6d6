#pragma once

#include <gmock/gmock.h>

#include "client/game/server_connection.hpp"
#include "client/local/file_storage.hpp"
#include "tests/support/process.hpp"

namespace gridfire {

/// A real server on loopback, with an open map on which everyone sees everyone and nobody gets hurt.
class LoopbackServer {
 public:
  explicit LoopbackServer(const std::vector<std::string>& flags = {});

  [[nodiscard]] const Invite& invite() const { return invite_; }
  /// Leaves out the key and the password.
  [[nodiscard]] Invite address() const { return {.host = invite_.host, .port = invite_.port}; }
  TestProcess& process() { return *process_; }

 private:
  ScratchFolder folder_;
  std::optional<TestProcess> process_;
  Invite invite_;
};

/// A player without a window, who keeps its files as the game does. It takes this process's XDG folders for itself.
class HeadlessClient {
 public:
  HeadlessClient();

  void connect(std::variant<Launch, Invite> where) { connect({.where = std::move(where), .name = "Guest"}); }
  void connect(ConnectionPlan plan);
  /// Gives what the menu would offer.
  LocalContent leave_for_menu();
  /// Plays on, if it is connected, until `condition` holds or the connection ends.
  bool until(const std::function<bool()>& condition);
  /// Waits until it is in the match, or the connection fails.
  bool gets_in();
  /// Waits for a line of chat with `words` in it. The server has no name.
  bool hears(std::string_view speaker, std::string_view words);

  ServerConnection& current() { return *connection_; }
  ConnectionError& error() { return connection_->error().value(); }
  const HudState& hud_state() { return connection_->session()->hud_state(); }
  /// Gives the other players that it sees.
  [[nodiscard]] std::vector<SeenBody> others() const;

  ScratchFolder home;
  FileStorage storage;
  Input input;
  Frame frame;
  std::vector<Cue> shots;

 private:
  GameServices services_;
  std::optional<ServerConnection> connection_;
};

}  // namespace gridfire
