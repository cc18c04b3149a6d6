#pragma once

#include "common/io/event_loop.hpp"
#include "common/io/udp_socket.hpp"
#include "server/hub/hub_site.hpp"

namespace gridfire {

/// A `Hub` with its socket, its clock, its folder, its site and its metrics, running on an event loop.
class HubProgram {
 public:
  /// Opens the ports and the folder, and logs where it is. Throws `Error`.
  HubProgram(EventLoop& loop, const HubSettings& settings, ServerLog log,
             std::function<std::int64_t()> dropped_log_lines);

 private:
  void drain();
  void update();
  void open_site(const HubSettings& settings);
  std::string metrics_page();

  ServerLog log_;
  std::function<std::int64_t()> dropped_log_lines_;
  UdpSocket socket_;
  SharedHub hub_;
  std::optional<HubSite> site_;
  std::unique_ptr<HttpServer> metrics_;
  SocketWatch watch_;
  Timer timer_;
};

}  // namespace gridfire
