#include "server/runtime/stored_state.hpp"

#include <ctime>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

constexpr Duration refresh_interval = 1s;

DataFolder::Log data_log(const ServerLog& log) {
  return [log](Severity severity, std::string_view text) { log.write(severity, "data", text); };
}

/// This looks for the maps' files.
CampaignSave with_titles(const CampaignSave& stored, TitledMaps& maps) {
  const std::string title = maps.add_saved(stored.map, "");
  const auto title_of = [&](const std::string& source) { return maps.add_saved(source, title); };
  return {stored.first_map.empty() ? "" : title_of(stored.first_map), title, with_map_names(stored.progress, title_of)};
}

CampaignSave with_sources(const CampaignSave& titled, const TitledMaps& maps) {
  const auto source_of = [&](const std::string& title) { return maps.source_of(title); };
  return {titled.first_map.empty() ? "" : source_of(titled.first_map), source_of(titled.map),
          with_map_names(titled.progress, source_of)};
}

}  // namespace

StoredState::StoredState(EventLoop& loop, const DataFolder& folder, const CampaignSaves::Options& options,
                         std::shared_ptr<TitledMaps> maps, const ServerLog& log, AccessChanged access_changed)
    : StoredState(loop, folder.open(data_log(log)), options, std::move(maps), log, std::move(access_changed)) {}

StoredState::StoredState(EventLoop& loop, DataFolder::Opened opened, const CampaignSaves::Options& options,
                         std::shared_ptr<TitledMaps> maps, const ServerLog& log, AccessChanged access_changed)
    : locks_(std::move(opened.locks)),
      maps_(std::move(maps)),
      access_changed_(std::move(access_changed)),
      saves_(options, locks_) {
  opened.database.changed_by_another();
  reader(options)(opened.database)();
  thread_.emplace(loop, std::move(opened.database), reader(options), data_log(log));
}

DatabaseThread::Reader StoredState::reader(const CampaignSaves::Options& options) {
  return [this, options, maps = maps_](Database& database) -> Job {
    std::vector<CampaignSaves::Save> saves;
    for (SaveRecord& record : database.saves()) {
      if (record.slot.port != options.port && !options.copy_newest) continue;
      CampaignSave titled = record.state == SaveState::open ? with_titles(record.save, *maps) : CampaignSave{};
      saves.push_back({std::move(record), std::move(titled)});
    }
    return [this, saves = std::move(saves), access = database.access(std::time(nullptr))]() mutable {
      saves_.set_saves(std::move(saves));
      access_changed_(std::move(access));
    };
  };
}

void StoredState::provide(HostServices& services) {
  services.store_rule = [this](const AccessRule& rule, Stored stored) {
    thread_->write([rule](Database& database) { database.add_rule(rule); }, std::move(stored));
  };
  services.lift_rule = [this](RuleKind kind, const Subject& subject, Stored stored) {
    thread_->write([kind, subject](Database& database) { database.lift_rule(kind, subject); }, std::move(stored));
  };
  // Nobody waits for these two. The thread logs a write that fails, and tries it again.
  services.remember_identity = [this](const KnownIdentity& known) {
    thread_->write_if_room([known](Database& database) { database.remember(known); });
  };
  services.store_result = [this](MatchResult result) {
    thread_->write([result = std::move(result)](Database& database) { database.add_result(result); },
                   [](const auto&) {});
  };
  services.find_campaign = [this](const std::string& first_map) { return find_campaign(first_map); };
  services.save_campaign = [this](const CampaignSave& save, Stored stored) {
    write_save(save, SaveState::open, std::move(stored));
  };
  services.finish_campaign = [this](const CampaignSave& save, Stored stored) {
    write_save(save, SaveState::won, std::move(stored));
  };
}

void StoredState::write_save(const CampaignSave& save, SaveState state, Stored stored) {
  DatabaseThread::Change change;
  try {
    change = saves_.write(save, with_sources(save, *maps_), state);
  } catch (const Error& error) {
    return stored(error.what());
  }
  thread_->write(std::move(change), std::move(stored));
}

void StoredState::after_tick(Instant now, bool falls_asleep) {
  if (falls_asleep) {
    next_refresh_ = {};
  } else if (now >= next_refresh_) {
    next_refresh_ = now + refresh_interval;
    thread_->refresh();
  }
}

}  // namespace gridfire
