#include "server/room/people/bots.hpp"

#include <algorithm>
#include <utility>

#include "common/map/ray.hpp"
#include "server/sim/squads.hpp"
#include "server/sim/things/contacts.hpp"

namespace gridfire {
namespace {

constexpr Fixed shot_sight = tiles(8);

/// The nearest person who is still in the fight, for a bot of their party to follow.
std::optional<Vec> nearest_person(const World& world, Vec here) {
  std::optional<Vec> nearest;
  for (const Player& player : world.players) {
    if (player.bot || (player.presence != Presence::alive && player.presence != Presence::downed)) continue;
    const Vec place = player.avatar.runner.place;
    if (!nearest || squared(place - here) < squared(*nearest - here)) nearest = place;
  }
  return nearest;
}

/// A bot follows a mate who is down, or else a person of its squad, or else the squad's first bot.
std::optional<Vec> squad_leader(const World& world, const Player& own) {
  const auto squad = squad_of(world, own);
  if (squad.empty()) return std::nullopt;
  const Player* leader = std::ranges::min(
      squad, {}, [](const Player* one) { return std::tuple(!one->has_body(), one->alive(), one->bot, one); });
  return leader == &own ? std::nullopt : std::optional(leader->place());
}

bool is_provoked(const World& world, const Player& own) {
  const auto was_hit = [&](const Player* one) { return one->alive() && world.now < one->hit_at + 4s; };
  return was_hit(&own) || std::ranges::any_of(squad_of(world, own), was_hit);
}

}  // namespace

void Bots::add(EntityId player) { pilots_.insert_or_assign(player, Pilot(level(), random_.next())); }

void Bots::remove(EntityId player) { pilots_.erase(player); }

void Bots::restart() {
  paths_ = {};
  indexed_at_ = Tick::min();
  for (auto& [player, pilot] : pilots_) pilot = Pilot(level(), random_.next());
}

void Bots::gather_bodies(const World& world, EntityId player) {
  const HistoryFrame& frame = *world.history.at(world.now);
  const Player& own = world.players[index_of(player)];
  const Vec here = own.avatar.runner.place;
  frame.index.for_each_in(area_around(here, half_view), [&](const SpatialIndex::Entry& entry) {
    const Body& body = frame.bodies[entry.item];
    const bool rival = body.state.kind == BodyKind::player && body.id != player && opposed(own.team, body.state.team);
    if (!rival ||
        (!is_concealed(world, world.player(body.id), here) && in_sight(world.grid(), here, place_of(body.spot)))) {
      bodies_.push_back(body);
    }
  });
  std::ranges::sort(bodies_, {}, &Body::id);
}

void Bots::gather_shots(const World& world, Vec here) {
  if (std::exchange(indexed_at_, world.now) != world.now) {
    entries_.clear();
    for (std::uint32_t i = 0; i < world.bullets.size(); ++i) {
      if (world.bullets[i].cause.team == Team::monsters)
        entries_.push_back({spot_of(world.bullets[i].flight.place), i});
    }
    hostile_bullets_.rebuild(entries_, world.grid());
  }
  hostile_bullets_.for_each_in(area_around(here, {shot_sight, shot_sight}), [&](const SpatialIndex::Entry& entry) {
    const Bullet& bullet = world.bullets[entry.item];
    const Flight& flight = bullet.flight;
    const Weapon& gun = world.rules.weapon(bullet.weapon);
    shots_.push_back({bullet.id, flight.place, flight.velocity, flight.place + flight.velocity * int{flight.ticks_left},
                      gun.radius, gun.path == Path::lobbed ? gun.splash : Fixed{}});
  });
}

void Bots::think(const World& world, const MatchStatus& status, std::span<Input> inputs_by_id) {
  const bool party = world.sides() == Sides::party;
  for (const ThingChange& change : world.things.changes) paths_.follow(change.edit.cell);
  if (skill_ == Level::easy && !pilots_.empty()) {
    const bool allied = party && std::ranges::any_of(world.players, &Player::is_playing_person);
    if (std::exchange(allied_, allied) != allied) restart();
  }
  for (auto& [id, pilot] : pilots_) {
    const Player& player = world.players[index_of(id)];
    Input& input = inputs_by_id[index_of(id)];
    const bool crawls = player.presence == Presence::downed && player.avatar.crawling;
    if (player.presence != Presence::alive && !crawls) {
      input = {};
      input.aim = player.aim;
      input.presses = player.avatar.answered;
      continue;
    }
    bodies_.clear();
    shots_.clear();
    std::optional<Vec> leader;
    if (pilot.scans_at(world.now)) {
      gather_bodies(world, id);
      if (!world.enemies.empty()) gather_shots(world, player.place());
      if (party) leader = nearest_person(world, player.avatar.runner.place);
    }
    if (pilot.scans_at(world.now) && player.squad != Team::none) leader = squad_leader(world, player);
    input = pilot.steer({*world.map, world.rules, status, world.now, id, player.team, player.avatar, bodies_, leader,
                         shots_, &world.grid(), pilot.scans_at(world.now) && is_provoked(world, player)},
                        paths_);
  }
}

std::string bot_name(int number) {
  static constexpr std::array<std::string_view, 24> signs{
      "Flint",   "Juniper",  "Rivet", "Moth",  "Tinder",  "Pebble",  "Kestrel", "Dynamo",
      "Nettle",  "Sprocket", "Ember", "Quill", "Bramble", "Gasket",  "Wren",    "Cinder",
      "Thistle", "Piston",   "Newt",  "Fuse",  "Clover",  "Ratchet", "Heron",   "Soot"};
  const auto index = static_cast<std::size_t>(number);
  const std::string sign(signs[index % signs.size()]);
  return index < signs.size() ? sign : sign + " " + std::to_string(index / signs.size() + 1);
}

}  // namespace gridfire
