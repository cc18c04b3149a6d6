#pragma once

#include "common/io/event_loop.hpp"
#include "server/runtime/invitation.hpp"
#include "server/runtime/tick_loop.hpp"
#include "server/settings/settings.hpp"

namespace gridfire {

/// What a server is to the program that runs it. Every callback is optional, is called on the loop, and must not call
/// into the server, but for its const functions.
struct ServerOptions {
  /// The game's own server has one saved campaign, whichever port it finds free.
  bool for_game = false;
  /// Without this, the server opens no socket.
  bool listens = true;
  /// Takes the datagrams for the players in the same process, whose own go to `Server::receive`.
  std::function<void(std::uint32_t channel, ByteView)> link;

  std::function<void(const TickReport&)> ticked;
  /// A sign of life, four times a second, asleep or not. Without it an empty server never wakes.
  Job pulse;
  /// The best invite has changed, because of the router or the hub. It has the password.
  std::function<void(const Invitation&)> invited;
  /// Something that the person who hosts should read, such as why the internet cannot reach the server.
  std::function<void(const std::string&)> notice;
  /// An admin has given the command stop.
  Job stop;
  /// The destructor could not store the last changes, as this text says. Without it, the log gets a warning.
  std::function<void(const std::string&)> lost_changes;
  /// Reads the settings again, for the command reload. Unlike the others it is called on another thread, so it must
  /// own all that it uses. It throws `Error`.
  std::function<ServerSettings()> reread;
};

/// The ways into a server. Both invites have the key and the password.
struct ServerAccess {
  Invite best;
  Invite local;  ///< From the same machine.
  std::string admin_token;
  bool has_page = false;
  InviteReach reach = InviteReach::this_machine;  ///< Of `best`.

  /// Returns what to pass on to friends: the link, unless a browser would find no page there.
  [[nodiscard]] std::string shared(const Invite& invite) const {
    return has_page || !invite.code.empty() ? invite.link() : invite.to_string();
  }
};

/// A `Host` with its socket, its clock, its files and its router, running on an event loop. It leaves signals and the
/// standard streams to the program. Use it on the loop's thread only; other threads reach it through a `Mailbox`.
class Server {
 public:
  /// Opens the port and the data folder, and loads the first map. Throws `Error`.
  Server(EventLoop& loop, ServerSettings settings, ServerLog log, ServerOptions options = {});
  /// Finishes the files, and closes the router's port.
  ~Server();

  /// Logs the invites and begins to play. Call it once, before the functions below.
  ServerAccess start();

  /// Takes a datagram from a player on `ServerOptions::link`, whom `channel` tells from the others there.
  void receive(std::uint32_t channel, ByteView datagram, Instant arrival);
  void set_paused(bool paused);
  /// Runs an admin command, as `Host::command` does.
  void command(std::string_view line, CommandReply reply, std::string_view issuer = "console");
  /// Tells the players that the server is stopping. Only the destructor may follow.
  void stop();

  [[nodiscard]] const Host& host() const;
  [[nodiscard]] const PublicKey& key() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace gridfire
