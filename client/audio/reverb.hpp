#pragma once

#include <vector>

#include "client/audio/signal.hpp"

namespace gridfire {

/// Gives back what it was given, a fixed number of samples later. It is at least a block long.
class DelayLine {
 public:
  explicit DelayLine(std::size_t length) : samples_(length) {}

  [[nodiscard]] std::size_t length() const { return samples_.size(); }
  /// Returns the block that the next `write` replaces, or one that is `newer` by so many samples.
  [[nodiscard]] SampleBlock read(std::size_t newer = 0) const;
  void write(const SampleBlock& block);

 private:
  std::vector<float> samples_;
  std::size_t at_ = 0;
};

/// A feedback delay network: eight delays that feed each other, behind three all-pass filters that blur the input.
class Reverb {
 public:
  Reverb();

  /// The tail falls by 60 dB in `seconds`, and sooner above `hertz`.
  void set_room(float seconds, float hertz);
  /// Adds the tail of `bus.reverb` to the left and the right.
  void mix_into(AudioBus& bus);

 private:
  static constexpr std::size_t line_count = 8;

  std::vector<DelayLine> diffusers_;
  std::vector<DelayLine> lines_;
  std::array<float, line_count> feedback_{};
  std::array<float, line_count> lows_{};
  float smoothing_ = 1;
};

/// Repeats `bus.echo` on the left and then on the right, ever softer.
class PingPongEcho {
 public:
  /// `seconds` is the time between repeats, and is less than one.
  void mix_into(AudioBus& bus, double seconds);

 private:
  DelayLine left_{samples_per_second};
  DelayLine right_{samples_per_second};
};

}  // namespace gridfire
