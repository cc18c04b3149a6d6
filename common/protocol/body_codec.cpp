#include "common/protocol/body_codec.hpp"

namespace gridfire {
namespace {

/// What became of a body in the newer baseline. `changed` means that its state follows its movement.
enum class BodyDelta : std::uint8_t { moved, gone, changed };
using WireDelta = Count<2>;
using WireIdGap = Count<max_entities, 4>;

int shorter_turn(std::uint8_t from, std::uint8_t to) { return ((to - from + 128) & 255) - 128; }

/// Extends each body's motion between the two baselines to the snapshot's tick. Ask for bodies in the order of ids.
class Extrapolator {
 public:
  Extrapolator(Baselines baselines, Tick tick) {
    if (baselines.older == nullptr) return;
    older_ = baselines.older->bodies.data();
    end_ = older_ + baselines.older->bodies.size();
    reach_ = static_cast<int>((tick - baselines.newer->tick) * 256 / (baselines.newer->tick - baselines.older->tick));
  }

  Body of(Body body) {
    while (older_ != end_ && older_->id < body.id) ++older_;
    if (older_ == end_ || older_->id != body.id) return body;
    const Body& older = *older_++;
    if (older.state.life != body.state.life) return body;
    body.spot = body.spot + Spot{extend(body.spot.x - older.spot.x), extend(body.spot.y - older.spot.y)};
    body.facing = static_cast<std::uint8_t>(body.facing + extend(shorter_turn(older.facing, body.facing)));
    return body;
  }

 private:
  [[nodiscard]] int extend(int change) const { return (std::clamp(change, -1024, 1024) * reach_ + 128) >> 8; }

  const Body* older_ = nullptr;
  const Body* end_ = nullptr;
  int reach_ = 0;  ///< In 256ths of the time between the baselines.
};

template <class Archive>
void known_body(Archive& archive, Body& body, const Body& expected, BodyDelta delta, const Rules& rules) {
  Spot error = body.spot - expected.spot;
  int turn = shorter_turn(expected.facing, body.facing);
  residuals<longest_offset, longest_offset, 128>(archive, error.x, error.y, turn);
  if constexpr (is_reading<Archive>) {
    body.spot = checked(archive, expected.spot + error);
    body.facing = static_cast<std::uint8_t>(expected.facing + turn);
  }
  if (delta == BodyDelta::changed) state_fields(archive, body.state, rules);
}

std::span<const Body> known_bodies(Baselines baselines) {
  return baselines.newer != nullptr ? std::span(baselines.newer->bodies) : std::span<const Body>();
}

}  // namespace

// First comes the delta of each body in the newer baseline, and then the list of those that it lacks.

[[gnu::flatten]] void write_bodies(WireWriter& out, View& view, Baselines baselines, Spot eye, const Rules& rules) {
  const std::span<const Body> known = known_bodies(baselines);
  Extrapolator extrapolator(baselines, view.tick);
  auto body = view.bodies.begin();
  const auto end = view.bodies.end();
  std::size_t fresh = view.bodies.size();
  const auto write_delta = [&](BodyDelta delta) {
    out(as<WireDelta>(delta));
    return delta;
  };
  for (const Body& old : known) {
    while (body != end && body->id < old.id) ++body;
    if (body == end || body->id != old.id) {
      write_delta(BodyDelta::gone);
      continue;
    }
    const BodyDelta delta = body->state == old.state ? write_delta(BodyDelta::moved) : write_delta(BodyDelta::changed);
    known_body(out, *body++, extrapolator.of(old), delta, rules);
    --fresh;
  }

  out(as<Count<max_entities>>(fresh));
  auto old = known.begin();
  int next_id = 0;
  for (body = view.bodies.begin(); fresh > 0; ++body) {
    while (old != known.end() && old->id < body->id) ++old;
    if (old != known.end() && old->id == body->id) continue;
    int id = static_cast<int>(body->id);
    relative<WireIdGap>(out, id, next_id);
    next_id = id + 1;
    whole_body(out, *body, eye, rules);
    --fresh;
  }
}

[[gnu::flatten]] void read_bodies(WireReader& in, View& view, Baselines baselines, Spot eye, const Rules& rules) {
  std::vector<Body>& bodies = view.bodies;
  bodies.clear();
  Extrapolator extrapolator(baselines, view.tick);
  for (const Body& old : known_bodies(baselines)) {
    BodyDelta delta{};
    in(as<WireDelta>(delta));
    if (delta != BodyDelta::gone) known_body(in, bodies.emplace_back(old), extrapolator.of(old), delta, rules);
  }

  int fresh = 0;
  in(as<Count<max_entities>>(fresh));
  for (int next_id = 0; fresh > 0 && in.ok(); --fresh) {
    int id = 0;
    relative<WireIdGap>(in, id, next_id);
    next_id = id + 1;
    Body body{.id = entity_at(id)};
    whole_body(in, body, eye, rules);
    const auto place = std::ranges::lower_bound(bodies, body.id, {}, &Body::id);
    if (id >= max_entities || (place != bodies.end() && place->id == body.id)) return in.fail();
    bodies.insert(place, body);
  }
}

}  // namespace gridfire
