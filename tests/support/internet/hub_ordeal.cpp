#include <fmt/core.h>

#include "tests/support/internet/hub_world.hpp"

namespace gridfire {
namespace {

/// A player hears a server before the server hears it. Two outages with no word between them are one, and may be
/// longer than a connection lasts.
bool all_are_heard(HubWorld& world) {
  const auto lines_read = [&] {
    std::uint64_t lines = 0;
    for (const WorldPlayer& player : world.players) lines += player.session->hud_state().news_count;
    return lines;
  };
  const std::uint64_t wanted = lines_read() + world.players.size() * world.players.size();
  for (WorldPlayer& player : world.players) player.session->say("Can you hear me?", false);
  return world.run_until([&] { return lines_read() >= wanted; });
}

}  // namespace

std::vector<std::string> run_hub_ordeal(std::uint64_t seed) {
  Random dice{seed};
  HubWorld world({}, seed);
  const auto any_gateway = [&] { return static_cast<Gateway>(dice.below(gateway_names.size())); };
  const Gateway home = any_gateway();
  WorldServer& server = world.host_at(world.machine_behind(home));

  LinkFaults faults{.delay = dice.between(5, 60) * 1ms};
  faults.loss = dice.below(11) / 100.0;
  faults.duplicate = dice.below(5) / 100.0;
  faults.reorder = dice.below(10) / 100.0;
  world.internet.backbone.faults = faults;
  const std::array gateways{any_gateway(), any_gateway()};
  for (const Gateway gateway : gateways) world.join(world.machine_behind(gateway), server);
  const auto all_play = [&] { return std::ranges::all_of(world.players, &WorldPlayer::playing); };
  if (!world.run_until(all_play)) return {"somebody could not join through the hub"};

  for (int mishap = 0; mishap < 3; ++mishap) {
    const int kind = dice.below(3);
    if (kind == 0) {
      world.hub.reset();
      world.run(dice.between(0, 8000) * 1ms);
      world.start_hub();
    } else {
      world.internet.renumber(kind == 1 ? *server.machine : *world.players[dice.below(gateways.size())].machine);
    }
    world.run(1500ms);
    if (!world.run_until(all_play) || !all_are_heard(world))
      return {fmt::format("somebody was dropped by mishap {}, of kind {}", mishap, kind)};
  }

  world.internet.backbone.faults = {.delay = faults.delay};
  const auto on_best_ways = [&] {
    return all_play() && std::ranges::equal(world.players, gateways, [&](const WorldPlayer& player, Gateway gateway) {
             return player.way->relayed() != can_be_direct(home, gateway);
           });
  };
  if (!world.run_until(on_best_ways)) return {"somebody stayed on the relay, or left it for no way"};
  if (world.internet.largest_datagram > max_udp_payload) return {"a datagram through the hub was too large"};
  return {};
}

}  // namespace gridfire
