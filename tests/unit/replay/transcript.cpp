// The fixtures hold this file's words as the release decoded them. So adapt it to the game's types as they change, and
// never change what it prints.

#include "tests/unit/replay/transcript.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "client/session/playback.hpp"
#include "common/core/overloaded.hpp"
#include "common/protocol/bundle.hpp"
#include "common/protocol/bundle_v1.hpp"
#include "common/replay/codes.hpp"
#include "common/replay/replay.hpp"
#include "common/replay/tagged.hpp"

namespace gridfire {
namespace {

/// FNV-1a.
std::uint64_t digest_of(ByteView bytes, std::uint64_t digest = 0xcbf29ce484222325) {
  for (const std::uint8_t byte : bytes) digest = (digest ^ byte) * 0x100000001b3;
  return digest;
}

std::string say(Team team) {
  return team == Team::none ? "none" : team == Team::blue ? "blue" : team == Team::red ? "red" : "monsters";
}
std::string say(EntityId id) { return id == nobody ? "nobody" : fmt::format("#{}", index_of(id)); }
std::string say(Spot spot) { return fmt::format("{},{}", spot.x, spot.y); }
std::string say(Vec place) { return fmt::format("{},{}", place.x.raw, place.y.raw); }
std::string say(double tiles) { return fmt::format("{}", std::llround(tiles * Fixed::one)); }
std::string say(Point place) { return say(place.x) + "," + say(place.y); }
std::string say(Side side) { return side == Side::hostile ? "hostile" : "friendly"; }
std::string say(std::optional<Tick> tick) { return tick ? fmt::format("{}", number_of(*tick)) : "never"; }
std::string say(const Party& party) {
  return fmt::format("{} '{}' {}", say(party.id), party.name.str(), say(party.team));
}

std::string say(const Weapon& m) {
  return fmt::format(
      "'{}' look {} every {} speed {} life {} radius {} damage {} spread {} pellets {} ammo {} in flight {} pierce {} "
      "bounces {} splash {} knockback {}",
      m.name.str(), position_in(first_looks, m.look.str()), m.shootspeed.count(), m.speed.raw, m.lifetime.count(),
      m.radius.raw, m.damage, m.spread.raw, m.pellets, m.ammo, m.most_in_flight, m.pierce, m.bounces, m.splash.raw,
      m.knockback.raw);
}

std::string say(WeaponId weapon, const Rules& rules) {
  const auto enemy = rules.enemy_with(weapon);
  return enemy ? fmt::format("{}'s gun", rules.enemies[*enemy].name.str())
               : std::string(rules.weapon(weapon).name.str());
}

std::string what_is(const BodyState& state, const Rules& rules) {
  if (state.kind == BodyKind::player) return "player with " + say(state.weapon, rules);
  if (state.kind == BodyKind::enemy) return fmt::format("enemy {}", rules.enemies[state.variant].name.str());
  if (state.kind == BodyKind::flag) return "flag";
  const Item item = state.item();
  return item.kind == PickupKind::health ? "health" : item.kind == PickupKind::ammo ? "ammo" : say(item.weapon, rules);
}

std::string say(const BodyState& state, const Rules& rules) {
  return fmt::format("({}, {}, life {}, health {}, flags {})", what_is(state, rules), say(state.team), state.life,
                     state.health, state.flags);
}

std::string say(const Body& body, const Rules& rules) {
  return fmt::format("{} {} at {} facing {}", say(body.id), say(body.state, rules), say(body.spot), body.facing);
}

std::string say(const Scoreboard& board) {
  std::string text = fmt::format("of {}", board.total);
  for (const ScoreRow& m : board.rows) {
    text += fmt::format("; {}. {} {} score {} kills {} deaths {} ping {}{}", m.rank, say(m.id), say(m.team), m.score,
                        m.kills, m.deaths, m.ping_ms, m.spectator ? " spectator" : "");
  }
  return text;
}

std::string say(const MatchState& state) {
  const MatchStatus& m = state.match;
  std::string text = fmt::format(
      "{} phase {} until {} score {}:{} of {} wave {} of {} enemies {} boss {} '{}' winner {} {} paused {} ready {} of "
      "{} next {}",
      name_of(m.mode), position_in(stored_phases, m.phase), say(m.deadline), m.score_of(Team::blue),
      m.score_of(Team::red), m.score_limit, m.wave, m.waves, m.enemies_left, m.boss_health, m.objective.str(),
      say(m.winner), say(m.champion), state.paused, state.ready, state.people, say(state.next_match));
  for (const Beacon& beacon : m.beacons) {
    text += fmt::format("; beacon {} {} {},{}", position_in(stored_beacons, beacon.kind), say(beacon.team),
                        beacon.cell.x, beacon.cell.y);
  }
  for (const BallotChoice& choice : state.ballot) {
    text += fmt::format("; {} for {} on {}", choice.votes, name_of(choice.mode), choice.map.str());
  }
  return text;
}

struct Scribe {
  Transcript lines;
  std::string when;

