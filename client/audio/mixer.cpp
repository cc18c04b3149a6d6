#include "client/audio/mixer.hpp"

#include <cmath>
#include <cstdio>

namespace gridfire {
namespace {

/// A sound is half as loud from this many tiles away.
constexpr float half_volume_tiles = 9;
/// The listener is this far above the ground, so that sounds pass smoothly from one ear to the other.
constexpr float listener_height_tiles = 6;
/// The effects' power is a mean over about this long.
constexpr float power_seconds = 0.4F;
/// At this power new effects are half as loud, so a crowded fight is little louder than a duel.
constexpr float crowded_power = 0.2F;
/// At most, the music gives way to the effects by this share.
constexpr float deepest_duck = 0.4F;

static_assert(Speaker::stream_frames % block_frames == 0);

}  // namespace

Mixer::Mixer(std::unique_ptr<Speaker> speaker) : speaker_(std::move(speaker)) {
  if (!speaker_) {
    std::fputs("No sound device could be opened, so the game is silent.\n", stderr);
    return;
  }
  soundtrack_.emplace(bank_.emplace());
  sends_.reserve(Sampler::most_voices);
  for (int sound = 0; sound < sound_count(); ++sound)
    speaker_->add_clip(bank_->samples(static_cast<Sound>(sound)), samples_per_second);
  speaker_->start_stream([this](std::span<std::int16_t> samples) { fill_stream(samples); }, samples_per_second);
}

void Mixer::set_volumes(Volumes volumes) {
  if (!speaker_) return;
  // The volumes are squared, because the ear hears ratios.
  speaker_->set_master_gain(volumes.master * volumes.master);
  const std::scoped_lock lock(mutex_);
  orders_.music_gain = volumes.master > 0 ? volumes.music * volumes.music : 0;
  orders_.effects_gain = volumes.effects * volumes.effects;
}

void Mixer::set_mood(const Mood& mood) {
  if (!speaker_) return;
  auto score = scores_.find(mood.piece);
  if (score == scores_.end() && !mood.piece.empty())
    score = scores_.emplace(mood.piece, shipped_score(mood.piece)).first;
  const std::scoped_lock lock(mutex_);
  orders_.score = score == scores_.end() ? nullptr : &score->second;
  orders_.danger = mood.danger;
  orders_.ambience = find_ambience(mood.theme);
}

bool Mixer::note_hearing(Sound sound, float gain) {
  Hearing& last = last_heard_[static_cast<std::size_t>(sound)];
  // News reaches all listeners together. A shot is heard first by the one who fires, and later and softer by others.
  const Duration echo_time = gain < last.gain ? 300ms : 50ms;
  if (last.listener != hearing_.listener && gain <= last.gain && hearing_.at - last.at < echo_time) return false;
  last = {hearing_.listener, hearing_.at, gain};
  return true;
}

void Mixer::play(Sound sound, Vec2 from, float gain, float pitch) {
  if (!speaker_) return;
  // The menus' and the HUD's sounds stay in key, and are in no room.
  const bool in_world = sound < Sound::hover || sound > Sound::defeat;
  if (in_world) pitch *= 1 + static_cast<float>(random_.between(-70, 70)) / 1000;
  const float distance = std::hypot(from.x, from.y);
  const float nearness = 1 / (1 + distance / half_volume_tiles);
  if (!note_hearing(sound, gain * nearness)) return;
  {
    const std::scoped_lock lock(mutex_);
    if (in_world) gain /= 1 + power_ / crowded_power;
    power_ += bank_->energy(sound) * gain * gain * nearness * nearness / power_seconds;
    gain *= orders_.effects_gain;
    // The tail fades less with distance than the sound does, which is how the ear tells that it is far.
    if (in_world && sends_.size() < Sampler::most_voices) sends_.push_back({sound, gain * std::sqrt(nearness), pitch});
  }
  speaker_->play(
      static_cast<std::size_t>(sound),
      {.gain = gain * nearness, .pitch = pitch, .pan = from.x / std::hypot(distance, listener_height_tiles)});
}

void Mixer::fill_stream(std::span<std::int16_t> samples) {
  {
    const std::scoped_lock lock(mutex_);
    SoundtrackOrders orders = orders_;
    orders.music_gain *= 1 - orders.effects_gain * deepest_duck * power_ / (power_ + crowded_power);
    soundtrack_->follow(orders);
    for (const RoomSend& send : sends_) soundtrack_->excite(send.sound, send.gain, send.pitch);
    sends_.clear();
    power_ *= std::exp(-static_cast<float>(samples.size()) / (2 * samples_per_second * power_seconds));
  }
  soundtrack_->render(samples);
}

}  // namespace gridfire
