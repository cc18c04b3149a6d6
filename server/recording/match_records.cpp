#include "server/recording/match_records.hpp"

#include "common/core/overloaded.hpp"
#include "common/protocol/fields.hpp"
#include "common/replay/records.hpp"

namespace gridfire {
namespace {

constexpr std::size_t room_for_fields = 512;

using WireWhole = Ranged<0, INT32_MAX>;

/// Makes room for the value of an optional that is being read, and says whether there is one.
template <class Archive, class T>
bool is_present(Archive& archive, std::optional<T>& value) {
  if (whether(archive, value.has_value()) && !value) value.emplace();
  return value.has_value();
}

template <class Archive>
void settings_fields(Archive& archive, MatchSettings& settings) {
  archive(up_to<last_mode>(settings.mode), up_to<Level::hard>(settings.difficulty));
  maybe<WireWhole>(archive, settings.score_limit);
  maybe<WireWhole>(archive, settings.time_limit);
  archive(up_to<max_entities>(settings.enemies), as<WireWhole>(settings.damage_scale), bit(settings.friendly_fire),
          bit(settings.wait_for_ready), as<Ranged<1, max_players>>(settings.player_slots));
  auto seed = std::bit_cast<std::array<std::uint8_t, 8>>(settings.seed);
  archive(seed);
  settings.seed = std::bit_cast<std::uint64_t>(seed);
}

/// What a map's offer leaves out, as clients have no use for it.
template <class Archive>
void server_rule_fields(Archive& archive, Rules& rules) {
  archive(bit(rules.enemies_return));
  for (EnemyKind& kind : rules.enemies) {
    archive(as<Ranged<1, 1'000'000>>(kind.health), up_to<Fixed::one / 4>(kind.speed), up_to<max_damage>(kind.bite),
            up_to<1000>(kind.score));
  }
}

template <class Archive>
void order_fields(Archive& archive, Order& order) {
  const Overloaded fields{[&](Enter& m) {
                            archive(as<WireId>(m.player), bit(m.bot));
                            if (is_present(archive, m.gunner)) {
                              archive(up_to<weapon_slots - 1>(m.gunner->held),
                                      up_to<max_shootspeed.count()>(m.gunner->cooldown),
                                      as<WireByte>(m.gunner->shots_fired));
                              for (std::size_t i = 0; WeaponSlot & slot : m.gunner->slots) {
                                archive(up_to<max_ammo>(slot.ammo));
                                slot.weapon = weapon_at(slot.ammo > 0 ? i : 0);
                                ++i;
                              }
                            }
                            using WirePlace = Ranged<0, tiles(max_map_side).raw>;
                            if (is_present(archive, m.place))
                              archive(as<WirePlace>(m.place->x), as<WirePlace>(m.place->y));
                          },
                          [&](Leave& m) { archive(as<WireId>(m.player)); },
                          [&](Spectate& m) { archive(as<WireId>(m.player), bit(m.spectating)); },
                          [&](Suspend& m) { archive(as<WireId>(m.player), bit(m.suspended)); }, [](Begin&) {}};
  choice(archive, order);
  std::visit(fields, order);
}

template <class Write>
Bytes written_by(Write write) {
  Bytes bytes(room_for_fields);
  WireWriter out(bytes);
  write(out);
  bytes.resize(out.written().size());
  return bytes;
}

}  // namespace

Bytes write_setup(const MatchSetup& setup) {
  const auto fields = [settings = setup.settings, rules = setup.rules](WireWriter& out) mutable {
    settings_fields(out, settings);
    server_rule_fields(out, rules);
  };
  Bytes parts;
  append_record(parts, RecordKind::setup, written_by(fields));
  append_record(parts, RecordKind::setup, bytes_of(setup.map_name));
  append_record(parts, RecordKind::setup, bytes_of(to_text(setup.campaign)));
  return parts;
}

bool read_setup(ByteView bytes, MatchSetup& setup) {
  const auto settings = take_record(bytes);
  const auto map_name = take_record(bytes);
  const auto campaign = take_record(bytes);
  if (!campaign) return false;
  setup.map_name = text_of(map_name->bytes);
  setup.campaign = parse_campaign(text_of(campaign->bytes));
  WireReader in(settings->bytes);
  settings_fields(in, setup.settings);
  server_rule_fields(in, setup.rules);
  return in.finished();
}

Bytes write_order(Order order) {
  return written_by([&](WireWriter& out) { order_fields(out, order); });
}

std::optional<Order> read_order(ByteView bytes, const World& world) {
  WireReader in(bytes);
  Order order;
  order_fields(in, order);
  const auto has_slot = [&](const auto& m) { return index_of(m.player) < world.players.size(); };
  const Overloaded fits{
      [&](const Enter& m) { return has_slot(m) && (!m.gunner || world.rules.find(m.gunner->weapon()) != nullptr); },
      [](const Begin&) { return true; }, has_slot};
  return in.finished() && std::visit(fits, order) ? std::optional(order) : std::nullopt;
}

}  // namespace gridfire
