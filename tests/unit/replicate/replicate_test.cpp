#include <gtest/gtest.h>

#include "server/replicate/replicator.hpp"
#include "tests/support/crowd/crowd.hpp"

namespace gridfire {
namespace {

/// A party in one room, so that nobody is hidden.
Crowd party_in_a_room(int players, std::uint8_t weapon = 0) {
  return Crowd({.size = {26, 16},
                .players = players,
                .mode = ModeKind::horde,
                .pillars = 0,
                .weapon = weapon,
                .harmless = true});
}

void expect_the_nearest_of(int players) {
  Crowd crowd = party_in_a_room(players);
  const World& world = crowd.match.world();
  Interest interest;
  Snapshot snapshot;
  for (int limit = 1; limit <= 120; ++limit) {
    crowd.step();
    Viewer viewer{.player = entity_at(limit % players), .body_limit = limit};
    const Viewpoint viewpoint = choose_viewpoint(viewer, world, {}, snapshot);
    interest.choose(viewer, viewpoint, world, snapshot.view);

    std::vector<Body> nearest = world.history.at(world.now)->bodies;
    std::erase_if(nearest, [&](const Body& body) { return body.id == nobody || !viewpoint.area.contains(body.spot); });
    std::ranges::sort(nearest, {}, [&](const Body& body) {
      const Spot gap = body.spot - snapshot.eye();
      return std::tuple(body.id != viewer.player, gap.x * gap.x + gap.y * gap.y, body.id);
    });
    nearest.resize(std::min<std::size_t>(limit, nearest.size()));
    std::ranges::sort(nearest, {}, &Body::id);
    ASSERT_EQ(snapshot.view.bodies, nearest) << limit;
  }
}

TEST(InACrowd, ExactlyTheNearestBodiesAreChosen) { expect_the_nearest_of(400); }
TEST(AmongFew, ExactlyTheNearestBodiesAreChosen) { expect_the_nearest_of(60); }

TEST(AView, FindsEachOfItsBodiesAndNoOther) {
  View view;
  for (std::size_t size = 0; size < 20; view.bodies.push_back({.id = entity_at(2 * size++ + 1)})) {
    for (std::size_t id = 0; id < 2 * size + 3; ++id) {
      EXPECT_EQ(view.find(entity_at(id)), id % 2 == 1 && id / 2 < size ? &view.bodies[id / 2] : nullptr);
    }
  }
}

TEST(ALatecomer, IsSentEachBulletInTheAirOnceAndForgetsItWhenItLands) {
  constexpr std::uint8_t shotgun = 2;
  Crowd crowd = party_in_a_room(8, shotgun);
  const World& world = crowd.match.world();
  Viewer viewer{.player = entity_at(0)};
  const auto of_others = [&](const Bullet& bullet) { return bullet.cause.attacker != viewer.player; };
  while (std::ranges::none_of(world.bullets, of_others)) crowd.step();

  Replicator replicator;
  std::array<std::uint8_t, 1150> room{};
  std::vector<std::ptrdiff_t> bullets_sent;
  const auto in_the_air_at_first = std::ranges::count_if(world.bullets, of_others);
  for (int packet = 0; packet < 150; ++packet, crowd.step()) {
    replicator.observe(world);
    // With this much lag, the margin takes in the whole room.
    const WrittenSnapshot written = replicator.write(viewer, world, {.lag = most_rewind_on_enemies}, room);
    bullets_sent.push_back(std::ranges::count_if(replicator.snapshot().events, [](const NumberedEvent& item) {
      return std::holds_alternative<BulletSeen>(item.event.what);
    }));
    viewer.sent(replicator.snapshot(), written.event_count, packet);
    viewer.settled(packet, true);
    ASSERT_LE(viewer.known_bullets.size(), world.bullets.size());
  }
  // All later ones come from shots that it was sent.
  std::vector<std::ptrdiff_t> expected(bullets_sent.size());
  expected.front() = in_the_air_at_first;
  EXPECT_EQ(bullets_sent, expected);
}

}  // namespace
}  // namespace gridfire
