#pragma once

#include <bitset>

#include "server/sim/world.hpp"

namespace gridfire {

constexpr int waves_between_bosses = 5;
constexpr bool is_boss_wave(int number) { return number % waves_between_bosses == 0; }

struct EnemyGroup {
  int kind = 0;
  int count = 0;
};

/// The enemies of one wave that have yet to come.
class Wave {
 public:
  Wave() = default;
  /// Without a mix, kinds join in the order of the rules, one in every second wave.
  Wave(const World& world, int number, const WaveMix* mix);

  [[nodiscard]] std::string_view name() const { return mix_ != nullptr ? mix_->name.str() : std::string_view(); }
  [[nodiscard]] const WaveMix* mix() const { return mix_; }
  [[nodiscard]] int left() const { return bosses_ + others_; }
  /// Takes a group off what is left, bosses first.
  EnemyGroup next_group(World& world);

 private:
  const WaveMix* mix_ = nullptr;  ///< It points into the world's rules.
  int number_ = 0;
  int boss_kind_ = 0;
  int bosses_ = 0;
  int others_ = 0;
  std::size_t groups_sent_ = 0;
};

/// Deals the rules' mixes at random. None comes again while another that suits the wave has not come.
class WaveDeck {
 public:
  Wave draw(const World& world, int number);

 private:
  std::bitset<max_wave_mixes> dealt_;
};

}  // namespace gridfire
