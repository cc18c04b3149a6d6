#include "common/core/v1_bits.hpp"
#include "common/replay/v1/format.hpp"

namespace gridfire {
namespace {

class V1SnapshotReader {
 public:
  V1SnapshotReader(ByteView bytes, const V1Opening& opening, V1Snapshot& snapshot)
      : in_(bytes), opening_(opening), snapshot_(snapshot) {}

  bool read(const V1Snapshot& newer, const V1Snapshot& older) {
    in_.require(in_.wide(19) == (snapshot_.tick & 0xffff) << 3);
    const int newer_age = in_.count(63, 2);
    const int older_age = newer_age == 0 ? 0 : in_.count(63, 2);
    in_.require(newer_age == 0 || newer.tick == snapshot_.tick - newer_age);
    in_.require(older_age == 0 || older.tick == newer.tick - older_age);
    // It is addressed to a spectator at the map's corner, and these bits say so in every file.
    in_.require(in_.wide(47) == 0x400801ffff24);

    snapshot_.bodies.clear();
    if (newer_age != 0) {
      known_bodies(newer.bodies, older_age == 0 ? std::span<const V1Body>() : older.bodies,
                   older_age == 0 ? 0 : newer_age * 256 / older_age);
    }
    new_bodies();
    snapshot_.events.clear();
    while (in_.flag()) event();
    return in_.finished();
  }

 private:
  int place(int base, int order) {
    const int value = base + in_.residual(262'144, order);
    in_.require(value >= 0 && value < 131'072);
    return value;
  }

  V1BodyState state() {
    const V1BodyState read{static_cast<V1BodyKind>(in_.number(2)),
                           in_.number(2),
                           in_.number(4),
                           in_.number(3),
                           in_.number(7, 100),
                           in_.number(5)};
    const bool weapon = read.variant < std::ssize(opening_.weapons);
    if (read.kind == V1BodyKind::player) in_.require(weapon);
    if (read.kind == V1BodyKind::enemy) in_.require(read.variant < std::ssize(opening_.enemies));
    if (read.kind == V1BodyKind::pickup) {
      in_.require(weapon || read.variant == v1_health_pickup || read.variant == v1_ammo_pickup);
    }
    return read;
  }

  V1Body whole_body(int id) { return {id, place(0, 8), place(0, 8), in_.number(8), state()}; }

  /// Each body is expected to move on as it did between the baselines, for `reach` 256ths of the time between them.
  void known_bodies(std::span<const V1Body> newer, std::span<const V1Body> older, int reach) {
    const auto extend = [&](int change) { return (std::clamp(change, -1024, 1024) * reach + 128) >> 8; };
    auto before = older.begin();
    for (V1Body body : newer) {
      const int fate = in_.count(2);  // It moved, is gone, or also has a new state.
      if (fate == 1) continue;
      while (before != older.end() && before->id < body.id) ++before;
      if (before != older.end() && before->id == body.id && before->state.life == body.state.life) {
        body.x += extend(body.x - before->x);
        body.y += extend(body.y - before->y);
        body.facing += extend(((body.facing - before->facing + 128) & 255) - 128);
      }
      body.x = place(body.x, 0);
      body.y = place(body.y, 0);
      body.facing = (body.facing + in_.residual(128)) & 255;
      if (fate == 2) body.state = state();
      snapshot_.bodies.push_back(body);
    }
  }

  void new_bodies() {
    std::vector<V1Body>& bodies = snapshot_.bodies;
    for (int left = in_.count(65'535), id = 0; left > 0 && in_.ok(); --left, ++id) {
      id += in_.count(65'535, 4);
      in_.require(id < 65'535);
      bodies.push_back(whole_body(id));
    }
    std::ranges::sort(bodies, {}, &V1Body::id);
    in_.require(std::ranges::adjacent_find(bodies, {}, &V1Body::id) == bodies.end());
  }

  /// A body in the snapshot is named by its position there. Of any other, only the id is known.
  V1Body named_body() {
    if (!in_.flag()) return {.id = in_.number(16)};
    const int last = static_cast<int>(snapshot_.bodies.size()) - 1;
    const int position = in_.number(static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(last, 0)))), last);
    return in_.ok() ? snapshot_.bodies[position] : V1Body{};
  }

  int checked_weapon(int weapon) {
    in_.require(opening_.has_weapon(weapon));
    return weapon;
  }

  V1Shot shot() {
    const V1Body shooter = named_body();
    const int usual = shooter.state.variant + (shooter.state.kind == V1BodyKind::enemy ? v1_first_enemy_gun : 0);
    return {shooter.id, checked_weapon(in_.flag() ? in_.number(5) : usual), place(shooter.x, 1), place(shooter.y, 1),
            (shooter.facing * 256 + in_.residual(2048, 5) * 16) & 0xffff};
  }

  void event() {
    // Its number is of no use in a file.
    std::ignore = snapshot_.events.empty() ? in_.number(10) : in_.count(1023);
    V1Event& event = snapshot_.events.emplace_back(V1Event{.tick = snapshot_.tick - in_.count(63, 1)});
    // The other kinds were for one player alone, and were never recorded.
    const int kind = in_.count(7);
    if (kind == 0) {
      event.what = shot();
    } else if (kind == 5) {
      event.what = whole_body(in_.number(16));
    } else {
      in_.require(kind == 6);
      event.what = V1Blast{checked_weapon(in_.number(5)), place(0, 8), place(0, 8), named_body().id};
    }
  }

  V1Bits in_;
  const V1Opening& opening_;
  V1Snapshot& snapshot_;
};

}  // namespace

bool read_v1_snapshot(ByteView bytes, const V1Opening& opening, const V1Snapshot& newer, const V1Snapshot& older,
                      V1Snapshot& snapshot) {
  return V1SnapshotReader(bytes, opening, snapshot).read(newer, older);
}

}  // namespace gridfire
