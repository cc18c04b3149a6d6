#include "common/protocol/messages.hpp"

namespace gridfire {
namespace {

std::string_view words_for(DisconnectReason why) {
  switch (why) {
    case DisconnectReason::left:
      return "The server closed the connection.";
    case DisconnectReason::wrong_password:
      return "The password is wrong or missing. Ask the host for the invite or the password.";
    case DisconnectReason::full:
      return "The server is full. Try again when someone has left.";
    case DisconnectReason::banned:
      return "You are banned from this server.";
    case DisconnectReason::kicked:
      return "An admin removed you from the server.";
    case DisconnectReason::shutting_down:
      return "The server was shut down.";
    case DisconnectReason::replaced:
      return "You joined this server again from somewhere else.";
    case DisconnectReason::idle:
      return "You were idle on a full server, and someone else took your place.";
    case DisconnectReason::wrong_token:
      return "The admin token is wrong. Use the one in the server's data folder.";
    case DisconnectReason::misbehaved:
      break;
  }
  return "The server dropped the connection, as it broke the protocol or fell too far behind.";
}

}  // namespace

std::string explain(const Disconnect& disconnect) {
  const std::string words(words_for(disconnect.why));
  return disconnect.detail.empty() ? words : (words + " ").append(disconnect.detail.str());
}

}  // namespace gridfire
