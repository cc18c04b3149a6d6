#include "server/app/folder_commands.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/db/backup.hpp"
#include "server/db/campaign_saves.hpp"
#include "server/db/data_folder.hpp"
#include "server/ops/report.hpp"
#include "server/settings/settings.hpp"

namespace gridfire {
namespace {

void print_clean(std::string_view text) { print_line(clean_text(text, 2000)); }

std::string_view state_of(const SaveRecord& record) { return save_state_names[static_cast<std::size_t>(record.state)]; }

std::filesystem::path backup_path(std::string_view file) {
  if (file == "-") throw Error("a backup holds the server's key, so it goes only to a file; give a name");
  return expand_home(file);
}

}  // namespace

void list_saves(const std::filesystem::path& folder, bool as_json) {
  DataFolder(folder).expect_a_server();
  const std::vector<SaveRecord> records = DataFolder(folder).saves();
  if (as_json) {
    auto saves = nlohmann::ordered_json::array();
    for (const SaveRecord& record : records) {
      saves.push_back({{"id", record.id},
                       {"port", record.slot.port},
                       {"slot", record.slot.number},
                       {"state", state_of(record)},
                       {"time", record.time},
                       {"first_map", record.save.first_map},
                       {"map", record.save.map},
                       {"maps_visited", record.save.progress.visited.size()}});
    }
    // File names need not be UTF-8.
    return print_line(
        nlohmann::ordered_json{{"saves", saves}}.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  if (records.empty()) print_line("No campaign is saved.");
  for (const SaveRecord& record : records) {
    print_clean(fmt::format("{}: {}, on {}, port {}{}, {:%Y-%m-%d %H:%M} UTC",
                            record.id == 0 ? "to be imported" : std::to_string(record.id), state_of(record),
                            record.save.map, record.slot.port,
                            record.slot.number == 1 ? "" : fmt::format(" (server {})", record.slot.number),
                            fmt::gmtime(std::time_t{record.time})));
  }
}

void use_save(const std::filesystem::path& folder, std::string_view id) {
  const std::int64_t number = blaming("--use", [&] { return whole_number(id, 1, INT64_MAX); });
  DataFolder(folder).expect_a_server();
  DataFolder::Opened opened = DataFolder(folder).open([](Severity, std::string_view text) { print_clean(text); });
  for (const SaveRecord& record : opened.database.saves()) {
    if (record.id != number || CampaignSaves::try_claim(opened.locks, record.slot)) continue;
    throw Error("the server on port {} would write over save {}; stop it, and try again", record.slot.port, number);
  }
  opened.database.transaction([&] { opened.database.reopen_save(number); });
  print_line(fmt::format("The next campaign on that port goes on from save {}.", number));
}

void back_up_folder(const std::filesystem::path& folder, std::string_view file) {
  const BackupReport report = write_backup(folder, backup_path(file));
  print_clean(fmt::format("Wrote {} files to {}. It holds the server's key: keep it private.", report.files, file));
  if (report.left_out.empty()) return;
  print_clean(fmt::format("Left out, as no server keeps its state there: {}", fmt::join(report.left_out, ", ")));
}

void restore_folder(const std::filesystem::path& folder, std::string_view file) {
  const auto kept = restore_backup(backup_path(file), folder);
  print_clean(fmt::format("Restored {} to {}.", file, folder.string()));
  if (kept) print_clean(fmt::format("What it replaced is in {}.", kept->string()));
}

}  // namespace gridfire
