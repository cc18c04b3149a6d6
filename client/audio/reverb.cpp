#include "client/audio/reverb.hpp"

namespace gridfire {

SampleBlock DelayLine::read(std::size_t newer) const {
  SampleBlock block;
  const std::size_t from = (at_ + newer) % length();
  const std::size_t first = std::min(block_frames, length() - from);
  std::copy_n(samples_.data(), block_frames - first, std::copy_n(samples_.data() + from, first, block.data()));
  return block;
}

void DelayLine::write(const SampleBlock& block) {
  const std::size_t first = std::min(block_frames, length() - at_);
  std::copy_n(block.data(), first, samples_.data() + at_);
  std::copy_n(block.data() + first, block_frames - first, samples_.data());
  at_ = (at_ + block_frames) % length();
}

Reverb::Reverb() {
  // The lengths are primes, so that their echoes seldom coincide.
  for (const std::size_t length : {173, 431, 613}) diffusers_.emplace_back(length);
  for (const std::size_t length : {1009, 1361, 1693, 2053, 2459, 2903, 3391, 3907}) lines_.emplace_back(length);
}

void Reverb::set_room(float seconds, float hertz) {
  for (std::size_t line = 0; line < line_count; ++line)
    feedback_[line] = std::pow(0.001F, static_cast<float>(lines_[line].length()) / (seconds * samples_per_second));
  smoothing_ = 1 - std::exp(-2 * std::numbers::pi_v<float> * hertz / samples_per_second);
}

void Reverb::mix_into(AudioBus& bus) {
  SampleBlock input = bus.reverb;
  for (DelayLine& diffuser : diffusers_) {
    SampleBlock held = diffuser.read();
    for (std::size_t at = 0; at < block_frames; ++at) {
      const float kept = input[at] + 0.65F * held[at] + denormal_guard;
      input[at] = held[at] - 0.65F * kept;
      held[at] = kept;
    }
    diffuser.write(held);
  }

  std::array<SampleBlock, line_count> blocks;
  for (std::size_t line = 0; line < line_count; ++line) blocks[line] = lines_[line].read();
  SampleBlock sum{};
  for (std::size_t at = 0; at < block_frames; ++at) {
    for (std::size_t line = 0; line < line_count; ++line) {
      lows_[line] += smoothing_ * (blocks[line][at] - lows_[line]);
      sum[at] += blocks[line][at] = lows_[line] * feedback_[line];
    }
  }
  for (std::size_t line = 0; line < line_count; ++line) {
    SampleBlock& side = line % 2 == 0 ? bus.left : bus.right;
    SampleBlock& block = blocks[line];
    const float sign = line % 4 < 2 ? 0.35F : -0.35F;
    for (std::size_t at = 0; at < block_frames; ++at) {
      side[at] += block[at];
      // This is a Householder reflection, which spreads each line over all and keeps the energy.
      block[at] += sign * input[at] - sum[at] * (2.F / line_count);
    }
    lines_[(line + 3) % line_count].write(block);
  }
}

void PingPongEcho::mix_into(AudioBus& bus, double seconds) {
  const auto newer = static_cast<std::size_t>((1 - seconds) * samples_per_second);
  SampleBlock left = left_.read(newer);
  SampleBlock right = right_.read(newer);
  for (std::size_t at = 0; at < block_frames; ++at) {
    bus.left[at] += left[at];
    bus.right[at] += right[at];
    left[at] *= 0.6F;
    right[at] = 0.4F * right[at] + bus.echo[at] + denormal_guard;
  }
  left_.write(right);
  right_.write(left);
}

}  // namespace gridfire
