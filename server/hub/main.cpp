#include <CLI/CLI.hpp>

#include "common/core/error.hpp"
#include "common/core/version.hpp"
#include "common/hub/hub_list_reader.hpp"
#include "common/io/process.hpp"
#include "server/hub/hub_folder.hpp"
#include "server/hub/hub_program.hpp"
#include "server/ops/queued_log.hpp"
#include "server/ops/report.hpp"
#include "server/settings/setting_flags.hpp"

namespace gridfire {
namespace {

constexpr Duration status_patience = 2s;

bool any_hub_setting(const HubSetting& /*setting*/) { return true; }
bool names_folder(const HubSetting& setting) { return setting.name == "data-dir"; }

void serve(const HubSettings& settings) {
  prepare_to_serve();
  EventLoop loop;
  const StopSignals signals(loop, [&] { loop.stop(); });
  const QueuedLog lines(settings.log_format);
  const HubProgram program(loop, settings, lines.log(), [&] { return lines.dropped(); });
  loop.run();
  lines.log().info("stop", "The hub has stopped");
}

void check_settings(const HubSettings& settings) {
  for (const std::string& warning : settings.warnings)
    ServerLog(settings.log_format).write(Severity::warning, "settings", warning);
  HubFolder(settings.data_path()).check();
  for (const auto& [name, value] : settings.account) print_line(fmt::format("{} = {}", name, value));
  print_line("The settings are good.");
}

JsonFields status_of(const Invite& hub) {
  UdpSocket socket;
  HubListReader reader(resolve(hub.host, hub.port), system_entropy,
                       [&](const Address& to, ByteView datagram) { socket.send({to}, datagram); });
  for (const Instant deadline = now() + status_patience; !reader.answers(); socket.wait(20ms)) {
    if (now() > deadline)
      throw Error("no hub answers at {}; check the address, that it runs, and that UDP port {} is open", hub.address(),
                  hub.port);
    reader.update(now());
    socket.drain([&](const Route& route, ByteView datagram) { reader.receive(route.remote, datagram, now()); });
  }
  return {{"address", hub.address()}, {"listed", std::int64_t{reader.total()}}};
}

void run_hub_program(std::span<const char* const> words) {
  CLI::App app("Lets friends join Gridfire servers that stand behind any router. It uses UDP and TCP port 7450.",
               "gridfire-hub");
  app.allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", fmt::format("gridfire-hub {}", version()));
  NamedValues flags;
  bool check = false;
  app.add_flag("--check-config", check, "Try the settings, and exit");
  add_settings(app, all_hub_settings(), flags, any_hub_setting);
  app.footer("A flag beats the environment (--max-servers is GRIDFIRE_MAX_SERVERS), which beats the --config file.");

  CLI::App& status = *app.add_subcommand("status", "Ask a hub whether it runs, and how many servers it lists");
  std::string address;
  bool json = false;
  status.add_option("ADDRESS", address, "The hub's address (default: the data folder's hub)");
  status.add_flag("--json", json, "Print one JSON object");
  add_settings(status, all_hub_settings(), flags, names_folder);
  if (!parse_flags(app, words, flags)) return;

  const HubSettings settings = gather_settings(all_hub_settings(), flags, environment_variables(),
                                               status.parsed() ? names_folder : any_hub_setting);
  if (!status.parsed()) return check ? check_settings(settings) : serve(settings);
  const JsonFields report = status_of(hub_named(address.empty() ? HubFolder(settings.data_path()).address() : address));
  print_line(json ? json_line(report) : plain_lines(report));
}

}  // namespace
}  // namespace gridfire

int main(int count, char** words) {
  try {
    gridfire::run_hub_program(std::span(words, count));
    return 0;
  } catch (const std::exception& error) {
    gridfire::report_failure(gridfire::failure_text(error), false, "gridfire-hub");
    return 1;
  }
}
