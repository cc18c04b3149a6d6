#include "server/settings/setting.hpp"

#include <algorithm>
#include <cctype>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/io/files.hpp"
#include "common/store/toml_file.hpp"

namespace gridfire {
namespace {

constexpr std::size_t max_settings_file_bytes = std::size_t{64} * 1024;
constexpr std::string_view variable_prefix = "GRIDFIRE_";

struct Assignment {
  const BoundSetting* setting;
  GivenValue value;
  std::string origin;
};
using Assignments = std::vector<Assignment>;
using Table = std::span<const BoundSetting>;

const BoundSetting* setting_named(Table table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &BoundSetting::name);
  return found == table.end() ? nullptr : &*found;
}

std::string nearest_setting(Table table, std::string_view name) {
  std::vector<std::string> names;
  for (const BoundSetting& setting : table) names.push_back(setting.name);
  return nearest_word(name, names);
}

std::string variable_for(std::string name) {
  for (char& letter : name) letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return std::string(variable_prefix) + name;
}

std::string text_of_value(const toml::node& node, SettingKind kind) {
  using Kind = SettingKind;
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

Assignments from_file(Table table, const std::filesystem::path& path) {
  Assignments found;
  for (const auto& [key, node] : read_toml_file(path, max_settings_file_bytes)) {
    const std::string origin = fmt::format("{}:{}: {}", path.string(), key.source().begin.line, key.str());
    if (node.is_table()) throw Error("{}: the settings file has no sections; remove this heading", origin);
    const BoundSetting* setting = setting_named(table, key.str());
    if (setting == nullptr)
      throw Error("{}: no such setting; did you mean '{}'?", origin, nearest_setting(table, key.str()));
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
Assignments from_environment(Table table, const NamedValues& environment, std::vector<std::string>& warnings) {
  Assignments found;
  for (const auto& [variable, value] : environment) {
    if (!variable.starts_with(variable_prefix) || value.empty() || variable == variable_for("config")) continue;
    std::string name = folded(variable.substr(variable_prefix.size()));
    std::ranges::replace(name, '_', '-');
    if (const BoundSetting* setting = setting_named(table, name)) {
      found.push_back({setting, {value}, variable});
      continue;
    }
    if (is_service_link(variable, value)) continue;
    // Other programs share the environment, so only what is plainly a slip of the finger stops the server.
    const std::string nearest = nearest_setting(table, name);
    const Error error("{}: no such setting; did you mean {}?", variable, variable_for(nearest));
    if (edits_between(name, nearest) * 3 < name.size()) throw Error(error);
    warnings.emplace_back(error.what());
  }
  return found;
}

Assignments from_flags(Table table, const NamedValues& flags) {
  Assignments found;
  for (const auto& [name, value] : flags) {
    if (const BoundSetting* setting = setting_named(table, name)) found.push_back({setting, {value}, "--" + name});
  }
  return found;
}

/// A secret and the file that holds it have the same subject.
std::string_view subject_of(const Assignment& given) {
  constexpr std::string_view suffix = "-file";
  const std::string_view name = given.setting->name;
  return name.ends_with(suffix) ? name.substr(0, name.size() - suffix.size()) : name;
}

void refuse_two_secrets(const Assignments& source) {
  for (const Assignment& given : source) {
    const std::string_view subject = subject_of(given);
    const auto is_its_file = [&](const Assignment& other) {
      return other.setting != given.setting && subject_of(other) == subject;
    };
    if (std::ranges::any_of(source, is_its_file))
      throw Error("{0}: give a {1} or a {1} file, not both", given.origin, subject);
  }
}

void apply(const Assignment& given, NamedValues& account) {
  const std::string& name = given.setting->name;
  const bool secret = given.setting->kind == SettingKind::secret;
  if (!secret && given.origin.starts_with(variable_prefix) && is_service_url(given.value.text)) {
    throw Error(
        "{} is {}, as Kubernetes sets it for a Service of that name. Give --{}, rename the Service, or set "
        "enableServiceLinks: false in the pod",
        given.origin, given.value.text, name);
  }
  blaming(given.origin, [&] { given.setting->apply(given.value); });
  account[name] = fmt::format("{} ({})", secret ? "[hidden]" : given.value.text, given.origin);
}

/// Applies them in order. A bad value that a later one overrides does no harm, and gets only a warning.
void apply_all(const Assignments& all, NamedValues& account, std::vector<std::string>& warnings) {
  for (auto given = all.begin(); given != all.end(); ++given) {
    const auto winner = std::find_if(given + 1, all.end(),
                                     [&](const Assignment& later) { return subject_of(later) == subject_of(*given); });
    try {
      apply(*given, account);
    } catch (const Error& error) {
      if (winner == all.end()) throw;
      if (is_service_url(given->value.text)) continue;
      warnings.push_back(fmt::format("{}; {} overrides it", error.what(), winner->origin));
    }
  }
}

}  // namespace

void apply_sources(Table table, const NamedValues& flags, const NamedValues& environment, NamedValues& account,
                   std::vector<std::string>& warnings) {
  const std::string file =
      flags.contains("config") ? flags.at("config") : value_in(environment, variable_for("config"));
  Assignments all;
  for (const Assignments& source : {file.empty() ? Assignments() : from_file(table, expand_home(file)),
                                    from_environment(table, environment, warnings), from_flags(table, flags)}) {
    refuse_two_secrets(source);
    std::ranges::copy_if(source, std::back_inserter(all),
                         [](const Assignment& given) { return given.setting->apply != nullptr; });
  }
  apply_all(all, account, warnings);
}

std::string value_in(const NamedValues& values, const std::string& name) {
  const auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

}  // namespace gridfire
