#include "server/sim/spawning.hpp"

#include "common/core/error.hpp"
#include "common/map/ray.hpp"
#include "common/rules/slide.hpp"

namespace gridfire {
namespace {

/// A place with no opponent within this is ideal. If all spawns have one within `tolerable_gap`, other cells are tried.
constexpr Fixed safe_gap = tiles(14);
constexpr Fixed tolerable_gap = tiles(6);
constexpr int usual_spawns_tried = 8;
constexpr int most_spawns_tried = 16;
/// A map with more spawns than this is made for a crowd, in which a safe spawn takes longer to find.
constexpr int many_spawns = 128;
constexpr int most_strolls = 48;
constexpr int strolls_for_safety = 6;
constexpr std::size_t least_spawns_for_rivals = 4;
constexpr std::size_t newcomers_checked = 32;
constexpr std::int64_t occupied = -1;

std::size_t claim_of(Cell cell) { return cell.y % 128 * 128 + cell.x % 128; }

/// Returns the squared distance to the nearest opponent, or `occupied`. One behind a wall counts as twice as far.
/// The search stops once the answer is no better than `to_beat`.
std::int64_t safety_of(const World& world, const Player& player, Cell cell, std::int64_t to_beat) {
  if (world.lookups.claimed[claim_of(cell)]) return occupied;
  const Vec place = centre_of(cell);
  const EntityId id = world.id_of(player);
  std::int64_t safety = squared(safe_gap);
  const auto weigh = [&](Vec other, Team team) {
    const std::int64_t gap = squared(other - place);
    if (gap < squared(player_radius * 2)) safety = occupied;
    if (gap >= safety || safety <= to_beat || !opposed(player.team, team)) return;
    safety = std::min(safety, in_sight(world.grid(), place, other) ? gap : gap * 4);
  };

  const std::span<const EntityId> newcomers = world.lookups.newcomers;
  for (const EntityId other : newcomers.last(std::min(newcomers.size(), newcomers_checked))) {
    if (other != id) weigh(world.player(other).place(), world.player(other).team);
  }
  const HistoryFrame& frame = world.latest_frame();
  for (const Fixed reach : {tiles(1), tiles(4), safe_gap}) {
    frame.index.for_each_in(area_around(place, {reach, reach}), [&](SpatialIndex::Entry entry) {
      const Body& body = frame.bodies[entry.item];
      const bool is_fighter =
          body.state.kind <= BodyKind::enemy || (body.state.is(breakable) && body.state.owner != nobody);
      if (body.id != id && is_fighter) weigh(place_of(body.spot), body.state.team);
    });
    if (safety <= std::max(squared(reach), to_beat)) break;
  }
  return safety;
}

/// Returns the cell of a living member of the party, once the party has had time to leave its spawns.
std::optional<Cell> cell_of_party(World& world, const Player& player) {
  if (world.sides() != Sides::party || !world.counts() || world.now < world.began_at + 5s) return std::nullopt;
  const std::size_t first = world.random.below(static_cast<int>(world.players.size()));
  for (std::size_t i = 0; i < world.players.size(); ++i) {
    const Player& other = world.players[(first + i) % world.players.size()];
    if (&other != &player && other.alive() && !other.avatar.runner.airborne()) return cell_of(other.place());
  }
  return std::nullopt;
}

/// Without `team`, it returns every team's markers.
std::vector<Cell> cells_marked(const World& world, MarkerKind kind, std::optional<Team> team = std::nullopt) {
  std::vector<Cell> cells;
  for (const Marker& marker : world.map->markers) {
    const bool wanted = marker.kind == kind && marker.team == team.value_or(marker.team);
    if (wanted && !stops_feet(world.grid().at(marker.cell))) cells.push_back(marker.cell);
  }
  return cells;
}

/// Returns the team's own spawns, or else the neutral ones well on its flag's side of the map, or else its flag's cell.
std::vector<Cell> spawns_of_team(const World& world, Team team, Team rival) {
  std::vector<Cell> cells = cells_marked(world, MarkerKind::spawn, team);
  const std::vector<Cell> own_flag = cells_marked(world, MarkerKind::flag, team);
  const std::vector<Cell> rival_flag = cells_marked(world, MarkerKind::flag, rival);
  if (!cells.empty() || own_flag.empty() || rival_flag.empty()) return cells;
  cells = cells_marked(world, MarkerKind::spawn, Team::none);
  std::erase_if(cells, [&](Cell cell) {
    const Vec place = centre_of(cell);
    return squared(place - centre_of(own_flag[0])) * 2 > squared(place - centre_of(rival_flag[0]));
  });
  return cells.empty() ? own_flag : cells;
}

}  // namespace

void gather_spawns(World& world) {
  auto& [anyone, blue, red] = world.lookups.spawns;
  anyone = cells_marked(world, MarkerKind::spawn);
  if (anyone.empty()) throw Error("the map has no spawn on walkable ground");
  const std::vector<Cell> neutral = cells_marked(world, MarkerKind::spawn, Team::none);

  if (world.sides() == Sides::two_teams) {
    blue = spawns_of_team(world, Team::blue, Team::red);
    red = spawns_of_team(world, Team::red, Team::blue);
  } else if (world.sides() == Sides::party) {
    blue = neutral.empty() ? cells_marked(world, MarkerKind::spawn, Team::blue) : neutral;
  } else if (anyone.size() < least_spawns_for_rivals) {
    for (const MarkerKind kind : {MarkerKind::flag, MarkerKind::pickup}) {
      std::ranges::copy(cells_marked(world, kind), std::back_inserter(anyone));
    }
  }
  for (std::vector<Cell>* own : {&blue, &red}) {
    if (own->empty()) *own = anyone;
  }
}

Vec choose_spawn(World& world, const Player& player) {
  const std::optional<Cell> party = cell_of_party(world, player);
  const std::span<const Cell> spawns =
      party ? std::span(&*party, 1) : std::span<const Cell>(world.lookups.spawns_of(player.team));
  const int count = static_cast<int>(spawns.size());

  Cell best;
  std::int64_t best_safety = INT64_MIN;
  const auto consider = [&](Cell cell) {
    const std::int64_t safety = safety_of(world, player, cell, best_safety);
    if (safety <= best_safety) return;
    best_safety = safety;
    best = cell;
  };

  // The tries are spread over the whole list, because neighbours in it are neighbours on the map.
  const int first = world.random.below(count);
  const int tried = std::min(count, count > many_spawns ? most_spawns_tried : usual_spawns_tried);
  for (int i = 0; i < tried && best_safety < squared(safe_gap); ++i)
    consider(spawns[(first + i * count / tried) % count]);

  // A team stays near its spawns. A player without one may start anywhere.
  const int stride = player.team == Team::none ? 8 : 2;
  for (int i = 1; i <= most_strolls && best_safety < (i <= strolls_for_safety ? squared(tolerable_gap) : 0); ++i) {
    const Cell from = spawns[world.random.below(count)];
    consider(stroll(world.grid(), from, i * stride, world.random));
  }
  return centre_of(best);
}

std::optional<Vec> place_near(const Grid& grid, Vec wanted) {
  constexpr int reach = 8;
  const Vec snapped{{wanted.x.raw & -runner_grain.raw}, {wanted.y.raw & -runner_grain.raw}};
  if (grid.contains(cell_of(snapped)) && fits(grid, {player_radius}, snapped)) return snapped;
  std::optional<Vec> nearest;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const Cell cell = cell_of(wanted) + Cell{x, y};
      if (stops_feet(grid.footing(cell))) continue;
      if (!nearest || squared(centre_of(cell) - wanted) < squared(*nearest - wanted)) nearest = centre_of(cell);
    }
  }
  return nearest;
}

void claim_place(World& world, const Player& player) {
  world.lookups.newcomers.push_back(world.id_of(player));
  world.lookups.claimed.set(claim_of(cell_of(player.place())));
}

Cell stroll(const Grid& grid, Cell from, int steps, Random& random) {
  constexpr std::array<Cell, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const int longest_leg = steps / 2 + 1;
  while (steps > 0) {
    const Cell way = ways[random.below(4)];
    int leg = std::min(random.between(1, longest_leg), steps);
    for (--steps; leg > 0 && !stops_feet(grid.footing(from + way)); --leg, --steps) from = from + way;
  }
  return from;
}

}  // namespace gridfire
