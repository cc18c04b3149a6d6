#include "client/session/bullets_in_flight.hpp"

#include "common/rules/hit.hpp"

namespace gridfire {

void BulletsInFlight::add(const OwnShot& shot) {
  const Weapon& weapon = rules_.weapon(shot.shot.weapon);
  if (weapon.most_in_flight == 0) return;
  std::erase_if(pellets_, [&](const Pellet& pellet) { return pellet.fired.number == shot.number; });
  for (int pellet = 0; pellet < pellets_of(shot.shot, rules_); ++pellet) {
    pellets_.push_back({shot, launch(shot.shot, pellet, rules_, grid_), shot.tick - Ticks{1}});
  }
}

InFlight BulletsInFlight::count(Tick tick) {
  InFlight counts{};
  for (Pellet& pellet : pellets_) {
    while (!pellet.flight.ended() && pellet.flown_to < tick - Ticks{1}) {
      pellet.flown_to += Ticks{1};
      if (meets_a_body(pellet, fly(pellet.flight, grid_))) pellet.flight.ticks_left = 0;
    }
    const bool in_the_air = pellet.fired.tick < tick && (!pellet.flight.ended() || tick <= pellet.flown_to);
    if (in_the_air) ++counts[index_of(pellet.fired.shot.weapon)];
  }
  return counts;
}

void BulletsInFlight::forget_before(Tick tick) {
  std::erase_if(pellets_, [&](const Pellet& pellet) { return pellet.flight.ended() && pellet.flown_to < tick; });
}

bool BulletsInFlight::meets_a_body(const Pellet& pellet, const Sweep& path) const {
  const Weapon& weapon = rules_.weapon(pellet.fired.shot.weapon);
  const Load load = load_of(weapon, pellet.fired.shot.boost);
  const Body* shooter = views_.newest()->find(self_);
  // A bullet that pierces is taken to fly on. If it does not, the next snapshot corrects the gun.
  if (load.pierce > 0 || weapon.path == Path::lobbed || shooter == nullptr) return false;
  return std::ranges::any_of(views_.newest()->bodies, [&](const Body& body) {
    if (!can_strike(rules_, weapon, self_, shooter->state.team, body.id, body.state)) return false;
    const Lag limit = body.state.kind == BodyKind::player ? most_rewind_on_players : most_rewind_on_enemies;
    const std::optional<Sweep> sweep = views_.sweep_of(body.id, pellet.flown_to - std::min(pellet.fired.lag, limit));
    return sweep && strike(path, *sweep, load.radius + radius_of(body.state, rules_), grid_);
  });
}

}  // namespace gridfire
