#pragma once

#include "common/map/aim.hpp"
#include "server/sim/modes/wave_sender.hpp"

namespace gridfire {

/// Takes a party through the aims of a campaign's map, one kind after another.
class CampaignAims {
 public:
  /// Reads the map's aims, and puts a nest on each lair.
  void begin(World& world);
  void step(World& world, bool boss_lives);
  /// Sets the objective and the beacons of the present aim, which there must be.
  void describe(World& world) const;
  [[nodiscard]] bool done() const { return sites_.empty(); }

 private:
  struct Site {
    Aim aim;
    Cell cell;
    int nest_kind = 0;  ///< Only a lair has one.
  };

  [[nodiscard]] Aim present() const { return sites_.front().aim; }
  /// Returns whether the site is done.
  bool work_on(World& world, Site site, bool boss_lives);
  bool carry_core(World& world, Cell home);
  bool hold_zone(World& world, Cell zone);
  bool outlast_horn(World& world, Cell horn);
  void send_enemies(World& world);
  void complete(World& world, std::size_t index);

  std::vector<Site> sites_;  ///< Those that are left, in the order of `Aim`.
  std::vector<Cell> sockets_;
  // These are for the first site.
  Ticks held_{};
  std::optional<Tick> due_;  ///< The siege ends, or a dropped core goes home.
  EntityId carrier_ = nobody;
  std::optional<Cell> core_;  ///< Where it is, once it has been moved.

  WaveDeck deck_;
  Wave wave_;
  WaveSender sender_;
};

}  // namespace gridfire
