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

/// File names need not be UTF-8.
void print_json(const nlohmann::ordered_json& object) {
  print_line(object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

nlohmann::ordered_json json_for(const MatchResult& result) {
  auto players = nlohmann::ordered_json::array();
  for (const ResultRow& row : result.players) {
    players.push_back({{"name", row.name},
                       {"score", row.score},
                       {"kills", row.kills},
                       {"deaths", row.deaths},
                       {"team", row.team},
                       {"bot", row.bot()},
                       {"identity", row.bot() ? nlohmann::ordered_json() : nlohmann::ordered_json(row.identity)},
                       {"left", row.left}});
  }
  return {{"time", result.time}, {"server", result.server}, {"mode", result.mode},
          {"map", result.map},   {"winner", result.winner}, {"players", std::move(players)}};
}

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
    return print_json({{"saves", saves}});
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

void list_results(const std::filesystem::path& folder, std::string_view count, bool as_json) {
  const std::int64_t most = !count.empty() ? blaming("--last", [&] { return whole_number(count, 1, INT32_MAX); })
                            : as_json      ? INT32_MAX
                                           : 20;
  DataFolder(folder).expect_a_server();
  const std::vector<MatchResult> results = DataFolder(folder).results(most);
  if (as_json) {
    auto matches = nlohmann::ordered_json::array();
    for (const MatchResult& result : results) matches.push_back(json_for(result));
    return print_json({{"matches", std::move(matches)}});
  }
  if (results.empty()) print_line("No match has been finished.");
  for (const MatchResult& result : results)
    print_clean(fmt::format("{:%Y-%m-%d %H:%M} UTC: {}", fmt::gmtime(std::time_t{result.time}), summary_of(result)));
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