  template <class... Values>
  void add(const char* kind, fmt::format_string<Values...> text, Values&&... values) {
    lines[kind].push_back(when + fmt::format(text, std::forward<Values>(values)...));
  }

  void note(const Map& map) {
    std::string ground;
    for (const Ground cell : map.grid.cells()) ground += cell == Ground::grass ? '.' : cell == Ground::wall ? '#' : '~';
    for (int y = 0; y < map.grid.height(); ++y)
      add("map row", "{}", ground.substr(map.grid.index({0, y}), map.grid.width()));
    for (const Marker& m : map.markers) {
      add("map marker", "{} at {},{} {} '{}'", position_in(bundle_v1_markers, m.kind), m.cell.x, m.cell.y, say(m.team),
          m.name);
    }
    const Art& art = map.art;
    add("map atlas", "{}x{} cells {}x{} pixels {:016x}", art.atlas.width, art.atlas.height, art.cell.width,
        art.cell.height, digest_of(art.atlas.rgba));
    for (std::size_t sprite = 0; sprite < art.sprites.size(); ++sprite) {
      for (const ArtFrame& m : art.sprites[sprite])
        add("map frame", "of {} at {},{} for {}", sprite, m.x, m.y, m.duration_ms);
    }
    for (const auto& [sprite, m] : art.pieces) {
      add("map piece", "of {} from {},{} {}x{} to {},{} {}x{} flips {:d}{:d}{:d} opacity {}", sprite, m.source.x,
          m.source.y, m.source.width, m.source.height, m.target.x, m.target.y, m.target.width, m.target.height,
          m.flip_diagonal, m.flip_x, m.flip_y, m.opacity);
    }
    for (const ArtStack& m : art.stacks) add("map stack", "{} on {}", m.piece, m.under);
    for (const auto& layer : art.layers) {
      add("map layer", "{} cells {:016x}", layer.size(), digest_of(bytes_of(fmt::to_string(fmt::join(layer, " ")))));
    }
  }

  void note(const Rules& rules) {
    for (const Weapon& weapon : rules.player_weapons()) add("weapon", "{}", say(weapon));
    for (const EnemyKind& m : rules.enemies) {
      add("enemy", "'{}' behaviour {} radius {} wind-up {} gun {}", m.name.str(),
          position_in(first_enemy_looks, m.look.str()), m.radius.raw, m.moves[0].wind_up.count(),
          m.gun() ? say(rules.weapon(*m.gun())) : "none");
    }
  }

  void note(const ServerMessage& message, const Rules& rules) {
    const Overloaded take{
        [&](const Scoreboard& m) { add("scores", "{}", say(m)); },
        [&](const MatchState& m) { add("match state", "{}", say(m)); },
        [&](const Introduction& m) { add("name", "{} '{}'{}", say(m.id), m.name.str(), m.bot ? " bot" : ""); },
        [&](const KillNotice& m) {
          add("kill", "{} killed {} with {}", say(m.killer), say(m.victim),
              m.weapon ? say(*m.weapon, rules) : "a bite");
        },
        [&](const MilestoneNotice& m) {
          add("milestone", "{} by {}", position_in(stored_milestones, m.what), say(m.who));
        },
        [&](const ChatLine& m) {
          add("chat", "voice {} {}: {}", position_in(stored_voices, m.voice), say(m.speaker), m.text.str());
        },
        [&](const auto&) { add("other", "message"); }};
    std::visit(take, message);
  }

  void note_paths(const Shot& shot, const Rules& rules, const Grid& grid, const Ballistics& ballistics) {
    for (int pellet = 0; pellet < rules.weapon(shot.weapon).pellets; ++pellet) {
      Flight flight = ballistics.launch(shot, pellet, rules, grid);
      std::string turns = say(flight.place);
      std::string path;
      while (!flight.ended()) {
        const Sweep sweep = ballistics.fly(flight, grid);
        path += fmt::format("{} {} {};", say(sweep.from), say(sweep.to), flight.heading.raw);
        if (sweep.met_wall || flight.ended())
          turns += fmt::format(" to {}{}", sweep.met_wall ? "a wall at " : "", say(sweep.to));
      }
      add("path", "{} from {}, every tick {:016x}", say(shot.weapon, rules), turns, digest_of(bytes_of(path)));
    }
  }

  void note(const Event& event, const Rules& rules, const Grid& grid, const Ballistics& ballistics) {
    when = fmt::format("tick {}: ", number_of(event.tick));
    const Overloaded take{
        [&](const ShotFired& m) {
          add("shot", "{} {} at {} aim {}", say(m.shooter), say(m.shot.weapon, rules), say(m.shot.origin),
              m.shot.aim.raw);
          note_paths(m.shot, rules, grid, ballistics);
        },
        [&](const BodyDied& m) { add("death", "{}", say(m.body, rules)); },
        [&](const Blast& m) { add("blast", "{} {} at {}", say(m.shooter), say(m.weapon, rules), say(m.spot)); },
        [&](const auto&) { add("other", "event"); }};
    std::visit(take, event.what);
  }

