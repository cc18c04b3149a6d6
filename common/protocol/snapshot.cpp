#include "common/protocol/snapshot.hpp"

#include "common/protocol/body_codec.hpp"
#include "common/protocol/event_codec.hpp"

namespace gridfire {
namespace {

using WireAge = Count<max_snapshot_age.count(), 2>;

/// Sends a multiple of `runner_grain` as the number of grains.
template <class Wire, class Archive>
void grains(Archive& archive, Vec& vec) {
  for (Fixed* part : {&vec.x, &vec.y}) {
    int count = part->raw / runner_grain.raw;
    archive(as<Wire>(count));
    *part = runner_grain * count;
  }
}

/// The stats are not sent, because they follow from the perks.
template <class Archive>
void build_fields(Archive& archive, Build& build, const Rules& rules) {
  if (whether(archive, build.ability.has_value())) {
    at_most(archive, build.ability ? *build.ability : build.ability.emplace(), std::ssize(rules.abilities) - 1);
  }
  perk_fields(archive, build.perks, std::ssize(rules.perks));
  if constexpr (is_reading<Archive>) {
    if (archive.ok()) build.stats = stats_of(build.perks, rules);
  }
}

template <class Archive>
void offer_fields(Archive& archive, std::optional<Offer>& offer, Tick now, const Rules& rules) {
  if (!whether(archive, offer.has_value())) return;
  if constexpr (is_reading<Archive>) offer.emplace();
  perk_fields(archive, offer->cards, std::ssize(rules.perks));
  archive(up_to<max_perks_held>(offer->round), up_to<max_perks_held>(offer->owed));
  if (!whether(archive, offer->deadline.has_value())) return;
  low_tick(archive, offer->deadline ? *offer->deadline : offer->deadline.emplace(), now);
}

template <class Archive>
void self_fields(Archive& archive, Avatar& avatar, const Rules& rules) {
  using WirePlace = Count<tiles(max_map_side).raw / runner_grain.raw - 1, 15>;
  constexpr int fastest = max_runner_speed.raw / runner_grain.raw;
  auto& [runner, gunner, answered, grip, crawling, build, restraint] = avatar;
  if (whether(archive, restraint != Restraint::none)) archive(up_to<Restraint::gliding>(restraint));
  grains<WirePlace>(archive, runner.place);
  grains<Residual<fastest, 8>>(archive, runner.velocity);
  archive(as<Count<hop_period.count()>>(runner.hop_wait));
  if (runner.airborne()) grains<WirePlace>(archive, runner.shore);
  Hindrance& coming = runner.coming;
  if (whether(archive,
              runner.flung + runner.chilled + runner.stunned + coming.wait > Ticks{0} || grip > 0 || crawling)) {
    using WireTime = Count<max_effect_time.count()>;
    archive(as<WireTime>(runner.flung), as<WireTime>(runner.chilled), as<WireTime>(runner.stunned),
            as<Count<max_grip>>(grip), bit(crawling), as<WireTime>(coming.wait));
    if (coming.wait > Ticks{0}) {
      grains<Residual<fastest>>(archive, coming.pull);
      archive(as<WireTime>(coming.pulled), as<WireTime>(coming.chilled), as<WireTime>(coming.stunned));
    }
  }
  build_fields(archive, build, rules);

  gunner_fields(archive, gunner, rules);
  for_each_counter(answered, [&](std::uint8_t& counter, int most) { at_most(archive, counter, most); });
}

template <class Archive>
void self_fields(Archive& archive, Onlooker& m, const Rules&) {
  archive(up_to<Presence::dead>(m.presence), m.team, as<WireId>(m.watching));
  if constexpr (is_reading<Archive>) {
    if (m.presence == Presence::absent || m.presence == Presence::alive) archive.fail();
  }
  offset<10>(archive, m.eye, {});
  archive(as_saturated<Count<255>>(m.respawn_seconds));
}

/// How long before the snapshot the newer baseline lies, and how long before that the older. Zero is none.
struct BaselineAges {
  Ticks newer{};
  Ticks older{};
};

template <class Archive>
void timing_fields(Archive& archive, std::optional<InputTiming>& timing, Tick now) {
  if (!whether(archive, timing.has_value())) return;
  if constexpr (is_reading<Archive>) timing = InputTiming{now};
  Ticks ahead = timing->tick - now;
  archive(as<Residual<InputTiming::reach.count(), 1>>(ahead),
          as<Residual<InputTiming::most_early.count(), 5>>(timing->early));
  timing->tick = now + ahead;
}

template <class Archive>
void header_fields(Archive& archive, Snapshot& snapshot, BaselineAges& ages, Tick near, const Rules& rules) {
  low_tick(archive, snapshot.view.tick, near);
  archive(as<WireAge>(ages.newer));
  if (ages.newer != Ticks{0}) archive(as<WireAge>(ages.older));
  timing_fields(archive, snapshot.input_timing, snapshot.view.tick);
  choice(archive, snapshot.self);
  std::visit([&](auto& self) { self_fields(archive, self, rules); }, snapshot.self);
  const auto* avatar = std::get_if<Avatar>(&snapshot.self);
  if (avatar != nullptr && avatar->crawling) archive(as_saturated<Count<255>>(snapshot.respawn_seconds));
  offer_fields(archive, snapshot.offer, snapshot.view.tick, rules);
  edit_fields(archive, snapshot.edits, snapshot.view.tick);
}

}  // namespace

Spot Snapshot::eye() const {
  const auto* avatar = std::get_if<Avatar>(&self);
  return avatar != nullptr ? spot_of(avatar->runner.place) : std::get<Onlooker>(self).eye;
}

WrittenSnapshot write_snapshot(Snapshot& snapshot, Baselines baselines, const Rules& rules, ByteSpan out) {
  BaselineAges ages;
  if (baselines.newer != nullptr) ages.newer = snapshot.view.tick - baselines.newer->tick;
  if (baselines.older != nullptr) ages.older = baselines.newer->tick - baselines.older->tick;

  WireWriter writer(out);
  header_fields(writer, snapshot, ages, {}, rules);
  write_bodies(writer, snapshot.view, baselines, snapshot.eye(), rules);
  const std::size_t body_bytes = writer.bits() / 8 + 1;
  const std::size_t event_count = write_events(writer, snapshot, rules, out.size());
  return {.bytes = writer.written(), .body_bytes = body_bytes, .event_count = event_count};
}

SnapshotRead read_snapshot(ByteView bytes, Tick near, const FindView& find_view, const Rules& rules,
                           Snapshot& snapshot) {
  WireReader reader(bytes);
  BaselineAges ages;
  snapshot.input_timing.reset();
  snapshot.offer.reset();
  snapshot.respawn_seconds = 0;
  header_fields(reader, snapshot, ages, near, rules);
  if (!reader.ok()) return SnapshotRead::malformed;

  Baselines baselines;
  Tick tick = snapshot.view.tick;
  for (const auto& [age, view] : {std::pair(ages.newer, &baselines.newer), std::pair(ages.older, &baselines.older)}) {
    if (age == Ticks{0}) break;
    *view = find_view(tick -= age);
    if (*view == nullptr) return SnapshotRead::no_baseline;
  }
  read_bodies(reader, snapshot.view, baselines, snapshot.eye(), rules);
  read_events(reader, snapshot, rules);
  return reader.finished() ? SnapshotRead::ok : SnapshotRead::malformed;
}

}  // namespace gridfire
