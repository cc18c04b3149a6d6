#include "client/game/backdrop.hpp"

#include <gtest/gtest.h>

#include "client/local/exhibition.hpp"
#include "common/core/random.hpp"

namespace gridfire {
namespace {

Entropy entropy_of(std::uint64_t seed) {
  return [random = Random{seed}](ByteSpan out) mutable {
    for (std::uint8_t& byte : out) byte = static_cast<std::uint8_t>(random.next());
  };
}

int count_of(BodyKind kind, const Frame& frame) {
  return static_cast<int>(std::ranges::count(frame.bodies, kind, [](const SeenBody& body) { return body.state.kind; }));
}

TEST(TheBackdrop, ShowsAFightInItsFirstFrame) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Backdrop backdrop(start_exhibition, entropy_of(seed));
    const Frame& frame = backdrop.advance({});
    EXPECT_EQ(frame.own.presence, Presence::spectating) << seed;
    EXPECT_GE(count_of(BodyKind::player, frame), 1) << seed;
    EXPECT_GE(count_of(BodyKind::enemy, frame), 3) << seed;
    EXPECT_FALSE(frame.bullets.empty()) << seed;
  }
}

TEST(TheBackdrop, HasShotsInEveryQuarterOfAMinuteAndGoesOnAfterItsMatchEnds) {
  Backdrop backdrop(start_exhibition, entropy_of(1));
  const int first_scene = backdrop.advance({}).scene_number;
  int scene = first_scene;
  for (int quarter = 0; quarter < 4 * 30 && scene == first_scene; ++quarter) {
    std::int64_t shots = 0;
    for (Duration time{}; time < 15s; time += 100ms) {
      const Frame& frame = backdrop.advance(100ms);
      shots += std::ranges::count(frame.cues, CueKind::shot, &Cue::kind);
      scene = frame.scene_number;
    }
    ASSERT_GT(shots, 0) << "in quarter " << quarter;
  }
  EXPECT_NE(scene, first_scene);
}

TEST(TheBackdrop, StandsStillWhileItIsNotShown) {
  Backdrop backdrop(start_exhibition, entropy_of(1));
  const Tick left_at = backdrop.advance({}).tick;
  EXPECT_LT(backdrop.advance(1h).tick, left_at + Ticks(1s));
}

}  // namespace
}  // namespace gridfire
