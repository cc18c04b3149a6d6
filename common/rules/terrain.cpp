#include "common/rules/terrain.hpp"

#include "common/core/random.hpp"

namespace gridfire {
namespace {

/// Adds `thing` and all that it can become without a signal.
void add_futures(std::span<const ThingKind> kinds, ThingId thing, ThingSet& futures) {
  if (futures.has(thing)) return;
  futures.add(thing);
  if (thing == ThingId::none) return;
  const ThingKind& kind = kinds[index_of(thing)];
  if (kind.health > 0) add_futures(kinds, kind.after_breaking, futures);
  if (kind.lifetime > Ticks{0}) add_futures(kinds, kind.after_time, futures);
  if (kind.after_touch) add_futures(kinds, *kind.after_touch, futures);
}

/// Folds `pick` over a rank for each future of `thing`.
int over_futures(std::span<const ThingKind> kinds, ThingId thing, const auto& rank_of, const auto& pick) {
  ThingSet futures;
  add_futures(kinds, thing, futures);
  int rank = rank_of(thing);
  for (std::size_t number = 0; number <= kinds.size(); ++number) {
    if (futures.has(static_cast<ThingId>(number))) rank = pick(rank, rank_of(static_cast<ThingId>(number)));
  }
  return rank;
}

Signposts signposts_of(std::span<const ThingKind> kinds) {
  Signposts signposts;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const ThingKind& kind = kinds[i];
    const bool gives = kind.health > 0 || kind.after_touch;
    if (kind.is_harmful()) signposts.harmful.add(thing_at(i));
    if (gives && stops_feet(kind.ground) && !stops_feet(surest_ground(kinds, thing_at(i)))) {
      signposts.yielding.add(thing_at(i));
    }
    if (gives && kind.signals != Signals::never) signposts.signalling.add(thing_at(i));
    if (kind.teleports) signposts.teleporting.add(thing_at(i));
  }
  return signposts;
}

std::uint64_t edit_hash(std::size_t index, ThingId thing) {
  return scramble(index << 8 | static_cast<std::size_t>(thing));
}

}  // namespace

Terrain::Terrain(const Map& map, std::span<const ThingKind> kinds)
    : drawn_(map.grid), grid_(map.grid), kinds_(kinds.size()) {
  for (std::size_t i = 0; i < kinds.size(); ++i) grounds_[i + 1] = kinds[i].ground;
  for (std::size_t i = 0; i < map.thing_names.size(); ++i) numbers_[i + 1] = find_thing(kinds, map.thing_names[i]);

  Signposts signposts = signposts_of(kinds);
  auto twins = std::make_shared<std::map<Cell, Cell>>();
  std::map<std::pair<ThingId, std::string_view>, Cell> single;
  drawn_.for_each_thing([&](Cell cell, ThingId) {
    const ThingId thing = original(cell);
    set(cell, thing);
    if (!signposts.teleporting.has(thing) || twins->size() >= max_linked_things) return;
    const auto [waiting, is_first] = single.try_emplace({thing, link_at(map, cell)}, cell);
    if (is_first) return;
    twins->insert({{cell, waiting->second}, {waiting->second, cell}});
    single.erase(waiting);
  });
  signposts.twins = std::move(twins);
  grid_.set_signposts(std::move(signposts));
  hash_ = 0;
}

ThingId Terrain::set(Cell cell, ThingId thing) {
  const ThingId was = grid_.thing(cell);
  const Ground ground = thing == ThingId::none ? drawn_.at(cell) : grounds_[static_cast<std::size_t>(thing)];
  if (ground != grid_.at(cell)) grid_.set(cell, ground);
  grid_.set_thing(cell, thing);
  hash_ ^= edit_hash(grid_.index(cell), was) ^ edit_hash(grid_.index(cell), thing);
  return was;
}

Ground surest_ground(std::span<const ThingKind> kinds, ThingId thing) {
  constexpr std::array by_rank{Ground::grass, Ground::water, Ground::wall};
  const auto rank_of = [&](ThingId one) {
    if (one == ThingId::none) return 0;
    const ThingKind& kind = kinds[index_of(one)];
    return stops_bullets(kind.ground) ? 2 : stops_feet(kind.ground) || kind.is_harmful() ? 1 : 0;
  };
  const auto best_of = [&](ThingId one) {
    return over_futures(kinds, one, rank_of, [](int a, int b) { return std::min(a, b); });
  };
  return by_rank[over_futures(kinds, thing, best_of, [](int a, int b) { return std::max(a, b); })];
}

}  // namespace gridfire
