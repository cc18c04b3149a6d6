#pragma once

#include "server/content/titled_maps.hpp"
#include "server/runtime/campaign_save.hpp"
#include "server/runtime/settings.hpp"

namespace gridfire {

/// Turns a server's settings into a host's, and finds its maps for it. Hosting, `simulate` and `--check-config` share
/// it.
class GameSetup {
 public:
  /// A `trial` writes no file and starts no thread. The game's own server has one saved campaign, whichever port it
  /// finds free.
  enum class Purpose : std::uint8_t { trial, hosting, hosting_for_game };

  /// Reads the rules, and the saved campaign if that is to go on. Throws `Error`.
  GameSetup(const ServerSettings& settings, std::uint64_t seed, const ServerLog& log, Purpose purpose = Purpose::trial);
  GameSetup(const GameSetup&) = delete;
  GameSetup& operator=(const GameSetup&) = delete;

  [[nodiscard]] const HostSettings& host_settings() const { return host_; }
  /// All but `send`, `run_aside` and those for bans. They refer to this object.
  HostServices services();

  /// Loads the rotation's maps from the entry `first` on, so that a broken one shows now and not in an hour.
  void check_maps(std::size_t first);
  [[nodiscard]] const TitledMaps& maps() const { return *maps_; }
  [[nodiscard]] std::shared_ptr<const TitledMaps> shared_maps() const { return maps_; }

 private:
  void continue_campaign();
  void store(const std::optional<CampaignSave>& save, const Stored& stored);

  Purpose purpose_;
  HostSettings host_;
  std::shared_ptr<TitledMaps> maps_;  ///< Shared with the thread that loads one.
  CampaignFile save_;
  std::optional<CampaignSave> campaign_;
  const ServerLog& log_;
};

}  // namespace gridfire
