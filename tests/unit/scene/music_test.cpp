#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "client/scene/mood_tracker.hpp"
#include "common/core/error.hpp"

namespace gridfire {
namespace {

using enum DangerLevel;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> shipped_pieces() {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(GRIDFIRE_SOURCE_DIR "/client/assets/scores"))
    names.push_back(file.path().stem());
  return names;
}

Score sketch(const std::string& section) {
  return parse_score("bar 2 2\npart p harp calm 0 0 c4\npart q harp peril 0 0\nsection a\n" + section + "\nloop a");
}

std::vector<int> pitches_in(const Score& score) {
  std::vector<int> pitches;
  pitches.reserve(score.notes.size());
  for (const ScoreNote& note : score.notes) pitches.push_back(note.pitch);
  return pitches;
}

TEST(Scores, SpellNotesChordsAndBassLines) {
  EXPECT_THAT(pitches_in(sketch("chords C\r\np c4:1 f#4 r bb3 # a comment")), ElementsAre(60, 66, 58));
  EXPECT_THAT(pitches_in(sketch("chords C|F\np 123:4")), ElementsAre(60, 64, 67, 60, 65, 69));
  EXPECT_THAT(pitches_in(sketch("chords Dm/F\np R:1 F O:2")), ElementsAre(65, 69, 77));
  EXPECT_THAT(pitches_in(sketch("chords C\np e4:4\nq like p -12")), ElementsAre(64, 52));
}

TEST(Scores, NameTheLineOfAMistake) {
  for (const auto& [section, complaint] :
       {std::pair{"chords C | C\np c4:4 | c4:3", "line 6, in section a: bar 2 has 3"},
        {"chords C\np c4:4 c4", "bar 1 has 8 steps, not 4"},
        {"chords C | C | C\np c4:4 | c4", "2 bars do not divide"},
        {"chords Cx", "line 5, in section a: 'x' is no kind of chord"},
        {"chords C\np h4:4", "'h4' does not start"},
        {"chords C\nz c4:4", "line 6: 'z' is neither"},
        {"chords C\np like q 0", "'like' takes"},
        {"p c4:4", "no section 'a' with chords"}}) {
    const std::string text = section;
    EXPECT_THAT([&] { sketch(text); }, ThrowsMessage<Error>(HasSubstr(complaint)));
  }
}

TEST(Scores, AllHaveSectionsAndATuneABassAndDrumsAtEachDanger) {
  EXPECT_GE(shipped_pieces().size(), 9);
  for (const std::string& name : shipped_pieces()) {
    const Score score = shipped_score(name);
    EXPECT_GE(score.sections, 2) << name;
    std::vector<std::size_t> busyness;
    for (const DangerLevel danger : {calm, fight, peril}) {
      std::set<int> pitches;
      std::size_t strokes = 0;
      for (const ScoreNote& note : score.notes) {
        const ScorePart& part = score.parts[note.part];
        if (!part.plays_in(danger)) continue;
        if (part.instrument == nullptr) ++strokes;
        if (part.instrument != nullptr) pitches.insert(note.pitch);
      }
      ASSERT_GT(pitches.size(), 20) << name;
      EXPECT_LT(*pitches.begin(), 43) << name;
      EXPECT_GT(*pitches.rbegin(), 76) << name;
      EXPECT_GT(strokes, 50) << name;
      busyness.push_back(strokes);
    }
    if (name == "menu" || name == "won" || name == "lost") continue;
    EXPECT_TRUE(busyness[0] < busyness[1] && busyness[1] < busyness[2]) << name;
  }
}

/// Returns the pitch and the length of each note that starts on the next step.
std::vector<int> next_step(Sequencer& sequencer) {
  std::vector<int> heard;
  for (const ScoreNote& note : sequencer.advance(0.25)) heard.insert(heard.end(), {note.pitch, note.steps});
  return heard;
}

TEST(Music, RisesOnTheBeatFallsAtTheBarAndChangesPieceOnTheBeat) {
  const Score score = sketch("chords C\np c4:1 c4 c4 c4\nq g5:4");
  const Score other = sketch("chords C\np a3:4");
  Sequencer sequencer;
  sequencer.request(&score, calm);
  EXPECT_THAT(next_step(sequencer), ElementsAre(60, 1));
  sequencer.request(&score, peril);
  EXPECT_THAT(next_step(sequencer), ElementsAre(60, 1));
  EXPECT_THAT(next_step(sequencer), ElementsAre(79, 2));
  sequencer.request(&score, calm);
  EXPECT_THAT(next_step(sequencer), ElementsAre());
  EXPECT_THAT(next_step(sequencer), ElementsAre(60, 1));
  sequencer.request(&other, calm);
  EXPECT_THAT(next_step(sequencer), ElementsAre(60, 1));
  EXPECT_THAT(next_step(sequencer), ElementsAre(57, 4));
}

/// A mixer whose speaker keeps what it is given.
struct ListeningRoom {
  struct Ear : Speaker {
    explicit Ear(ListeningRoom& owner) : room(&owner) {}
    void add_clip(std::span<const std::int16_t> /*samples*/, int /*rate*/) override {}
    void play(std::size_t /*clip*/, const ClipPlayback& playback) override { room->gains.push_back(playback.gain); }
    void start_stream(StreamSource source, int /*rate*/) override { room->stream = std::move(source); }
    void set_master_gain(float /*gain*/) override {}
    ListeningRoom* room;
  };

