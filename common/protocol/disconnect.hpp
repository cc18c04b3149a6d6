#pragma once

#include <array>
#include <string>

#include "common/core/bounded.hpp"

namespace gridfire {

/// A new reason goes last, here and in `disconnect_texts`.
enum class DisconnectReason : std::uint8_t {
  left,
  wrong_password,
  full,
  banned,
  kicked,
  shutting_down,
  replaced,
  idle,
  wrong_token,
  misbehaved,
  held_out,
  address_full,
};

/// The ways in which a reason is worded.
struct DisconnectTexts {
  std::string_view label;        ///< Stands in metrics. Dashboards depend on it, so it never changes.
  std::string_view log;          ///< Stands in the server's log.
  std::string_view explanation;  ///< Gives the player the cause and the cure.
};

constexpr auto disconnect_texts = std::to_array<DisconnectTexts>({
    {"left", "left", "The server closed the connection."},
    {"wrong_password", "wrong password",
     "The password is wrong or missing. Ask the host for the invite or the password."},
    {"full", "server full", "The server is full. Try again when someone has left."},
    {"banned", "banned", "You are banned from this server."},
    {"kicked", "kicked", "An admin removed you from the server."},
    {"shutting_down", "shutting down", "The server was shut down."},
    {"replaced", "replaced", "You joined this server again from somewhere else."},
    {"idle", "idle", "You were idle on a full server, and someone else took your place."},
    {"wrong_token", "wrong token", "The admin token is wrong. Use the one in the server's data folder."},
    {"misbehaved", "broke the protocol",
     "The server dropped the connection, as it broke the protocol or fell too far behind."},
    {"held_out", "held out", "The server is not letting you in for now."},
    {"address_full", "too many from one address",
     "The server has as many players from your address as it takes. Its host can raise --max-per-address."},
});
constexpr auto last_disconnect_reason = static_cast<DisconnectReason>(disconnect_texts.size() - 1);

constexpr const DisconnectTexts& texts_of(DisconnectReason why) {
  return disconnect_texts[static_cast<std::size_t>(why)];
}

/// The last message on a connection.
struct Disconnect {
  DisconnectReason why = DisconnectReason::left;
  BoundedString<120> detail;
};

/// Gives the cause and the cure, for a person.
inline std::string explain(const Disconnect& disconnect) {
  const std::string words(texts_of(disconnect.why).explanation);
  return disconnect.detail.empty() ? words : (words + " ").append(disconnect.detail.str());
}

}  // namespace gridfire