  void note_cue(const Cue& m, const Rules& rules) {
    const auto add_with = [&](const char* name, const std::string& detail) {
      add("seen cue", "{} {} at {} towards {} {}", name, say(m.body), say(m.place), m.direction.raw, detail);
    };
    if (m.kind == CueKind::shot) add_with("shot", say(m.weapon, rules));
    if (m.kind == CueKind::wall_hit) add_with("puff", say(m.weapon, rules));
    if (m.kind == CueKind::body_hit) add_with("hit", say(m.weapon, rules));
    if (m.kind == CueKind::blast) add_with("blast", say(m.weapon, rules));
    if (m.kind == CueKind::death) add_with("death", say(m.state, rules));
    if (m.kind == CueKind::hop) add_with("hop", say(m.side));
    if (m.kind == CueKind::land) add_with("land", say(m.side));
    if (m.kind == CueKind::spawn) add_with("spawn", say(m.side));
    if (m.kind == CueKind::wind_up) add_with("wind-up", say(m.side));
  }

  /// Each frame is a tick and a half after the last, so that every place between snapshots is exact in binary.
  void note_frames(const Bytes& file) {
    Playback playback(file, {});
    for (Instant now; playback.position() < playback.length();) {
      playback.update(now += 25ms);
      const Frame& frame = playback.frame();
      const Rules& rules = *frame.rules;
      const HudState& hud = playback.hud_state();
      when = fmt::format("{} ms: ", now.time_since_epoch() / 1ms);
      add("seen frame", "tick {} of '{}' follows {} '{}' at {}, {} news", number_of(frame.tick), hud.map_name,
          say(frame.own.watching), hud.name_of(frame.own.watching), say(frame.camera), hud.news_count);
      add("seen scores", "{}", say(hud.scoreboard));
      add("seen state", "{}", say(hud.match_state));
      for (const SeenBody& m : frame.bodies) {
        add("seen body", "{} {} {} at {} aim {}", say(m.id), say(m.state, rules), say(m.side), say(m.place), m.aim.raw);
      }
      for (const SeenBullet& m : frame.bullets) {
        add("seen bullet", "{} {} at {} heading {} after {}", say(m.weapon, rules), say(m.side), say(m.place),
            m.heading.raw, say(m.flown));
      }
      for (const Cue& cue : frame.cues) note_cue(cue, rules);
    }
  }

  void note_records(const Bytes& file) {
    const ReplayIndex index = index_replay(file);
    for (auto chapter = index.chapters.begin(); chapter != index.chapters.end();) {
      const MatchOpening opening = read_opening(index, *chapter);
      const Map map = unpack_bundle(chapter->bundle);
      const Rules& rules = opening.rules;
      when.clear();
      add("match", "'{}' from tick {}", opening.map_name.str(), number_of(opening.start));
      note(map);
      note(rules);
      for (const ReplayChapter& first = *chapter; chapter != index.chapters.end() && chapter->same_match(first);
           ++chapter) {
        Tick tick = chapter->tick;
        const Overloaded take{[&](const StepRecord&) { tick += Ticks{1}; },
                              [](const OrderRecord&) {},
                              [](const EditsRecord&) {},
                              [&](const ServerMessage& m) { note(m, rules); },
                              [&](const Event& m) { note(m, rules, map.grid, ballistics_of(opening.ballistics)); },
                              [&](const View* view) {
                                for (const Body& body : view->bodies) add("body", "{}", say(body, rules));
                              },
                              [&](UnreadableRecord) { add("other", "record"); }};
        for (const auto reader = read_chapter(index, *chapter, rules); const auto record = reader->next();) {
          when = fmt::format("tick {}: ", number_of(tick));
          std::visit(take, *record);
        }
      }
    }
  }
};

}  // namespace

Transcript transcribe(const Map& map) {
  Scribe scribe;
  scribe.note(map);
  return scribe.lines;
}

Transcript transcribe_replay(const Bytes& file) {
  Scribe scribe;
  scribe.note_records(file);
  scribe.note_frames(file);
  return scribe.lines;
}

std::string summarise(const Transcript& transcript) {
  constexpr std::size_t most_samples = 6;
  std::string text;
  for (const auto& [kind, lines] : transcript) {
    const std::string all = fmt::to_string(fmt::join(lines, "\n"));
    text += fmt::format("{}: {}, digest {:016x}\n", kind, lines.size(), digest_of(bytes_of(all)));
    const std::size_t samples = std::min(lines.size(), most_samples);
    for (std::size_t i = 0; i < samples; ++i)
      text += fmt::format("  {}\n", lines[(2 * i + 1) * lines.size() / (2 * samples)]);
  }
  return text;
}

}  // namespace gridfire
