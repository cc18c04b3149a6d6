#pragma once

// The messages that say who a player is, and that run commands.

#include <array>
#include <span>
#include <string>
#include <vector>

#include "common/core/bounded.hpp"
#include "common/core/bytes.hpp"

namespace gridfire {

/// Each may do all that those before it may.
enum class Role : std::uint8_t { player, moderator, admin };
constexpr std::array<std::string_view, 3> role_names{"player", "moderator", "admin"};

/// A player's key for this server, and its signature over the handshake.
struct IdentityProof {
  std::array<std::uint8_t, 32> key{};
  std::array<std::uint8_t, 64> signature{};
  /// The key lives in a hub's page that came over plain HTTP, so the server keeps no role for it.
  bool exposed = false;
};

/// Each word is followed by a zero byte. Nothing in them is cleaned or changed.
using PackedWords = BoundedVector<std::uint8_t, 1024>;

/// Throws `Error` if the words are too long.
PackedWords pack_words(std::span<const std::string> words);
std::vector<std::string> unpack_words(ByteView packed);

/// Runs a command from a menu, with the player's own role.
struct RunCommand {
  PackedWords words;
};

/// One part of the answer to an `AdminRequest` or a `RunCommand`: a line, or a piece of the JSON that was asked for.
struct AdminReply {
  BoundedString<1000> text;
  bool last = false;
  bool ok = false;
  BoundedVector<std::uint8_t, 8000> json;
};

/// Tells a player its role, when it joins and whenever that changes.
struct RoleNotice {
  Role role = Role::player;
};

}  // namespace gridfire
