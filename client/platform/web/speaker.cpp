#include "client/platform/speaker.hpp"

#include "client/platform/web/glue.hpp"

namespace gridfire {
namespace {

class WebSpeaker : public Speaker {
 public:
  void add_clip(std::span<const std::int16_t> samples, int sample_rate) override {
    sound_.call<void>("addClip", js_view(samples), sample_rate, voices_per_clip);
  }

  void play(std::size_t clip, const ClipPlayback& playback) override {
    sound_.call<void>("play", clip, playback.gain, playback.pitch, playback.pan);
  }

  void set_master_gain(float gain) override { sound_.call<void>("setGain", gain); }

 private:
  JsValue sound_ = glue("sound");
};

}  // namespace

std::unique_ptr<Speaker> open_speaker() { return std::make_unique<WebSpeaker>(); }

}  // namespace gridfire
