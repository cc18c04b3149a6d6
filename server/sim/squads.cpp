#include "server/sim/squads.hpp"

#include <algorithm>
#include <tuple>

namespace gridfire {

void form_squads(World& world) {
  const int size = world.settings.squad_size;
  if (size < 2) return;
  std::vector<Player*> queue;
  for (Player& player : world.players) {
    player.squad = player.team = Team::none;
    if (player.alive()) queue.push_back(&player);
  }
  std::ranges::sort(queue, {}, [](const Player* player) {
    return std::tuple(player->assigned == Team::none, player->bot, player->entered_at, player);
  });

  // In the largest crowds, pairs would run out of numbers, and so squads grow.
  const int players = static_cast<int>(queue.size());
  const int count = std::clamp((players + size - 1) / size, 2, max_teams);
  auto& squads = world.lookups.squads;
  squads.assign(count, {});
  const auto share_of = [&](int squad) { return players / count + (squad < players % count ? 1 : 0); };
  int next = 0;
  for (Player* player : queue) {
    int squad = player->assigned.number - 1;
    if (squad < 0 || squad >= count || std::ssize(squads[squad]) >= std::min(size, players - 1)) {
      while (next + 1 < count && std::ssize(squads[next]) >= share_of(next)) ++next;
      squad = next;
    }
    squads[squad].push_back(world.id_of(*player));
    player->squad = player->team = Team{static_cast<std::uint16_t>(squad + 1)};
  }
}

BoundedVector<const Player*, max_squad_size> squad_of(const World& world, const Player& player) {
  BoundedVector<const Player*, max_squad_size> members;
  if (player.squad == Team::none) return members;
  for (const EntityId id : world.lookups.squads[player.squad.number - 1]) {
    if (world.player(id).squad == player.squad) members.push_back(&world.player(id));
  }
  return members;
}

bool is_in_the_running(const World& world, const Player& player) {
  return player.has_body() || std::ranges::any_of(squad_of(world, player), &Player::has_body);
}

bool has_living_mate(const World& world, const Player& player) {
  return std::ranges::any_of(squad_of(world, player),
                             [&](const Player* mate) { return mate != &player && mate->alive(); });
}

}  // namespace gridfire
