#include "client/audio/soundtrack.hpp"

namespace gridfire {
namespace {

/// These are the levels of a part at 0 dB.
constexpr float note_level = 0.16F;
constexpr float drum_level = 0.8F;

/// Leaves all below half of full scale as it is, and rounds off the rest.
std::int16_t limited_sample(float level) {
  const float linear = std::clamp(level, -0.5F, 0.5F);
  return static_cast<std::int16_t>(32000 * (linear + 0.5F * saturate(2 * (level - linear))));
}

}  // namespace

Soundtrack::Soundtrack(const SoundBank& bank) : bank_(&bank) {
  notes_.reserve(most_notes);
  follow({});
}

void Soundtrack::follow(const SoundtrackOrders& orders) {
  orders_ = orders;
  // Music that nobody hears is not made.
  sequencer_.request(orders.music_gain > 0 ? orders.score : nullptr, orders.danger);
  // Outside a match the music has a concert hall.
  const Ambience* room = orders.ambience;
  reverb_.set_room(room != nullptr ? room->tail_seconds : 1.8F, room != nullptr ? room->tail_hertz : 4500);
}

void Soundtrack::excite(Sound sound, float gain, float pitch) {
  if (orders_.ambience != nullptr)
    sends_.play(bank_->samples(sound), {.reverb = gain * orders_.ambience->wetness}, pitch);
}

void Soundtrack::start(const ScoreNote& note, const Score& score) {
  const ScorePart& part = score.parts[note.part];
  if (part.instrument == nullptr)
    return drums_.play(bank_->samples(part.drum), panned(drum_level * part.gain * note.accent, part.pan, 0.1F));
  if (notes_.size() == most_notes) return;
  // Notes off the beat are a little softer, and a gap parts each note from the next.
  const float stress = note.step % score.steps_in_beat == 0 ? 1 : 0.85F;
  const auto seconds = static_cast<float>((note.steps - 0.2) * score.step_seconds());
  // Slow instruments hold chords, whose tones are spread from side to side.
  const float spread = part.instrument->attack > 0.1F ? 0.3F * static_cast<float>(note.pitch % 5 - 2) : 0;
  notes_.emplace_back(*part.instrument, note.pitch, seconds, note_level * part.gain * stress,
                      std::clamp(part.pan + spread, -1.F, 1.F));
}

void Soundtrack::mix_music(AudioBus& bus) {
  const Score* before = sequencer_.score();
  const std::span<const ScoreNote> starting =
      sequencer_.advance(static_cast<double>(block_frames) / samples_per_second);
  const Score* score = sequencer_.score();
  if (score != before) std::ranges::for_each(notes_, &NoteVoice::release);
  for (const ScoreNote& note : starting) start(note, *score);

  for (NoteVoice& note : notes_) note.mix_into(bus);
  std::erase_if(notes_, [](const NoteVoice& note) { return note.ended(); });
  drums_.mix_into(bus);
  // The echo comes a step short of a beat later, and so falls between the notes.
  echo_.mix_into(bus, score != nullptr ? (score->steps_in_beat - 1) * score->step_seconds() : 0.3);

  const float from = music_gain_;
  constexpr float most_change = block_seconds / 0.1F;
  music_gain_ += std::clamp(orders_.music_gain - from, -most_change, most_change);
  for (int at = 0; at < static_cast<int>(block_frames); ++at) {
    const float gain = from + (music_gain_ - from) * static_cast<float>(at) / block_frames;
    bus.left[at] *= gain;
    bus.right[at] *= gain;
    bus.reverb[at] *= gain;
  }
}

void Soundtrack::render(std::span<std::int16_t> samples) {
  for (; samples.size() >= 2 * block_frames; samples = samples.subspan(2 * block_frames)) {
    AudioBus bus;
    mix_music(bus);
    ambience_.mix_into(bus, orders_.ambience, orders_.effects_gain, *bank_);
    sends_.mix_into(bus);
    reverb_.mix_into(bus);
    for (std::size_t at = 0; at < block_frames; ++at) {
      samples[2 * at] = limited_sample(bus.left[at]);
      samples[2 * at + 1] = limited_sample(bus.right[at]);
    }
  }
}

}  // namespace gridfire
