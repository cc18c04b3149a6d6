#pragma once

#include "server/ops/log.hpp"
#include "server/ops/upnp.hpp"
#include "server/runtime/data_folder.hpp"
#include "server/runtime/settings.hpp"

namespace gridfire {

/// Says how players can reach the server: in the log, and to the game that started it, if one did.
struct InvitePrinter {
  const ServerSettings& settings;
  const ServerIdentity& identity;
  const ServerLog& log;
  Address bound;
  bool managed = false;

  /// Once the server listens.
  void invite() const;
  void tell_of_router(const RouterPort::Outcome& outcome) const;
};

}  // namespace gridfire
