#pragma once

#include <memory>
#include <string>

#include "common/map/map.hpp"
#include "common/net/handshake/keys.hpp"
#include "common/protocol/messages.hpp"

namespace gridfire {

/// Keeps the last password key and the last map that any session of a program made, for the others to use.
struct SharedWork {
  std::string password;
  PublicKey server_key{};
  Key password_key{};

  Digest map_hash{};
  std::shared_ptr<const Map> map;
};

}  // namespace gridfire
