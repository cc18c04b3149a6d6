#pragma once

#include "common/net/invite.hpp"
#include "server/db/data_folder.hpp"
#include "server/host/host.hpp"

namespace gridfire {

/// Throws `Error` within three seconds if no server answers.
ServerStatus ask_status(const Invite& server);

struct AdminAnswer {
  CommandResult result;
  std::string json;  ///< With it, the result has no lines.
};

/// Runs an admin command. The result is the server's answer, or why there is none.
AdminAnswer ask_admin(const Invite& server, const ServerIdentity& identity, const std::vector<std::string>& words,
                      bool as_json);

}  // namespace gridfire
