#pragma once

#include "client/session/bullets_in_flight.hpp"
#include "client/session/tracers.hpp"

namespace gridfire {

/// `hop_height` between ticks.
double hop_height_at(GameSpan age);

/// Turns views and events into a frame's bodies, bullets and cues. It serves live play and replays alike.
class InterpolatedView {
 public:
  InterpolatedView(const Rules& rules, const Grid& grid, Ballistics ballistics = {})
      : rules_(rules), tracers_(rules, grid, ballistics) {}

  /// Each event must be added once.
  void add(const Event& event);
  void add(const OwnShot& shot);
  void add(const OwnMoment& moment);

  /// Adds to `frame.cues`, and replaces its bodies and bullets. `frame.own.id` and `frame.own.team` say whose side is
  /// whose. `predicted`, if not null, is shown in place of the player's body.
  void compose(const ViewBuffer& views, const FrameTimes& times, const SeenBody* predicted, Frame& frame);

 private:
  /// What is remembered of a body from the last frame.
  struct Trace {
    EntityId id = nobody;
    BodyState state;
    GameTime hop_began;
    GameTime wind_up_began;
  };

  void animate_bodies(GameTime time, const SeenBody* predicted, Frame& frame);
  void play(const Event& event, const ViewBuffer& views, const FrameTimes& times, Frame& frame);
  void play_own(const FrameTimes& times, Frame& frame);
  void play_shot(const Shot& shot, Tick tick, const Tracers::Source& source, const FrameTimes& times, Frame& frame);

  const Rules& rules_;
  Tracers tracers_;
  std::vector<Event> waiting_;
  std::vector<OwnShot> own_shots_;
  std::vector<OwnMoment> own_moments_;
  std::vector<Trace> traces_;
  std::vector<Trace> next_traces_;
};

}  // namespace gridfire
