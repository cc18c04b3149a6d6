#pragma once

// How people write a hub, and a server's code there.

#include <optional>
#include <string>

#include "common/net/invite.hpp"

namespace gridfire {

constexpr std::string_view malformed_code = "That is not a code, which has 8 letters and digits. Check it again.";

/// Names a server at one hub.
struct HubCode {
  static constexpr std::size_t letters = 8;

  std::array<std::uint8_t, 5> bytes{};

  /// Takes 38 of `bits`. The code starts with a digit from 2 to 9, which tells it from the name of a machine.
  static HubCode issue(std::uint64_t bits);
  [[nodiscard]] bool is_issued() const;

  /// Takes either case, ignores dashes and spaces, and reads O as 0, and I and L as 1.
  static std::optional<HubCode> parse(std::string_view text);
  /// Gives eight characters of Crockford's base 32.
  [[nodiscard]] std::string to_string() const;

  /// Gives the same with a dash in the middle, for reading aloud.
  [[nodiscard]] std::string spelled() const { return to_string().insert(letters / 2, "-"); }

  friend auto operator<=>(const HubCode&, const HubCode&) = default;
};

/// The most bytes in which a player names a hub, its token included.
constexpr std::size_t max_hub_text = 400;

/// Reads `host`, `host:port`, or any link to a hub, and keeps the host, the UDP port and the page. It passes over what
/// follows a `?`. Throws `Error`.
Invite hub_named(std::string_view text);
/// Gives the shortest text from which `hub_named` reads the hub of `invite`.
std::string name_of_hub(const Invite& invite);

/// Gives `host:port`, and `/CODE` after it for a server at a hub. It is safe to show, and names one server.
std::string place_of(const Invite& invite);
bool same_place(const Invite& a, const Invite& b);

}  // namespace gridfire
