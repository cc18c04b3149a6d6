#pragma once

#include "client/game/game_services.hpp"
#include "client/ui/menus/dialogs.hpp"
#include "common/net/faulty_link.hpp"

namespace gridfire {

struct ConnectionPlan {
  std::variant<Launch, Invite> where;
  std::string name;
  bool spectator = false;
  LinkFaults faults;  ///< These are added in each direction.
  /// This is the server that another player at the window has launched. It is joined in place of `where`.
  LocalServer* launched = nullptr;
};

/// Connects to one server, from starting or finding it until the connection ends. It gives a `Session` its link and
/// what is stored for it.
class ServerConnection {
 public:
  /// `services` and `storage` must outlive the connection.
  ServerConnection(ConnectionPlan plan, const GameServices& services, const Storage& storage, Warn warn);
  ServerConnection(const ServerConnection&) = delete;
  ServerConnection& operator=(const ServerConnection&) = delete;
  /// Disconnects, and stops the server if it is the game's own.
  ~ServerConnection();

  void update(const Input& input, Instant now);
  /// See `Session`, which must exist.
  void update_between_frames(const Input& input, Instant now);

  /// Returns null until the server is found.
  Session* session() { return session_ ? &*session_ : nullptr; }
  /// Returns null unless this player has launched the server.
  [[nodiscard]] const OwnServer* own_server() const { return server_ && !plan_.launched ? &server_->facts() : nullptr; }
  [[nodiscard]] WaitStatus waiting() const;
  /// Returns the error once the connection has ended.
  std::optional<ConnectionError>& error() { return error_; }
  /// Returns the plan that applies the error's remedy.
  [[nodiscard]] ConnectionPlan remedied() const;
  /// Returns the plan by which another player at the window joins this one. It lasts as long as this connection.
  [[nodiscard]] ConnectionPlan plan_for_guest(std::string name) const;

 private:
  void open_link();
  void apply_what_is_known();
  void start_session(Instant now);
  void exchange(const Input& input, Instant now);
  void send_due(Instant now);
  void remember();
  [[nodiscard]] ConnectionError error_of(const Ending& ending) const;

  ConnectionPlan plan_;
  const GameServices& services_;
  const Storage& storage_;
  Warn warn_;
  std::unique_ptr<ServerLink> link_;
  LocalServer* server_ = plan_.launched;  ///< This is set if the server is the game's own.
  /// It holds the key that is expected and the password that is tried.
  Invite invite_;
  bool key_was_pinned_ = false;
  std::unique_ptr<TokenStore> tokens_;
  FaultyLink outward_;
  FaultyLink inward_;
  Instant now_;
  std::optional<Session> session_;
  bool joined_ = false;
  std::optional<ConnectionError> error_;
};

}  // namespace gridfire
