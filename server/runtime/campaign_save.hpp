#pragma once

#include <filesystem>
#include <optional>

#include "common/io/files.hpp"
#include "server/sim/campaign_progress.hpp"

namespace gridfire {

struct SavedCampaign {
  std::string map;
  CampaignProgress progress;
};

/// One server's saved campaign, in a data folder that others may share. It is named after the port, so that a server
/// finds its own again, and is locked once in use, so that two on one port, in containers say, get one each.
class CampaignFile {
 public:
  /// Touches no file. Port 0 counts as the default port.
  CampaignFile(const std::filesystem::path& folder, std::uint16_t port);

  /// Takes the port's first save that no running server holds, unless it has one. Throws `Error`.
  void claim();
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// What to go on from: its own file, or else the folder's newest save, as the port may have changed. Empty if none.
  [[nodiscard]] std::filesystem::path latest() const;
  /// Claims, and writes; an empty map removes the save. Throws `Error`, and never replaces a file that it cannot read.
  void store(const SavedCampaign& campaign);

 private:
  std::filesystem::path path_;
  std::optional<FileLock> lock_;
  bool replaceable_ = false;
};

/// Throws `Error`, naming the file.
SavedCampaign read_campaign(const std::filesystem::path& path);

}  // namespace gridfire
