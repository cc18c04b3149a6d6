#include "common/protocol/body_codec.hpp"

namespace gridfire {
namespace {

/// What became of a body in the newer baseline.
enum class Fate : std::uint8_t { moved, gone, restyled };
using WireFate = Count<2>;
using WireIdGap = Count<max_entities, 4>;

/// Extends each body's motion between the two baselines to the snapshot's tick. Ask for bodies in the order of ids.
class Forecast {
 public:
  Forecast(Baselines baselines, Tick tick) {
    if (baselines.older == nullptr) return;
    older_ = baselines.older->bodies;
    reach_ = static_cast<int>((tick - baselines.newer->tick) * 256 / (baselines.newer->tick - baselines.older->tick));
  }

  Body of(Body body) {
    while (!older_.empty() && older_.front().id < body.id) older_ = older_.subspan(1);
    if (older_.empty() || older_.front().id != body.id || older_.front().looks.life != body.looks.life) return body;
    const Body& older = older_.front();
    body.spot = body.spot + Spot{extend(body.spot.x - older.spot.x), extend(body.spot.y - older.spot.y)};
    body.facing = static_cast<std::uint8_t>(body.facing + extend(static_cast<std::int8_t>(body.facing - older.facing)));
    return body;
  }

 private:
  [[nodiscard]] int extend(int change) const { return (std::clamp(change, -1024, 1024) * reach_ + 128) >> 8; }

  std::span<const Body> older_;
  int reach_ = 0;  ///< In 256ths of the time between the baselines.
};

template <class Archive>
void known_body(Archive& archive, Body& body, const Body& expected, Fate fate) {
  offset<0>(archive, body.spot, expected.spot);
  Angle facing = angle_of_facing(body.facing);
  turned<8, 0>(archive, facing, angle_of_facing(expected.facing));
  if constexpr (is_reading<Archive>) body.facing = facing_of(facing);
  if (fate == Fate::restyled) archive(body.looks);
}

std::span<const Body> known_bodies(Baselines baselines) {
  return baselines.newer != nullptr ? std::span(baselines.newer->bodies) : std::span<const Body>();
}

}  // namespace

// First comes the fate of each body in the newer baseline, and then the list of those that it lacks.

[[gnu::flatten]] void write_bodies(WireWriter& out, View& view, Baselines baselines, Spot eye) {
  const std::span<const Body> known = known_bodies(baselines);
  Forecast forecast(baselines, view.tick);
  auto body = view.bodies.begin();
  std::size_t fresh = view.bodies.size();
  for (const Body& old : known) {
    while (body != view.bodies.end() && body->id < old.id) ++body;
    const bool kept = body != view.bodies.end() && body->id == old.id;
    Fate fate = !kept ? Fate::gone : body->looks == old.looks ? Fate::moved : Fate::restyled;
    out(as<WireFate>(fate));
    if (!kept) continue;
    known_body(out, *body, forecast.of(old), fate);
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
    whole_body(out, *body, eye);
    --fresh;
  }
}

[[gnu::flatten]] void read_bodies(WireReader& in, View& view, Baselines baselines, Spot eye) {
  std::vector<Body>& bodies = view.bodies;
  bodies.clear();
  Forecast forecast(baselines, view.tick);
  for (const Body& old : known_bodies(baselines)) {
    Fate fate{};
    in(as<WireFate>(fate));
    if (fate != Fate::gone) known_body(in, bodies.emplace_back(old), forecast.of(old), fate);
  }

  int fresh = 0;
  in(as<Count<max_entities>>(fresh));
  for (int next_id = 0; fresh > 0 && in.ok(); --fresh) {
    int id = 0;
    relative<WireIdGap>(in, id, next_id);
    next_id = id + 1;
    Body body{.id = entity_at(id)};
    whole_body(in, body, eye);
    const auto place = std::ranges::lower_bound(bodies, body.id, {}, &Body::id);
    if (id >= max_entities || (place != bodies.end() && place->id == body.id)) return in.fail();
    bodies.insert(place, body);
  }
}

}  // namespace gridfire
