#pragma once

#include "common/core/address.hpp"
#include "server/room/room_settings.hpp"

namespace gridfire {

struct Ban {
  Address address;  ///< Its port is ignored.
  std::string name;
  std::string reason;
  std::int64_t until = 0;  ///< Seconds since 1970; zero is for ever.

  friend bool operator==(const Ban&, const Ban&) = default;
};

struct HostSettings : RoomSettings {
  std::string password;
  std::string admin_token;
  std::array<std::uint8_t, 32> secret_key{};
  std::int64_t first_packet_number = 0;  ///< Any number will do. Tests start near the limits of the wire.
  std::vector<Ban> bans;
};

/// A host's only ways to the world outside. It has no socket, clock or files of its own.
struct HostServices : RoomServices {
  std::function<void(const Route&, ByteView)> send;
  std::function<std::int64_t()> unix_time = [] { return std::int64_t{0}; };
  /// Replaces any stored ban on the same address. The ban holds at once, and the admin's reply waits for `Stored`.
  std::function<void(const Ban&, Stored)> store_ban = [](const auto&, const auto& stored) { stored({}); };
  std::function<void(const Address&, Stored)> lift_ban = [](const auto&, const auto& stored) { stored({}); };
};

}  // namespace gridfire
