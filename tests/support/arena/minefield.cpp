#include "tests/support/arena/minefield.hpp"

#include <cmath>

namespace gridfire {

std::shared_ptr<const Map> minefield(int barrels, Cell size) {
  Map map{.grid = Grid(size.x, size.y), .markers = {{.cell = {1, 2}}}};
  const int side = static_cast<int>(std::ceil(std::sqrt(barrels)));
  for (int i = 0; i < barrels; ++i) put_thing(map, {8 + i % side * 2, 2 + i / side * 2}, "barrel");
  return std::make_shared<Map>(std::move(map));
}

HostSettings minefield_settings() {
  HostSettings settings = quiet_settings();
  for (ThingKind& thing : settings.rules.things) thing.returns = {};
  return settings;
}

bool set_off_minefield(Arena& arena, Guest& guest, int barrels) {
  guest.input = {.aim = angle_of(centre_of({8, 2}) - arena.player(guest).place()), .firing = true};
  return arena.run_until([&] { return arena.world().tally.things_broken == barrels; }, 1min);
}

}  // namespace gridfire
