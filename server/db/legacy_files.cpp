#include "server/db/legacy_files.hpp"

#include <algorithm>
#include <sstream>

#include "common/core/number_in.hpp"
#include "common/net/datagram.hpp"
#include "common/store/stored_file.hpp"

namespace gridfire {
namespace {

namespace fs = std::filesystem;

constexpr StoredFormat legacy_format{.max_bytes = 32 << 20};
constexpr std::string_view legacy_bans_name = "bans.toml";

/// From a name such as campaign.toml, campaign-7500.toml or campaign-7500.2.toml.
std::optional<SaveSlot> slot_in_name(std::string_view name) {
  constexpr std::string_view start = "campaign";
  constexpr std::string_view end = ".toml";
  if (!name.starts_with(start) || !name.ends_with(end)) return std::nullopt;
  const std::string_view middle = name.substr(start.size(), name.size() - start.size() - end.size());
  const std::string_view port_part = middle.substr(0, middle.find('.'));
  const auto port = port_part.starts_with('-') ? number_in<std::uint16_t>(port_part.substr(1))
                    : port_part.empty()        ? std::optional(default_port)
                                               : std::nullopt;
  const auto number = port_part == middle ? 1 : number_in<int>(middle.substr(port_part.size() + 1));
  return port && number ? std::optional(SaveSlot{*port, *number}) : std::nullopt;
}

/// People added keys of their own to a ban. All of them become its reason.
std::string notes_on(const toml::table& ban) {
  std::ostringstream notes;
  for (const auto& [key, value] : ban) {
    if (key == "address" || key == "name" || key == "until") continue;
    if (notes.tellp() > 0) notes << "; ";
    if (key != "reason") notes << key << ": ";
    if (value.is_string()) {
      notes << value.as_string()->get();
    } else {
      notes << toml::node_view(value);
    }
  }
  return notes.str();
}

AccessRule read_legacy_ban(const toml::node& entry) {
  const auto line = entry.source().begin.line;
  const std::optional<Address> address = Address::parse(stored_text(entry, "address"));
  if (!address) throw Error("line {}: this ban's address is not an IP address", line);
  const auto until = entry.at_path("until");
  if (until && !until.is_integer()) throw Error("line {}: 'until' needs seconds since 1970, or 0 for ever", line);
  return {.subject = AddressRange(*address),
          .name = entry.at_path("name").value_or(""),
          .reason = notes_on(*entry.as_table()),
          .until = until.value_or(std::int64_t{0})};
}

void read_legacy_bans(const fs::path& path, LegacyFiles& files) {
  for (const auto& [key, value] : read_stored(path, legacy_format).value_or(toml::table())) {
    if (key != "ban") {
      files.warnings.push_back(
          fmt::format("{}: '{}' is not imported, as only [[ban]] is a ban", path.string(), key.str()));
      continue;
    }
    try {
      if (!value.is_array()) throw Error("line {}: each ban needs the heading [[ban]]", value.source().begin.line);
      for (const toml::node& entry : *value.as_array()) files.bans.push_back(read_legacy_ban(entry));
    } catch (const Error& error) {
      throw Error("{}, {}. Mend the file, or move it away.", path.string(), error.what());
    }
  }
}

SaveRecord read_legacy_save(const fs::path& path, SaveSlot slot) {
  const toml::table table = read_stored(path, legacy_format).value_or(toml::table());
  const auto written = std::chrono::file_clock::to_sys(fs::last_write_time(path));
  return blaming(path.string(), [&] {
    return SaveRecord{
        .slot = slot,
        .time = static_cast<std::int64_t>(written.time_since_epoch() / 1s),
        .save = {.map = stored_text(table, "map"), .progress = parse_campaign(stored_text(table, "progress"))}};
  });
}

void import_save(const SaveRecord& record, Database& database) {
  const std::vector<SaveRecord> known = database.saves();
  const auto same = std::ranges::find_if(known, [&](const SaveRecord& other) {
    return other.slot == record.slot && other.save.first_map.empty() && other.save.map == record.save.map &&
           other.save.progress == record.save.progress;
  });
  if (same != known.end()) return database.reopen_save(same->id);
  database.replace_save(record.slot, {});
  database.write_save(record);
}

}  // namespace

bool is_legacy_file(const std::string& name) { return name == legacy_bans_name || slot_in_name(name); }

LegacyFiles read_legacy_files(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (is_legacy_file(entry.path().filename().string())) found.emplace_back(entry.last_write_time(missing), entry);
  }
  std::ranges::sort(found);

  LegacyFiles files;
  for (const auto& [time, path] : found) {
    const std::optional<SaveSlot> slot = slot_in_name(path.filename().string());
    try {
      if (slot) {
        files.saves.push_back(read_legacy_save(path, *slot));
      } else {
        read_legacy_bans(path, files);
      }
      files.paths.push_back(path);
    } catch (const Error& error) {
      if (!slot) throw;
      files.warnings.push_back(fmt::format("{}. This save is not imported, and is left as it is", error.what()));
    }
  }
  return files;
}

void import_legacy_files(const LegacyFiles& files, Database& database) {
  if (files.paths.empty()) return;
  database.transaction([&] {
    for (const AccessRule& ban : files.bans) database.add_rule(ban);
    for (const SaveRecord& record : files.saves) import_save(record, database);
  });
  for (const fs::path& path : files.paths) move_file(path, unused_name(path.string() + ".imported"));
  sync_folder(files.paths.front().parent_path());
}

}  // namespace gridfire
