#pragma once

#include <map>

#include "common/core/origin.hpp"
#include "server/host/host_settings.hpp"

namespace gridfire {

/// Reads "90s", "10m", "2h", "7d" or "1w" as seconds.
std::optional<std::int64_t> seconds_in(std::string_view word);

/// The bans in force, with at most one for each origin.
class BanList {
 public:
  static constexpr std::size_t capacity = 10'000;

  BanList(std::vector<Ban> bans, std::function<std::int64_t()> unix_time);

  /// Gives the ban that keeps `origin` out, or null.
  [[nodiscard]] const Ban* find(const Origin& origin) const;
  /// Lists the newest first.
  [[nodiscard]] std::vector<Ban> in_force() const;

  /// Returns the ban as it then stands. One that is already on the address keeps its end if that is later, and its name
  /// and reason. Throws `Error` if the list is full.
  Ban add(Ban ban);
  void lift(const Origin& origin);
  /// Takes another list, and returns those of its bans that this one lacked.
  std::vector<Ban> replace(std::vector<Ban> bans);

  [[nodiscard]] std::int64_t now() const { return unix_time_(); }
  /// Gives "until an admin lifts it" or "for another 2h".
  [[nodiscard]] std::string length_of(const Ban& ban) const;
  [[nodiscard]] Disconnect disconnect_for(const Ban& ban) const;

 private:
  struct Entry {
    Ban ban;
    std::int64_t order = 0;
  };

  [[nodiscard]] bool is_over(const Ban& ban) const { return ban.until != 0 && ban.until <= now(); }
  const Ban& merge(Ban ban);

  std::function<std::int64_t()> unix_time_;
  std::map<Origin, Entry> entries_;
  std::int64_t added_ = 0;
};

}  // namespace gridfire
