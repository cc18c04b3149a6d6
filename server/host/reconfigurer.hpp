#pragma once

#include "server/host/access/credentials.hpp"
#include "server/host/command_result.hpp"
#include "server/host/live_settings.hpp"
#include "server/room/errand.hpp"
#include "server/room/room.hpp"

namespace gridfire {

/// Gives a setting's value for an answer or the log, which is never a secret itself.
std::string value_to_show(const LiveSetting& setting, const HostSettings& settings);

/// Changes the settings of a running host, all at once or not at all. It tries new maps and stretches a new password
/// aside first, so that the tick waits for neither.
class Reconfigurer {
 public:
  /// It keeps `settings` up to date.
  Reconfigurer(HostSettings& settings, Room& room, Credentials& credentials, const HostServices& services)
      : settings_(settings),
        room_(room),
        credentials_(credentials),
        services_(services),
        most_players_(settings.match.player_slots),
        last_read_(services.first_read),
        errand_(services.run_aside) {}

  [[nodiscard]] HostSettings present() const;

  /// These two reply once, now or later, or throw `Error`. Neither may be called while it is busy.
  void set(const LiveSetting& setting, std::string_view value, const CommandReply& reply);
  /// It takes only the values that have changed in their source, so that it undoes no `set` of another.
  void reload(const CommandReply& reply);

  /// Call it on every tick.
  void poll(Instant now) {
    now_ = now;
    errand_.poll();
  }
  [[nodiscard]] bool busy() const { return errand_.busy(); }

 private:
  struct Prepared : RereadSettings {
    LiveValues read;
    std::optional<Key> password_key;
  };

  void prepare(std::function<Prepared()> read, Errand<Prepared>::Use use, const CommandReply& reply);
  void apply(const Prepared& next);

  HostSettings& settings_;
  Room& room_;
  Credentials& credentials_;
  const HostServices& services_;
  int most_players_;  ///< The room's seats are made at the start.
  LiveValues last_read_;
  Errand<Prepared> errand_;
  Instant now_;
};

}  // namespace gridfire
