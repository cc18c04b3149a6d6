#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace gridfire {

struct ClipPlayback {
  float gain = 1;   ///< This runs from 0 to 1.
  float pitch = 1;  ///< This multiplies the clip's speed.
  float pan = 0;    ///< This runs from -1, hard left, to 1, hard right.
};

/// The sound device.
class Speaker {
 public:
  /// When a clip is played more often than this at once, the oldest voice stops. A crowd's gunfire then never drowns
  /// the other sounds.
  static constexpr std::size_t voices_per_clip = 4;

  virtual ~Speaker() = default;

  /// Copies one channel of samples. Clips are numbered from zero, in the order in which they are added.
  virtual void add_clip(std::span<const std::int16_t> samples, int sample_rate) = 0;
  virtual void play(std::size_t clip, const ClipPlayback& playback) = 0;
  /// `gain` runs from 0 to 1, and applies to the voices that are playing too.
  virtual void set_master_gain(float gain) = 0;
};

/// Returns null, and prints nothing, if there is no sound device.
std::unique_ptr<Speaker> open_speaker();

}  // namespace gridfire
