#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

#include "client/audio/synthesiser.hpp"
#include "client/scene/cue_sounds.hpp"
#include "server/content/rules_file.hpp"
#include "tests/support/process.hpp"

namespace gridfire {
namespace {

TEST(Sounds, AreAllAudibleDistinctAndFreeOfClicksAtTheirEnds) {
  std::set<std::vector<std::int16_t>> distinct;
  for (int sound = 0; sound < sound_count(); ++sound) {
    const std::vector<std::int16_t> samples = synthesise(static_cast<Sound>(sound));
    EXPECT_GT(std::ranges::max(samples), 1500) << sound;
    EXPECT_EQ(samples.front(), 0) << sound;
    EXPECT_NEAR(samples.back(), 0, 30) << sound;
    distinct.insert(samples);
  }
  EXPECT_EQ(distinct.size(), sound_count());
}

struct Loudness {
  double left = 0;
  double right = 0;
};

constexpr std::size_t bytes_in_sample_pair = 4;

Loudness loudness_of(const std::string& wave) {
  Loudness sum;
  for (std::size_t at = wave.find("data") + 8; at + bytes_in_sample_pair <= wave.size(); at += bytes_in_sample_pair) {
    std::array<std::int16_t, 2> pair{};
    std::memcpy(pair.data(), &wave[at], bytes_in_sample_pair);
    sum.left += std::abs(pair[0]);
    sum.right += std::abs(pair[1]);
  }
  return sum;
}

/// Only OpenAL, through which SFML 2 plays, can be told to write to a file.
class SoundDevice : public testing::Test {
  void SetUp() override {
    if (GRIDFIRE_SFML_MAJOR > 2) GTEST_SKIP() << "SFML 3 plays through miniaudio, which has no settings.";
  }
};

/// OpenAL reads its settings once, so each test of a device has a process of its own.
void use_sound_settings(const ScratchFolder& folder, const std::string& settings) {
  unsetenv("ALSOFT_DRIVERS");
  setenv("ALSOFT_CONF", folder.write("alsoft.conf", settings).c_str(), 1);
}

void record_shot(const ScratchFolder& folder, Point from, float volume) {
  use_sound_settings(folder, "drivers=wave\nchannels=stereo\nsample-type=int16\ndither=false\n[wave]\nfile=" +
                                 folder.path("heard.wav"));
  const Rules& rules = default_rules();
  const Point listener{50, 50};
  Mixer audio;
  audio.set_volumes({.master = volume});
  play_cues({.rules = &rules, .camera = listener, .cues = {{.kind = CueKind::shot, .place = listener + from}}},
            Looks(rules), audio);
  const std::size_t enough = folder.read("heard.wav").size() + bytes_in_sample_pair * samples_per_second / 3;
  eventually([&] { return folder.read("heard.wav").size() > enough; });
  std::_Exit(0);
}

Loudness hear_shot(Point from, float volume = 1) {
  const ScratchFolder folder;
  EXPECT_EXIT(record_shot(folder, from, volume), testing::ExitedWithCode(0), "");
  return loudness_of(folder.read("heard.wav"));
}

TEST_F(SoundDevice, PlaysSoundsFromWhereTheyHappen) {
  const Loudness left = hear_shot({-10, 0});
  EXPECT_GT(left.left, 2 * left.right);
  const Loudness right = hear_shot({10, 0});
  EXPECT_GT(right.right, 2 * right.left);
  const Loudness own = hear_shot({});
  EXPECT_NEAR(own.left / own.right, 1, 0.1);
  EXPECT_GT(own.left + own.right, 1.5 * (left.left + left.right));
}

TEST_F(SoundDevice, IsSilentWithTheVolumeAtZero) { EXPECT_EQ(hear_shot({}, 0).left, 0); }

void play_without_device(const ScratchFolder& folder) {
  use_sound_settings(folder, "drivers=alsa\n[alsa]\ndevice=absent\n");
  Mixer audio;
  audio.set_volumes({.master = 0.5F});
  audio.set_mood({.piece = "menu"});
  for (int shot = 0; shot < 1000; ++shot) audio.play(Sound::pistol);
  std::_Exit(0);
}

TEST_F(SoundDevice, IfAbsentTheGameSaysSoOnceAndPlaysOn) {
  const ScratchFolder folder;
  EXPECT_EXIT(play_without_device(folder), testing::ExitedWithCode(0), "^No sound device[^\n]*\n$");
}

struct RecordingSpeaker : Speaker {
  void add_clip(std::span<const std::int16_t> /*samples*/, int /*sample_rate*/) override {}
  void play(std::size_t clip, const ClipPlayback& /*playback*/) override { played.push_back(static_cast<Sound>(clip)); }
  void start_stream(StreamSource /*source*/, int /*sample_rate*/) override {}
  void set_master_gain(float /*gain*/) override {}

  std::vector<Sound> played;
};

TEST(Sounds, OfThingsArePlayedOnceAsTheyChangeInView) {
  auto speaker = std::make_unique<RecordingSpeaker>();
  std::vector<Sound>& played = speaker->played;
  Mixer audio(std::move(speaker));
  const Rules& rules = default_rules();
  const auto sounds_of = [&](std::vector<SeenEdit> edits) {
    play_cues({.rules = &rules, .edits = std::move(edits)}, Looks(rules), audio);
    return std::exchange(played, {});
  };
  const ThingId crate = find_thing(rules.things, "crate");
  const SeenEdit broken{.cell = {3, 2}, .was = crate, .fresh = true};
  EXPECT_EQ(sounds_of({broken, broken}), std::vector{find_sound("terrain", "crate").value()});
  EXPECT_EQ(sounds_of({{.is = crate, .fresh = true}}), std::vector{find_sound("terrain", "built").value()});
  EXPECT_TRUE(sounds_of({{.cell = {90, 2}, .was = crate, .fresh = true}}).empty()) << "it is out of view";
  EXPECT_TRUE(sounds_of({{.was = crate}}).empty()) << "it is from a newcomer's backlog";
}

TEST(Sounds, OfThingsAllBelongToStockThings) {
  const auto& things = default_rules().things;
  for (const NamedSound& sound : place_sounds()) {
    if (sound.folder != "terrain" || sound.name == "built") continue;
    EXPECT_TRUE(std::ranges::any_of(things, [&](const ThingKind& kind) { return kind.look.str() == sound.name; }))
        << sound.name;
  }
}

TEST(Sounds, ArePlayedOnceForAllThePlayersAtAWindow) {
  auto speaker = std::make_unique<RecordingSpeaker>();
  const std::vector<Sound>& played = speaker->played;
  Mixer audio(std::move(speaker));
  const std::array<int, 2> players{};
  const auto is_played = [&](int player, Duration at, Vec2 from) {
    const std::size_t before = played.size();
    audio.play_for(&players[player], Instant(1h) + at);
    audio.play(Sound::pistol, from);
    return played.size() > before;
  };
  EXPECT_TRUE(is_played(0, 0ms, {}));
  EXPECT_FALSE(is_played(1, 100ms, {3, 0})) << "it is the first one's shot";
  EXPECT_TRUE(is_played(1, 120ms, {})) << "it is the second one's own";
  EXPECT_TRUE(is_played(1, 130ms, {5, 0}));
}

}  // namespace
}  // namespace gridfire
