#include "server/settings/setting_sources.hpp"

#include <algorithm>
#include <cctype>

#include "common/core/error.hpp"
#include "common/io/files.hpp"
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

bool is_service_url(std::string_view value) { return value.starts_with("udp://") || value.starts_with("tcp://"); }

/// Kubernetes gives every pod variables such as GRIDFIRE_SERVICE_HOST and GRIDFIRE_PORT_7440_UDP for a Service whose
/// name starts with gridfire.
bool is_service_link(std::string_view variable, std::string_view value) {
  const auto has = [&](std::string_view part) { return variable.find(part) != variable.npos; };
  return is_service_url(value) || has("_SERVICE_HOST") || has("_SERVICE_PORT") || has("_UDP_") || has("_TCP_");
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
    if (is_service_link(variable, value)) continue;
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

/// The password has two settings, and either overrides the other.
bool sets_password(const Assignment& given) { return given.setting->name.starts_with("password"); }

void refuse_two_passwords(const Assignments& source) {
  if (std::ranges::count_if(source, sets_password) < 2) return;
  throw Error("{}: give a password or a password file, not both", std::ranges::find_if(source, sets_password)->origin);
}

void apply(const Assignment& given, ServerSettings& settings) {
  const std::string& name = given.setting->name;
  const bool secret = given.setting->kind == Setting::Kind::secret;
  if (!secret && given.origin.starts_with(variable_prefix) && is_service_url(given.value.text)) {
    throw Error(
        "{} is {}, as Kubernetes sets it for a Service of that name. Give --{}, rename the Service, or set "
        "enableServiceLinks: false in the pod",
        given.origin, given.value.text, name);
  }
  blaming(given.origin, [&] { given.setting->apply(settings, given.value); });
  settings.account[name] = fmt::format("{} ({})", secret ? "[hidden]" : given.value.text, given.origin);
}

/// Applies them in order. A bad value that a later one overrides does no harm, and gets only a warning.
void apply_all(const Assignments& all, ServerSettings& settings) {
  for (auto given = all.begin(); given != all.end(); ++given) {
    const auto winner = std::find_if(given + 1, all.end(), [&](const Assignment& later) {
      return later.setting == given->setting || (sets_password(later) && sets_password(*given));
    });
    try {
      apply(*given, settings);
    } catch (const Error& error) {
      if (winner == all.end()) throw;
      if (is_service_url(given->value.text)) continue;
      settings.warnings.push_back(fmt::format("{}; {} overrides it", error.what(), winner->origin));
    }
  }
}

/// Settles what depends on more than one setting.
void reconcile(ServerSettings& settings) {
  HostSettings& host = settings.host;
  if (!settings.account.contains("max-players")) host.match.player_slots = std::max(host.match.player_slots, host.bots);
  host.bots = std::min(host.bots, host.match.player_slots);

  const bool campaign = settings.continue_campaign || (settings.new_campaign && settings.rotation.empty());
  const ModeKind mode = settings.mode.value_or(campaign ? ModeKind::campaign : ModeKind::dm);
  host.rotation.clear();
  if (!settings.map.empty() || settings.rotation.empty()) host.rotation.push_back({settings.map, mode});
  for (const auto& [own_mode, map] : settings.rotation) host.rotation.push_back({map, own_mode.value_or(mode)});

  if (settings.continue_campaign && settings.mode.value_or(ModeKind::campaign) != ModeKind::campaign) {
    throw Error("--continue goes on with a campaign, but the mode is {}; leave one of them out", name_of(mode));
  }
  if (settings.continue_campaign && settings.new_campaign) {
    throw Error("--continue goes on from the save, and --new-campaign begins anew; leave one of them out");
  }
  if (settings.continue_campaign) host.rotation.front().mode = ModeKind::campaign;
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

ServerSettings read_settings(const NamedValues& flags, const NamedValues& environment, const SettingFilter& wanted) {
  ServerSettings settings;
  const std::string file =
      flags.contains("config") ? flags.at("config") : value_in(environment, variable_for("config"));
  Assignments all;
  for (const Assignments& source : {file.empty() ? Assignments() : from_file(expand_home(file)),
                                    from_environment(environment, settings.warnings), from_flags(flags)}) {
    refuse_two_passwords(source);
    std::ranges::copy_if(source, std::back_inserter(all), [&](const auto& given) { return wanted(*given.setting); });
  }
  apply_all(all, settings);
  reconcile(settings);

  const std::string sidecar = "AGONES_SDK_HTTP_PORT";
  if (const std::string port = value_in(environment, sidecar); !port.empty()) {
    settings.agones_port = static_cast<std::uint16_t>(blaming(sidecar, [&] { return whole_number(port, 1, 65535); }));
  }
  return settings;
}

}  // namespace gridfire