  /// Returns the stream's level in decibels of full scale, over so many chunks of 32 ms.
  double listen(int chunks) {
    std::int64_t sum = 1;
    std::array<std::int16_t, 2 * Speaker::stream_frames> samples{};
    for (int chunk = 0; chunk < chunks; ++chunk) {
      stream(samples);
      for (const std::int64_t sample : samples) {
        sum += sample * sample;
        clipped = clipped || sample >= 32000 || sample <= -32000;
      }
    }
    return 10 * std::log10(static_cast<double>(sum) / chunks / samples.size() / 32768 / 32768);
  }

  Speaker::StreamSource stream;
  std::vector<float> gains;
  bool clipped = false;
  Mixer mixer{std::make_unique<Ear>(*this)};
};

TEST(Music, IsNeverSilentAndNeverClipsThroughEveryChange) {
  ListeningRoom room;
  for (const std::string& name : shipped_pieces()) {
    for (const DangerLevel danger : {calm, peril}) {
      room.mixer.set_mood({.piece = name, .danger = danger});
      for (int third = 0; third < 9; ++third) {
        const double level = room.listen(10);
        EXPECT_TRUE(level > -35 && level < -10) << name << " at " << level;
      }
    }
  }
  EXPECT_FALSE(room.clipped);
}

TEST(Music, AndEffectsHaveTheirOwnSliders) {
  ListeningRoom room;
  room.mixer.set_mood({.piece = "boss", .theme = "crypt"});
  room.mixer.set_volumes({.music = 0, .effects = 0});
  room.mixer.play(Sound::blast);
  EXPECT_LT(room.listen(20), -100);
  room.mixer.set_volumes({.music = 1, .effects = 0});
  EXPECT_GT(room.listen(20), -30);
  room.mixer.set_volumes({.music = 0, .effects = 1});
  room.mixer.play(Sound::click);
  EXPECT_THAT(room.gains, ElementsAre(0, 1));
}

TEST(Ambience, FillsEveryThemeAndACryptRingsLongerThanAMeadow) {
  ListeningRoom room;
  room.mixer.set_volumes({.music = 0});
  std::map<std::string_view, double> tails;
  for (const std::string_view theme : {"meadow", "foundry", "crypt", "glacier"}) {
    for (const AmbientCall& call : find_ambience(theme)->calls) EXPECT_TRUE(find_sound("ambience", call.sound));
    room.mixer.set_mood({.theme = theme});
    room.listen(50);
    const double quiet = room.listen(10);
    EXPECT_GT(quiet, -48) << theme;
    room.mixer.play(Sound::blast);
    room.listen(20);
    tails[theme] = room.listen(10);
    EXPECT_GT(tails[theme], quiet) << theme;
  }
  EXPECT_GT(tails["crypt"], tails["meadow"] + 6);
}

TEST(Sounds, SoftenInACrowdAndRecover) {
  ListeningRoom room;
  for (int blast = 0; blast < 10; ++blast) room.mixer.play(Sound::blast);
  EXPECT_EQ(room.gains.front(), 1);
  EXPECT_LT(room.gains.back(), 0.4);
  room.listen(100);
  room.mixer.play(Sound::blast);
  EXPECT_GT(room.gains.back(), 0.98);
}

TEST(Moods, FollowTheFightAndOutlastIt) {
  const Map map;
  Frame frame{.map = &map, .own = {.presence = Presence::alive, .health = 100}};
  HudState hud_state;
  MatchStatus& match = hud_state.match_state.match = {.mode = ModeKind::horde};
  MoodTracker moods;
  const auto after = [&](Duration time) { return moods.follow(frame, hud_state, time); };
  frame.bodies = {{.state = {.kind = BodyKind::pickup}}, {.state = {.kind = BodyKind::enemy}, .place = {30, 0}}};
  EXPECT_EQ(after(1s).danger, calm);
  frame.bodies.assign(2, {.state = {.kind = BodyKind::enemy}});
  EXPECT_EQ(after(1s).danger, fight);
  frame.own.health = 20;
  EXPECT_EQ(after(1s).danger, peril);
  frame.bodies.clear();
  EXPECT_EQ(after(4s).danger, peril);
  EXPECT_EQ(after(2s).danger, fight);
  EXPECT_EQ(after(3s).danger, calm);

  EXPECT_EQ(after(1s).piece, "meadow");
  match.boss = 0;
  EXPECT_EQ(after(1s).piece, "boss");
  match = {.mode = ModeKind::ctf};
  EXPECT_EQ(after(1s).piece, "versus");
  match = {.mode = ModeKind::horde, .phase = Phase::finished, .winner = Team::monsters};
  EXPECT_EQ(after(1s).piece, "lost");
  match.winner = Team::blue;
  EXPECT_EQ(after(1s).piece, "won");
}

}  // namespace
}  // namespace gridfire
