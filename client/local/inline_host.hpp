#pragma once

#include "client/game/server_link.hpp"
#include "common/core/tick_schedule.hpp"
#include "common/net/faulty_link.hpp"
#include "server/content/titled_maps.hpp"
#include "server/host/host.hpp"

namespace gridfire {

/// Gives a host its randomness, and the maps of `maps`, which must outlive it. It stores nothing.
HostServices host_services_with(TitledMaps& maps);

/// Runs a host for one client, on that client's thread. It ticks only when the client asks what has come.
class InlineHost {
 public:
  /// It supplies `services.send`. Throws `Error` if the first map does not load.
  InlineHost(const HostSettings& settings, HostServices services, Instant start);
  InlineHost(const InlineHost&) = delete;
  InlineHost& operator=(const InlineHost&) = delete;

  void send(ByteView datagram, Instant now);
  /// Runs every tick that is due by `now`, and hands over what the host sent.
  void receive(Instant now, const ServerLink::Receiver& receiver);

  Host& host() { return host_; }

 private:
  HostServices linked(HostServices services);
  void run_until(Instant now);

  Instant now_;
  TickSchedule schedule_{now_};
  FaultyLink sent_;  ///< It has no faults, and is only a queue.
  Host host_;
};

}  // namespace gridfire
