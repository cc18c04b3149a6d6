#include "server/hub/hub_program.hpp"

#include "common/core/version.hpp"
#include "server/hub/hub_folder.hpp"
#include "server/ops/metrics_page.hpp"
#include "server/runtime/invitation.hpp"

namespace gridfire {
namespace {

/// What is relayed waits for at most this many other datagrams, and so do the HTTP threads.
constexpr std::size_t datagrams_a_turn = 64;

HubConfig config_of(const HubSettings& settings) {
  HubConfig config = settings.hub;
  config.secret = HubFolder(settings.data_path()).open();
  return config;
}

}  // namespace

HubProgram::HubProgram(EventLoop& loop, const HubSettings& settings, ServerLog log,
                       std::function<std::int64_t()> dropped_log_lines)
    : log_(std::move(log)),
      dropped_log_lines_(std::move(dropped_log_lines)),
      socket_({.bind = settings.bind}),
      hub_(config_of(settings), std::bind_front(&UdpSocket::queue, &socket_),
           [this](std::string_view event, std::string_view text) { log_.write(Severity::info, event, text); }),
      watch_(loop, socket_, [this] { drain(); }),
      timer_(loop, [this] { update(); }) {
  for (const std::string& warning : settings.warnings) log_.write(Severity::warning, "settings", warning);
  if (settings.metrics_port) {
    metrics_ = serve_metrics({.ip = settings.metrics_bind.ip, .port = *settings.metrics_port},
                             [this] { return metrics_page(); });
    log_.info("start", "Metrics are at http://{}/metrics", metrics_->address().to_string());
  }
  if (settings.web) open_site(settings);
  const Address bound = socket_.local_address();
  try {
    HubFolder(settings.data_path()).save_address(address_from_inside(bound).to_string());
  } catch (const Error& error) {
    log_.warn("start", "{} The hub goes on, but `status` may need to be given the address", error.what());
  }
  log_.info("start", "The secret that keeps the codes is in {}", settings.data_path().string());
  log_.info("start", "Gridfire {} runs a hub at {} (UDP), {}", version(), bound.to_string(),
            settings.hub.token.empty() ? "open to any server (see --token)" : "for servers that have its token");
  update();
}

void HubProgram::open_site(const HubSettings& settings) {
  try {
    site_.emplace(hub_, settings, socket_.local_address(), page_folder());
  } catch (const Error& error) {
    return log_.warn("web", "Running without the page and the list's API: {}; see --web-port", error.what());
  }
  log_.info("web", "The list is served at {} (TCP){}", site_->address().to_string(),
            site_->has_page() ? ", with the page" : "");
  if (!site_->has_page())
    log_.info("web", "Browsers cannot join, because there is no page in {}; ./run web builds it",
              page_folder().string());
}

void HubProgram::drain() {
  hub_.with([this](Hub& hub) {
    socket_.drain(
        [&hub](const Route& route, ByteView datagram, Instant arrival) { hub.receive(route, datagram, arrival); },
        datagrams_a_turn);
  });
  socket_.flush();
}

void HubProgram::update() {
  hub_.with([](Hub& hub) { hub.update(now()); });
  timer_.set(now() + Hub::update_interval);
}

std::string HubProgram::metrics_page() {
  const auto [gauges, counters] = hub_.with([](const Hub& hub) { return std::pair(hub.gauges(), hub.counters()); });
  MetricsPage page("gridfire_hub_");
  page.gauge("info", "The release.", 1, {{"version", std::string(version())}});
  page.gauge("servers", "Servers that are registered.", gauges.servers);
  page.gauge("listed_servers", "Servers in the list.", gauges.listed);
  page.gauge("guests", "Guests who hold a place on the relay.", gauges.guests);
  page.total("registrations", "Registrations that were accepted.", counters.registrations);
  page.total("refused_servers", "Registrations that were refused.", counters.refused_servers);
  page.total("introductions", "Times that a guest was introduced.", counters.introductions);
  page.total("refused_guests", "Times that the relay had no room for a guest.", counters.refused_guests);
  page.total("wrong_codes", "Requests for a code that no server has.", counters.wrong_codes);
  page.total("relayed_packets", "Datagrams relayed, in both directions.", counters.relayed_packets);
  page.total("relayed_bytes", "UDP payload relayed, in both directions.", counters.relayed_bytes);
  page.total("limited_packets", "Datagrams dropped at a rate limit.", counters.limited_packets);
  page.total("junk_packets", "Datagrams that were malformed, forged or from a stranger.", counters.junk_packets);
  page.total("dropped_log_lines", "Log lines dropped because standard error did not take them.", dropped_log_lines_());
  return page.text();
}

}  // namespace gridfire
