#pragma once

#include "server/content/titled_maps.hpp"
#include "server/db/campaign_saves.hpp"
#include "server/db/data_folder.hpp"
#include "server/ops/log.hpp"

namespace gridfire {

/// A running server's rules about people, saves and results. It puts the database behind the host's services, and no
/// call after the constructor waits for the disk.
class StoredState {
 public:
  using AccessChanged = std::function<void(StoredAccess)>;

  /// Opens the folder, and calls `access_changed` for the first time. Throws `Error`.
  StoredState(EventLoop& loop, const DataFolder& folder, const CampaignSaves::Options& options,
              std::shared_ptr<TitledMaps> maps, const ServerLog& log, AccessChanged access_changed);

  /// Sets the services that store and find. They refer to this object.
  void provide(HostServices& services);
  std::optional<CampaignSave> find_campaign(const std::string& first_map) { return saves_.find(first_map); }
  void report_loss_to(std::function<void(const std::string&)> lost) { thread_->report_loss_to(std::move(lost)); }
  /// Takes up what other servers have stored, and then calls `done`.
  void catch_up(Job done) { thread_->catch_up(std::move(done)); }
  /// Takes up what other servers have stored: on the first tick after a sleep, and then once a second.
  void after_tick(Instant now, bool falls_asleep);

 private:
  StoredState(EventLoop& loop, DataFolder::Opened opened, const CampaignSaves::Options& options,
              std::shared_ptr<TitledMaps> maps, const ServerLog& log, AccessChanged access_changed);

  DatabaseThread::Reader reader(const CampaignSaves::Options& options);
  void write_save(const CampaignSave& save, SaveState state, Stored stored);

  FolderLocks locks_;
  std::shared_ptr<TitledMaps> maps_;
  AccessChanged access_changed_;
  CampaignSaves saves_;
  std::optional<DatabaseThread> thread_;
  Instant next_refresh_;
};

}  // namespace gridfire
