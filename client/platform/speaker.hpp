#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace gridfire {

struct ClipPlayback {
  float gain = 1;   ///< This runs from 0 to 1.
  float pitch = 1;  ///< This multiplies the clip's speed.
  float pan = 0;    ///< This runs from -1, hard left, to 1, hard right.
};

/// The sound device. It plays clips at once, and a stream some way behind.
class Speaker {
 public:
  /// When a clip is played more often than this at once, the oldest voice stops. A crowd's gunfire then never drowns
  /// the other sounds.
  static constexpr std::size_t voices_per_clip = 4;

  /// The stream is asked for this many pairs of a left and a right sample at a time.
  static constexpr std::size_t stream_frames = 1536;
  using StreamSource = std::function<void(std::span<std::int16_t>)>;

  virtual ~Speaker() = default;

  /// Copies one channel of samples. Clips are numbered from zero, in the order in which they are added.
  virtual void add_clip(std::span<const std::int16_t> samples, int sample_rate) = 0;
  virtual void play(std::size_t clip, const ClipPlayback& playback) = 0;
  /// Calls `source` whenever the stream runs low, until the speaker is destroyed. The calls may come on another thread.
  virtual void start_stream(StreamSource source, int sample_rate) = 0;
  /// `gain` runs from 0 to 1, and applies to the voices that are playing too.
  virtual void set_master_gain(float gain) = 0;
};

/// Returns null, and prints nothing, if there is no sound device.
std::unique_ptr<Speaker> open_speaker();

}  // namespace gridfire
