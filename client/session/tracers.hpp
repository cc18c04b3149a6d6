#pragma once

#include "client/session/bullets_in_flight.hpp"
#include "client/session/solid_bodies.hpp"
#include "common/replay/ballistics.hpp"

namespace gridfire {

/// The two times that a frame shows. They are the same for a spectator and in a replay.
struct FrameTimes {
  GameTime own;    ///< Of the player's body, its bullets and enemies' bullets.
  GameTime drawn;  ///< Of everything else.
};

/// Flies the bullets on the screen. The server announces each once. From there they follow the shared rules, and end
/// where they are seen to hit. They hurt nobody, as that is the server's business.
class Tracers {
 public:
  Tracers(const Rules& rules, const Grid& grid, Ballistics ballistics)
      : rules_(rules), grid_(grid), ballistics_(ballistics) {}

  /// Who fired, as far as the client knows.
  struct Source {
    EntityId shooter = nobody;
    Team team = Team::none;
    Side side = Side::hostile;
    std::uint8_t number = 0;  ///< Of the player's own shot.
    Lag lag{};                ///< Of the player's own shot: what its input asked the server to rewind by.
    bool from_gun = true;
    EntityId spared = nobody;
  };

  void add(const Shot& shot, Tick tick, const Source& source, const FrameTimes& times, const Frame& frame);
  void add(const BulletSeen& bullet, Tick tick, Side side, const FrameTimes& times);

  /// Fires and reflects the bullets that the player's perks and `weapon` will at this moment, as far as that can be
  /// known without the server. `struck` is the body at which a bullet ended.
  void foresee(const OwnMoment& moment, std::optional<WeaponId> weapon, EntityId struck, const FrameTimes& times,
               const Frame& frame);
  /// Ends the bullets that a `reflect` effect caught on `tick`.
  void reflect(EntityId owner, Team team, Vec centre, Fixed radius, Tick tick);

  /// Flies every bullet up to its time, against `frame.bodies`, and fills in the frame's bullets and their cues.
  void advance(const FrameTimes& times, const ViewBuffer& views, Frame& frame);

 private:
  struct Tracer {
    Flight flight;
    Sweep last;     ///< What it flew on `tick`.
    Angle heading;  ///< Along `last`.
    Tick tick;
    bool tested = true;   ///< Whether `last` has been tested against bodies.
    bool caught = false;  ///< An effect has reflected it.
    GameTime left_gun;
    GameTime announced;
    GameSpan held_back{};  ///< See `time_of`.
    WeaponId weapon{};
    Load load;
    Source source;
    double flown = 0;  ///< Before `last`.
    int pierced = 0;
    std::array<EntityId, max_pierce + 1> struck{};
  };

  /// A moment in the flight of one of the player's own bullets.
  struct FlightMoment {
    OwnMoment moment;
    WeaponId weapon{};
    EntityId struck = nobody;
  };

  struct Contact {
    const SeenBody* body = nullptr;
    Fixed part = tiles(2);  ///< How far through the tick.
    bool certain = false;   ///< More than a graze.
  };

  void keep(const Flight& flight, WeaponId weapon, Boost boost, Tick tick, const Source& source,
            const FrameTimes& times, GameSpan held_back = {});
  /// The time on a bullet's own clock, up to which it is flown.
  [[nodiscard]] static GameTime time_of(const Tracer& tracer, const FrameTimes& times);
  /// The time of the bodies of `kind` that `tracer.last` is tested against.
  [[nodiscard]] static GameTime time_of_targets(const Tracer& tracer, BodyKind kind, const FrameTimes& times);
  void fly_on(Tracer& tracer) const;
  void test(Tracer& tracer, const FrameTimes& times, const ViewBuffer& views, Frame& frame);
  /// Flies a bullet up to its time, and says whether it is still in the air.
  bool advance(Tracer& tracer, const FrameTimes& times, const ViewBuffer& views, Frame& frame);
  /// The first body that `tracer.last` strikes.
  [[nodiscard]] Contact first_struck(const Tracer& tracer, const FrameTimes& times, const ViewBuffer& views);

  const Rules& rules_;
  const Grid& grid_;
  Ballistics ballistics_;
  std::vector<Tracer> tracers_;
  std::vector<FlightMoment> moments_;  ///< During `advance`: those whose effects are yet to be foreseen.
  SolidBodies targets_;                ///< It holds only during `advance`.
};

}  // namespace gridfire
