#pragma once

#include <map>

#include "common/net/invite.hpp"
#include "server/host/access/access_rule.hpp"
#include "server/host/match_result.hpp"
#include "server/room/room_settings.hpp"

namespace gridfire {

struct HostSettings : RoomSettings {
  std::string password;
  std::string admin_token;
  std::array<std::uint8_t, 32> secret_key{};
  std::int64_t first_packet_number = 0;  ///< Any number will do. Tests start near the limits of the wire.
  StoredAccess access;

  std::string motd;
  bool allow_list = false;  ///< Only those who are allowed may join.
  /// Zero is no limit. Without a value there is none either, unless the server is `listed`.
  std::optional<int> max_per_address;
  bool listed = false;     ///< Strangers can find the server in a hub's list.
  bool own_rules = false;  ///< The rules come from the host's file.
};

/// The value of each setting that can change while the server runs, as text and by its name.
using LiveValues = std::map<std::string, std::string, std::less<>>;

/// The settings as their sources give them today.
struct RereadSettings {
  HostSettings settings;
  std::vector<std::string> need_restart;  ///< Names those that have changed, and count only from a start.
};

/// A host's only ways to the world outside. It has no socket, clock or files of its own.
struct HostServices : RoomServices {
  std::function<void(const Route&, ByteView)> send;
  std::function<std::int64_t()> unix_time = [] { return std::int64_t{0}; };
  /// The rule holds at once, and the admin's reply waits for `Stored`.
  std::function<void(const AccessRule&, Stored)> store_rule = [](const auto&, const auto& stored) { stored({}); };
  std::function<void(RuleKind, const Subject&, Stored)> lift_rule = [](auto, const auto&, const auto& stored) {
    stored({});
  };
  std::function<void(const KnownIdentity&)> remember_identity = [](const auto&) {};
  std::function<void(MatchResult)> store_result = [](const auto&) {};
  /// The host calls this after `set` or `reload`.
  std::function<void(const HostSettings&)> reconfigured = [](const auto&) {};
  /// The sources gave these at the start, and the first `reload` compares with them.
  LiveValues first_read;

  // Without one of these three, the command that needs it is refused.

  /// Gives the best way to the server, with its key.
  std::function<Invite()> invite;
  /// The work that `run_aside` is given calls a copy of this. It throws `Error` for a bad value.
  std::function<RereadSettings()> reread_settings;
  /// Asks the program to end once the tick is over.
  std::function<void()> stop;
};

}  // namespace gridfire
