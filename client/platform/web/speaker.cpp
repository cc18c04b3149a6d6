#include "client/platform/speaker.hpp"

#include <emscripten/eventloop.h>

#include <array>

#include "client/platform/web/glue.hpp"

namespace gridfire {
namespace {

class WebSpeaker : public Speaker {
 public:
  ~WebSpeaker() override {
    if (source_) emscripten_clear_interval(timer_);
  }

  void add_clip(std::span<const std::int16_t> samples, int sample_rate) override {
    sound_.call<void>("addClip", js_view(samples), sample_rate, voices_per_clip);
  }

  void play(std::size_t clip, const ClipPlayback& playback) override {
    sound_.call<void>("play", clip, playback.gain, playback.pitch, playback.pan);
  }

  /// A timer feeds the stream, so that the work falls between frames.
  void start_stream(StreamSource source, int sample_rate) override {
    source_ = std::move(source);
    sound_.call<void>("setSampleRate", sample_rate);
    timer_ = emscripten_set_interval([](void* speaker) { static_cast<WebSpeaker*>(speaker)->feed(); }, 16, this);
  }

  void set_master_gain(float gain) override { sound_.call<void>("setGain", gain); }

 private:
  void feed() {
    for (int chunks = sound_.call<int>("chunksWanted", stream_frames); chunks > 0; --chunks) {
      source_(samples_);
      sound_.call<void>("queue", js_view(std::span<const std::int16_t>(samples_)));
    }
  }

  JsValue sound_ = glue("sound");
  StreamSource source_;
  int timer_ = 0;
  std::array<std::int16_t, 2 * stream_frames> samples_{};
};

}  // namespace

std::unique_ptr<Speaker> open_speaker() { return std::make_unique<WebSpeaker>(); }

}  // namespace gridfire
