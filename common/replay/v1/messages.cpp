#include "common/core/v1_bits.hpp"
#include "common/replay/v1/format.hpp"

// The fields of a braced list are evaluated in order, which is what reads them in order here.

namespace gridfire {
namespace {

template <class Read>
auto v1_list(V1Bits& in, int width, int longest, Read read) {
  std::vector<decltype(read(in))> items(in.number(width, longest));
  for (auto& item : items) item = read(in);
  return items;
}

int v1_people(V1Bits& in) { return in.count(4096, 2); }
int v1_total(V1Bits& in) { return in.count(1 << 23, 2); }
int v1_score(V1Bits& in) { return in.residual(1 << 22, 2); }

std::optional<std::int64_t> v1_optional_tick(V1Bits& in) {
  return in.flag() ? std::optional(in.wide(48)) : std::nullopt;
}

V1Weapon v1_weapon(V1Bits& in) {
  return {.name = in.text(5, 24),
          .look = in.number(3, 6),
          .shootspeed = 1 + in.number(9, 299),
          .speed = in.number(20, 655'360),
          .lifetime = 1 + in.number(8, 254),
          .radius = in.number(17, 98'304),
          .damage = in.number(14, 10'000),
          .spread = in.number(16),
          .pellets = 1 + in.number(5),
          .ammo = in.number(10, 999),
          .most_in_flight = in.number(16),
          .pierce = in.number(3),
          .bounces = in.number(3),
          .splash = in.number(20, 524'288),
          .knockback = in.number(17, 65'536)};
}

V1Enemy v1_enemy(V1Bits& in) {
  return {.name = in.text(5, 24),
          .behaviour = in.number(3, 4),
          .radius = in.number(17, 98'304),
          .wind_up = in.number(10),
          .gun = in.flag() ? std::optional(v1_weapon(in)) : std::nullopt};
}

V1ScoreRow v1_score_row(V1Bits& in) {
  return {.id = v1_people(in),
          .rank = v1_people(in),
          .team = in.number(2),
          .score = v1_score(in),
          .kills = v1_total(in),
          .deaths = v1_total(in),
          .ping_ms = 10 * in.count(999, 2),
          .spectator = in.flag()};
}

V1Beacon v1_beacon(V1Bits& in) { return {in.number(3, 5), in.number(2), in.number(12), in.number(12)}; }
V1BallotChoice v1_ballot_choice(V1Bits& in) { return {in.text(7, 64), in.number(3, 4), v1_people(in)}; }
V1Party v1_party(V1Bits& in) { return {in.number(16), in.text(6, 32), in.number(2)}; }

V1MatchState v1_match_state(V1Bits& in) {
  return {.mode = in.number(3, 4),
          .phase = in.number(2, 2),
          .deadline = v1_optional_tick(in),
          .score_limit = v1_total(in),
          .blue_score = v1_score(in),
          .red_score = v1_score(in),
          .wave = v1_total(in),
          .waves = v1_total(in),
          .enemies_left = v1_total(in),
          .boss_health = in.number(7, 100),
          .objective = in.text(7, 80),
          .beacons = v1_list(in, 5, 16, v1_beacon),
          .winner = in.number(2),
          .champion = in.number(16),
          .paused = in.flag(),
          .people = v1_people(in),
          .ready = v1_people(in),
          .ballot = v1_list(in, 3, 4, v1_ballot_choice),
          .next_match = v1_optional_tick(in)};
}

V1Message v1_message(V1Bits& in, const V1Opening& opening) {
  switch (in.count(5)) {
    case 0:
      return V1Scoreboard{v1_people(in), v1_list(in, 5, 21, v1_score_row)};
    case 1:
      return v1_match_state(in);
    case 2:
      return V1Introduction{in.number(12), in.text(6, 32), in.flag()};
    case 3: {
      V1Kill kill{v1_party(in), v1_party(in), in.flag() ? std::optional(in.number(5)) : std::nullopt};
      in.require(!kill.weapon || opening.has_weapon(*kill.weapon));
      return kill;
    }
    case 4:
      return V1Milestone{in.number(4, 11), v1_party(in)};
    default:
      return V1Chat{in.number(2, 2), v1_party(in), in.text(8, 240)};
  }
}

}  // namespace

bool V1Opening::has_weapon(int weapon) const {
  const int kind = weapon - v1_first_enemy_gun;
  return kind < 0 ? weapon < std::ssize(weapons) : kind < std::ssize(enemies) && enemies[kind].gun;
}

std::optional<V1Opening> read_v1_opening(ByteView bytes) {
  V1Bits in(bytes);
  V1Opening opening{};
  in.require(in.count(9) == 7);  // The message's kind.
  in.wide(3);                    // The epoch.
  opening.map_name = in.text(7, 64);
  for (std::uint8_t& byte : opening.bundle_hash) byte = static_cast<std::uint8_t>(in.number(8));
  in.wide(31);  // The bundle's size.
  opening.start = in.wide(48);
  opening.weapons = v1_list(in, 4, 8, v1_weapon);
  opening.enemies = v1_list(in, 5, 16, v1_enemy);
  return in.finished() && !opening.weapons.empty() ? std::optional(std::move(opening)) : std::nullopt;
}

std::optional<V1Message> read_v1_message(ByteView bytes, const V1Opening& opening) {
  V1Bits in(bytes);
  V1Message message = v1_message(in, opening);
  return in.finished() ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace gridfire
