#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/io/files.hpp"
#include "server/db/database_thread.hpp"

namespace gridfire {

/// One running server's saved campaigns. It answers from memory, and gives the changes for the database to make.
class CampaignSaves {
 public:
  /// Servers that may play a campaign on one port at once.
  static constexpr int most_slots = 256;

  struct Options {
    std::uint16_t port = 0;
    /// The campaign that starts on this map has no save to go on from, until it is next saved.
    std::optional<std::string> begin_anew;
    /// A slot that has never had a save goes on from a copy of the folder's newest.
    bool copy_newest = false;
  };

  /// The host knows maps by titles that last one run, and the database by what loads them in any run.
  struct Save {
    SaveRecord record;
    CampaignSave titled;
  };

  CampaignSaves(Options options, const FolderLocks& locks) : options_(std::move(options)), locks_(locks) {}

  /// Holds the slot for as long as `locks` live, unless a running server has it.
  [[nodiscard]] static bool try_claim(const FolderLocks& locks, SaveSlot slot);

  /// Takes what the database holds, newest first.
  void set_saves(std::vector<Save> saves) { saves_ = std::move(saves); }

  /// As `RoomServices::find_campaign`.
  std::optional<CampaignSave> find(const std::string& first_map);
  /// `state` is `open` or `won`. Throws `Error` if every slot of the port is taken.
  DatabaseThread::Change write(CampaignSave titled, CampaignSave stored, SaveState state);

 private:
  /// Claims the port's first slot that no running server holds, at the first call. Nothing if all are held.
  std::optional<SaveSlot> slot();

  Options options_;
  const FolderLocks& locks_;
  std::optional<SaveSlot> slot_;
  std::vector<Save> saves_;
};

}  // namespace gridfire
