#include "server/replicate/viewpoint.hpp"

#include "server/sim/squads.hpp"

namespace gridfire {
namespace {

/// With the spare ticks in the lead, this keeps a large body from popping in at the view's edge.
constexpr Fixed view_margin = tiles(1, 4);

/// A player in the match may follow only its own side. In a royale that holds, even for one who spectates, until its
/// whole squad is out.
bool may_follow(const World& world, const Player& viewer, const Player& other) {
  if (!other.alive()) return false;
  if (world.is_closed()) return !opposed(viewer.squad, other.squad) || !is_in_the_running(world, viewer);
  return viewer.presence == Presence::spectating || !opposed(viewer.team, other.team);
}

int seconds_to_respawn(const World& world, const Player& player) {
  if (!player.respawn_at) return 0;
  return std::max(0, static_cast<int>(std::chrono::ceil<std::chrono::seconds>(*player.respawn_at - world.now).count()));
}

Onlooker place_camera(Viewer& viewer, const World& world) {
  const Player& player = world.players[index_of(viewer.player)];
  const bool stays_put =
      player.presence == Presence::downed || (player.presence == Presence::dead && player.respawn_at);
  if (stays_put) {
    viewer.watching = nobody;
  } else if (viewer.watching == nobody || !may_follow(world, player, world.players[index_of(viewer.watching)])) {
    watch_next(viewer, world);
  }

  if (viewer.watching != nobody) {
    viewer.eye = world.players[index_of(viewer.watching)].avatar.runner.place;
  } else if (player.presence == Presence::downed) {
    viewer.eye = player.avatar.runner.place;
  } else if (viewer.eye == Vec{}) {
    viewer.eye = centre_of({world.map->grid.width() / 2, world.map->grid.height() / 2});
  }
  return {.presence = player.presence > Presence::alive ? player.presence : Presence::spectating,
          .team = world.is_closed() && viewer.watching != nobody ? world.player(viewer.watching).team : player.team,
          .watching = viewer.watching,
          .eye = spot_of(viewer.eye),
          .respawn_seconds = seconds_to_respawn(world, player)};
}

}  // namespace

void watch_next(Viewer& viewer, const World& world) {
  const Player& player = world.players[index_of(viewer.player)];
  const std::size_t start = index_of(viewer.watching == nobody ? viewer.player : viewer.watching);
  // In a royale the camera goes from the fallen to whoever felled them.
  const Player& last = world.players[start];
  if (world.is_closed() && !last.alive() && last.felled_by != nobody &&
      may_follow(world, player, world.player(last.felled_by))) {
    viewer.watching = last.felled_by;
    return;
  }
  viewer.watching = nobody;
  for (std::size_t step = 1; step <= world.players.size() && viewer.watching == nobody; ++step) {
    const std::size_t slot = (start + step) % world.players.size();
    if (may_follow(world, player, world.players[slot])) viewer.watching = entity_at(slot);
  }
}

Viewpoint choose_viewpoint(Viewer& viewer, const World& world, Lag lag, Snapshot& snapshot) {
  const Player& player = world.players[index_of(viewer.player)];
  snapshot.offer = player.playing() ? player.offer : std::nullopt;
  if (player.alive() || (player.presence == Presence::downed && player.avatar.crawling)) {
    viewer.watching = nobody;
    viewer.eye = player.avatar.runner.place;
    snapshot.self = player.avatar;
    snapshot.respawn_seconds = seconds_to_respawn(world, player);
  } else {
    snapshot.self = place_camera(viewer, world);
  }

  const EntityId body = viewer.watching == nobody ? viewer.player : viewer.watching;
  // An opponent must be in the snapshot before the one in which it shows, and that one may be lost.
  const Ticks ahead = std::chrono::ceil<Ticks>(std::min<Lag>(lag, most_rewind_on_enemies)) + Ticks{6};
  const Fixed lead = Fixed{raised(run_speed.raw, std::max<int>(player.avatar.build.stats[Stat::speed], 0))} *
                     static_cast<int>(ahead.count());
  const auto reach = [&](Fixed half) { return std::min(half + view_margin + lead, viewer.crowd_reach); };
  return {.body = body,
          .team = world.players[index_of(body)].team,
          .eye = viewer.eye,
          .lead = lead,
          .area = area_around(viewer.eye, {reach(half_view.x), reach(half_view.y)}),
          .from_above = world.status.dropping};
}

}  // namespace gridfire
