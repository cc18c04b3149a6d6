#include "server/sim/modes/campaign_aims.hpp"

#include <fmt/format.h>

#include <tuple>

#include "common/map/ray.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/modes/mode.hpp"
#include "server/sim/modes/party.hpp"
#include "server/sim/players.hpp"
#include "server/sim/things/things.hpp"

namespace gridfire {
namespace {

constexpr Fixed touching_reach = tiles(5, 4);
constexpr Ticks time_to_hold = 35s;
constexpr Ticks siege_time = 45s;
constexpr Ticks core_return = 30s;
/// An aim calls for this per cent of the enemies that face a party at once in a horde.
constexpr int aim_crowding = 45;

Player* player_at(World& world, Cell cell, Fixed reach) {
  const Vec place = centre_of(cell);
  return nearest_player(world, place, {reach, reach}, [&](const Player& one) {
    return within(one.place(), place, reach) && in_sight(world.grid(), one.place(), place);
  });
}

/// Rules that have no rooted enemy get a common one.
int nest_kind(World& world) {
  const auto& kinds = world.rules.enemies;
  const auto* nest = std::ranges::find_if(kinds, [](const EnemyKind& kind) { return kind.rooted && !kind.boss; });
  return nest == kinds.end() ? any_common_kind(world) : static_cast<int>(nest - kinds.begin());
}

/// What a nest summons has the same home, so the kind tells them apart.
const Enemy* nest_of(const World& world, Cell lair, int kind) {
  const auto nest = std::ranges::find_if(world.enemies, [&](const Enemy& enemy) {
    return enemy.alive() && enemy.duty == Duty::guard && enemy.home == lair && enemy.kind == kind;
  });
  return nest == world.enemies.end() ? nullptr : &*nest;
}

}  // namespace

void CampaignAims::begin(World& world) {
  for (const Marker& marker : world.map->markers) {
    const std::optional<Aim> aim = aim_of(marker);
    if (aim == Aim::socket) sockets_.push_back(marker.cell);
    if (!aim || aim == Aim::socket) continue;
    Site& site = sites_.emplace_back(Site{.aim = *aim, .cell = marker.cell});
    if (aim != Aim::lair || world.rules.enemies.empty()) continue;
    site.nest_kind = nest_kind(world);
    spawn_enemy(world, site.nest_kind, marker.cell, Duty::guard);
  }
  std::ranges::sort(sites_, {}, [](Site site) { return std::tuple(site.aim, site.cell.y, site.cell.x); });
}

void CampaignAims::step(World& world, bool boss_lives) {
  // Pylons and lairs are done in any order, and the others one at a time.
  for (std::size_t i = 0; i < sites_.size() && (i == 0 || sites_[i].aim <= Aim::lair); ++i) {
    if (work_on(world, sites_[i], boss_lives)) return complete(world, i);
  }
}

bool CampaignAims::work_on(World& world, Site site, bool boss_lives) {
  switch (site.aim) {
    case Aim::pylon:
      return player_at(world, site.cell, touching_reach) != nullptr;
    case Aim::lair:
      return world.every(beat) && nest_of(world, site.cell, site.nest_kind) == nullptr;
    case Aim::core:
      return carry_core(world, site.cell);
    case Aim::zone:
      return hold_zone(world, site.cell);
    case Aim::horn:
      return outlast_horn(world, site.cell);
    case Aim::socket:
    case Aim::boss:
      break;
  }
  return !boss_lives;
}

bool CampaignAims::carry_core(World& world, Cell home) {
  if (carrier_ != nobody && !world.player(carrier_).carrying) {
    carrier_ = nobody;
    due_ = world.now + core_return;
  }
  if (carrier_ == nobody) {
    if (due_ && world.now >= *due_) core_ = std::nullopt;
    Player* finder = player_at(world, core_.value_or(home), touching_reach);
    if (finder == nullptr) return false;
    finder->carrying = true;
    carrier_ = world.id_of(*finder);
    world.announce(Milestone::core_taken, carrier_);
  }
  Player& carrier = world.player(carrier_);
  core_ = cell_of(footing(world, carrier));
  send_enemies(world);
  const auto is_reached = [&](Cell socket) { return within(carrier.place(), centre_of(socket), touching_reach); };
  if (std::ranges::none_of(sockets_, is_reached)) return false;
  carrier.carrying = false;
  return true;
}

bool CampaignAims::hold_zone(World& world, Cell zone) {
  if (player_at(world, zone, rally_radius) == nullptr) return false;
  send_enemies(world);
  return ++held_ >= time_to_hold;
}

bool CampaignAims::outlast_horn(World& world, Cell horn) {
  if (!due_) {
    if (player_at(world, horn, touching_reach) == nullptr) return false;
    world.status.deadline = due_ = world.now + siege_time;
    world.announce(Milestone::siege_began);
  }
  send_enemies(world);
  return world.now >= *due_;
}

void CampaignAims::send_enemies(World& world) {
  if (!world.every(WaveSender::period)) return;
  const int number = world.stage + 1;
  if (wave_.left() == 0) wave_ = deck_.draw(world, is_boss_wave(number) ? number + 1 : number);
  const auto is_guard = [](const Enemy& enemy) { return enemy.alive() && enemy.duty == Duty::guard; };
  sender_.send_groups(world, wave_, static_cast<int>(std::ranges::count_if(world.enemies, is_guard)), aim_crowding);
}

void CampaignAims::complete(World& world, std::size_t index) {
  sites_.erase(sites_.begin() + static_cast<std::ptrdiff_t>(index));
  held_ = {};
  due_.reset();
  core_.reset();
  carrier_ = nobody;
  world.status.deadline = world.ends_at;
  ++world.tally.objectives;
  world.announce(done() ? Milestone::way_opened : Milestone::aim_done);
  if (done()) signal_link(world, aim_link);
}

void CampaignAims::describe(World& world) const {
  const auto point_to = [&](BeaconKind kind, Cell cell) {
    if (world.status.beacons.size() < most_signposts) world.status.beacons.push_back({kind, Team::blue, cell});
  };
  const auto left = static_cast<int>(std::ranges::count(sites_, present(), &Site::aim));
  const Cell first = sites_.front().cell;
  switch (present()) {
    case Aim::pylon:
      for (int i = 0; i < left; ++i) point_to(BeaconKind::pylon, sites_[i].cell);
      return set_objective(world, "Find and touch ", left, " pylon");
    case Aim::lair:
      for (int i = 0; i < left; ++i) {
        if (const Enemy* nest = nest_of(world, sites_[i].cell, sites_[i].nest_kind))
          point_to(BeaconKind::lair, cell_of(nest->place));
      }
      return set_objective(world, "Destroy ", left, " nest");
    case Aim::core:
      if (carrier_ == nobody) point_to(BeaconKind::core, core_.value_or(first));
      for (std::size_t i = 0; i < sockets_.size() && carrier_ != nobody; ++i) point_to(BeaconKind::socket, sockets_[i]);
      return set_objective(world, carrier_ == nobody ? "Pick up the core" : "Bring the core to its socket");
    case Aim::zone:
      point_to(BeaconKind::rally, first);
      if (held_ == Ticks{0}) return set_objective(world, "Stand in the gold circle, and hold it");
      return set_objective(world, fmt::format("Stay in the gold circle: {}%", held_ * 100 / time_to_hold));
    case Aim::horn:
      if (!due_) point_to(BeaconKind::pylon, first);
      return set_objective(world, due_ ? "Stay alive until the way opens" : "Sound the horn when everyone is ready");
    case Aim::socket:
    case Aim::boss:
      return describe_boss_hunt(world);
  }
}

}  // namespace gridfire
