#include "common/protocol/messages.hpp"

namespace gridfire {
namespace {

std::string_view words_for(Parting why) {
  switch (why) {
    case Parting::left:
      return "The server closed the connection.";
    case Parting::wrong_password:
      return "The password is wrong or missing. Ask the host for the invite or the password.";
    case Parting::full:
      return "The server is full. Try again when someone has left.";
    case Parting::banned:
      return "You are banned from this server.";
    case Parting::kicked:
      return "An admin removed you from the server.";
    case Parting::shutting_down:
      return "The server was shut down.";
    case Parting::replaced:
      return "You joined this server again from somewhere else.";
    case Parting::idle:
      return "You were idle on a full server, and someone else took your place.";
    case Parting::wrong_token:
      return "The admin token is wrong. Use the one in the server's data folder.";
    case Parting::misbehaved:
      break;
  }
  return "The server dropped the connection, as it broke the protocol or fell too far behind.";
}

}  // namespace

std::string explain(const Farewell& farewell) {
  const std::string words(words_for(farewell.why));
  return farewell.detail.empty() ? words : (words + " ").append(farewell.detail.str());
}

}  // namespace gridfire
