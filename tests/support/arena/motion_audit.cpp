#include "tests/support/arena/motion_audit.hpp"

#include <cmath>

namespace gridfire {
namespace {

constexpr double tolerance = 1.0 / 16;

bool differ(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y) > tolerance; }

}  // namespace

void MotionAudit::watch(Guest& guest) {
  guest.on_frame = [this, &guest, last_frame = Instant()](const Frame& frame) mutable {
    for (const SeenBody& body : frame.bodies) {
      if (body.state.kind != BodyKind::player || body.side == Side::own) continue;
      // A player who is about to go behind a wall has no next place to be drawn towards.
      if (guest.view().find(body.id) == nullptr) continue;
      const Sighting sighting{arena_.now(), guest.session->playfield()->times().drawn, body.place};
      const Sighting last = std::exchange(last_sightings_[{&guest, body.id}], sighting);
      if (last.at == last_frame) steps_.push_back({body.id, last, sighting});
    }
    last_frame = arena_.now();
  };
}

void MotionAudit::run(Duration length) {
  arena_.run_until([this] { return after_tick(), false; }, length);
}

void MotionAudit::after_tick() {
  const World& world = arena_.world();
  for (const Player& player : world.players) {
    if (player.alive()) true_places_[{world.now, world.id_of(player)}] = point_of(player.place());
  }
  true_places_.erase(true_places_.begin(), true_places_.lower_bound({world.now - 2s, entity_at(0)}));
  for (; !steps_.empty() && steps_.front().to.at < arena_.now() - 500ms; steps_.pop_front()) judge(steps_.front());
}

void MotionAudit::judge(const Step& step) {
  const std::optional<Point> start = true_place(step.player, step.from.time);
  const std::optional<Point> end = true_place(step.player, step.from.time + (step.to.at - step.from.at));
  const std::optional<Point> truth = true_place(step.player, step.to.time);
  if (!start || !end || !truth || (start == end && step.from.place == step.to.place)) return;
  errors_.overshoots.count(differ(step.to.place, *truth));
  errors_.jolts.count(differ(step.to.place - step.from.place, *end - *start));
}

std::optional<Point> MotionAudit::true_place(EntityId player, GameTime time) const {
  const Tick tick = tick_before(time);
  const auto before = true_places_.find({tick, player});
  const auto after = true_places_.find({tick + Ticks{1}, player});
  if (before == true_places_.end() || after == true_places_.end()) return std::nullopt;
  return blend(before->second, after->second, GameSpan(time - tick).count());
}

}  // namespace gridfire
