#pragma once

#include "client/app/child_process.hpp"
#include "client/app/stored_files.hpp"
#include "client/ui/menus/match_screen.hpp"
#include "client/ui/menus/menus.hpp"

namespace gridfire {

/// The `gridfire-server` that lies beside the running program.
std::filesystem::path installed_server();

/// The flags of `gridfire-server` that make `launch` happen. `port` is zero for any.
std::vector<std::string> server_arguments(const Launch& launch, std::string_view player, std::uint16_t port);

/// Whether there is a campaign to continue.
bool campaign_is_saved();

/// A `gridfire-server` that lives as long as this does.
class LocalServer {
 public:
  /// Throws `Error`.
  LocalServer(const std::filesystem::path& program, const Launch& launch, std::string_view player);

  /// Reads what it has said. Throws `Error` if it has failed or is gone.
  void update(const Warn& warn);

  /// Once it is ready.
  [[nodiscard]] const std::optional<Invite>& local_invite() const { return local_invite_; }
  [[nodiscard]] const std::string& admin_token() const { return admin_token_; }
  [[nodiscard]] const OwnServer& facts() const { return facts_; }

 private:
  ChildProcess process_;
  std::optional<Invite> local_invite_;
  std::string admin_token_;
  OwnServer facts_;
};

/// Asks `gridfire-server` which maps each mode has.
class MapListing {
 public:
  /// Throws `Error`.
  MapListing();

  /// Returns whether it is done. Without an answer `maps` stay as they are, and each mode plays its usual map.
  bool update(decltype(MenuData::maps)& maps);

 private:
  ChildProcess process_;
};

}  // namespace gridfire
