#include "server/app/setting_sources.hpp"

#include <algorithm>
#include <cctype>

#include "common/core/error.hpp"
#include "common/store/toml_file.hpp"

namespace gridfire {
namespace {

constexpr std::size_t max_settings_file_bytes = std::size_t{64} * 1024;
constexpr std::string_view variable_prefix = "GRIDFIRE_";

struct Assignment {
  const Setting* setting;
  GivenValue value;
  std::string origin;
};
using Assignments = std::vector<Assignment>;

const Setting* setting_named(std::string_view name) {
  const auto found = std::ranges::find(all_settings(), name, &Setting::name);
  return found == all_settings().end() ? nullptr : &*found;
}

std::string nearest_setting(std::string_view name) {
  std::vector<std::string> names;
  for (const Setting& setting : all_settings()) names.push_back(setting.name);
  return nearest_word(name, names);
}

std::string variable_for(std::string name) {
  for (char& letter : name) letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return std::string(variable_prefix) + name;
}

std::string text_of_value(const toml::node& node, Setting::Kind kind) {
  using Kind = Setting::Kind;
  if (node.is_string()) return node.as_string()->get();
  if (kind == Kind::number && node.is_integer()) return std::to_string(node.as_integer()->get());
  if (kind == Kind::number && node.is_floating_point()) return fmt::format("{}", node.as_floating_point()->get());
  if (kind == Kind::toggle && node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
  if (kind == Kind::list && node.is_array()) {
    std::string joined;
    for (const toml::node& item : *node.as_array()) joined += text_of_value(item, Kind::text) + ",";
    return joined;
  }
  throw Error("it needs {}", kind == Kind::number   ? "a number"
                             : kind == Kind::toggle ? "true or false"
                                                    : "text in quotes");
}

Assignments from_file(const std::filesystem::path& path) {
  Assignments found;
  for (const auto& [key, node] : read_toml_file(path, max_settings_file_bytes)) {
    const std::string origin = fmt::format("{}:{}: {}", path.string(), key.source().begin.line, key.str());
    if (node.is_table()) throw Error("{}: the settings file has no sections; remove this heading", origin);
    const Setting* setting = setting_named(key.str());
    if (setting == nullptr) throw Error("{}: no such setting; did you mean '{}'?", origin, nearest_setting(key.str()));
    const std::string text = blaming(origin, [&, &value = node] { return text_of_value(value, setting->kind); });
    found.push_back({setting, {text, path.parent_path()}, origin});
  }
  return found;
}

/// An empty variable counts as unset, as Compose passes on those that its user left out.
Assignments from_environment(const NamedValues& environment, std::vector<std::string>& warnings) {
  Assignments found;
  for (const auto& [variable, value] : environment) {
    if (!variable.starts_with(variable_prefix) || value.empty() || variable == variable_for("config")) continue;
    std::string name = folded(variable.substr(variable_prefix.size()));
    std::ranges::replace(name, '_', '-');
    if (const Setting* setting = setting_named(name)) {
      found.push_back({setting, {value}, variable});
      continue;
    }
    // Other programs share the environment, so only what is plainly a slip of the finger stops the server.
    const std::string nearest = nearest_setting(name);
    const Error error("{}: no such setting; did you mean {}?", variable, variable_for(nearest));
    if (edits_between(name, nearest) * 3 < name.size()) throw Error(error);
    warnings.emplace_back(error.what());
  }
  return found;
}

Assignments from_flags(const NamedValues& flags) {
  Assignments found;
  for (const auto& [name, value] : flags) {
    if (const Setting* setting = setting_named(name)) found.push_back({setting, {value}, "--" + name});
  }
  return found;
}

void apply_all(const Assignments& assignments, ServerSettings& settings) {
  const auto sets_password = [](const Assignment& given) { return given.setting->name.starts_with("password"); };
  if (std::ranges::count_if(assignments, sets_password) > 1) {
    throw Error("{}: give a password or a password file, not both",
                std::ranges::find_if(assignments, sets_password)->origin);
  }
  for (const Assignment& given : assignments) {
    blaming(given.origin, [&] { given.setting->apply(settings, given.value); });
    const bool secret = given.setting->kind == Setting::Kind::secret;
    settings.account[given.setting->name] =
        fmt::format("{} ({})", secret ? "[hidden]" : given.value.text, given.origin);
  }
}

/// Settles what depends on more than one setting.
void reconcile(ServerSettings& settings) {
  HostSettings& host = settings.host;
  if (!settings.account.contains("max-players")) host.match.player_slots = std::max(host.match.player_slots, host.bots);
  host.bots = std::min(host.bots, host.match.player_slots);

  const ModeKind mode = settings.mode.value_or(ModeKind::dm);
  host.rotation.clear();
  if (!settings.map.empty() || settings.rotation.empty()) host.rotation.push_back({settings.map, mode});
  for (const auto& [own_mode, map] : settings.rotation) host.rotation.push_back({map, own_mode.value_or(mode)});

  if (settings.continue_campaign && settings.mode.value_or(ModeKind::campaign) != ModeKind::campaign) {
    throw Error("--continue goes on with a campaign, but the mode is {}; leave one of them out", name_of(mode));
  }
  if (settings.upnp && !settings.bind.is_unspecified() && (settings.bind.is_loopback() || !settings.bind.is_v4())) {
    throw Error("--upnp cannot open a port for {}; leave --bind out, or give this machine's IPv4 address on the LAN",
                settings.bind.ip_string());
  }
}

std::string value_in(const NamedValues& values, const std::string& name) {
  const auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

}  // namespace

ServerSettings read_settings(const NamedValues& flags, const NamedValues& environment) {
  ServerSettings settings;
  const std::string file =
      flags.contains("config") ? flags.at("config") : value_in(environment, variable_for("config"));
  if (!file.empty()) apply_all(from_file(file), settings);
  apply_all(from_environment(environment, settings.warnings), settings);
  apply_all(from_flags(flags), settings);
  reconcile(settings);

  const std::string sidecar = "AGONES_SDK_HTTP_PORT";
  if (const std::string port = value_in(environment, sidecar); !port.empty()) {
    settings.agones_port = static_cast<std::uint16_t>(blaming(sidecar, [&] { return whole_number(port, 1, 65535); }));
  }
  return settings;
}

}  // namespace gridfire
