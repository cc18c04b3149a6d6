#pragma once

#include "client/session/session.hpp"
#include "client/swarm/feel_meter.hpp"
#include "common/pilot/pilot.hpp"

namespace gridfire {

enum class Style : std::uint8_t {
  fight,    ///< Plays to win.
  roam,     ///< Runs about, turns on every tick and fires the pistol without pause.
  measure,  ///< Stops, starts and taps at what it draws, for the feel meter.
};
constexpr std::array<std::string_view, 3> style_names{"fight", "roam", "measure"};

/// Holds the paths across one map, which all autoplayers of a program share.
struct SharedPaths {
  std::shared_ptr<const Map> map;
  Grid terrain;  ///< `paths` points into it. It is a copy of some autoplayer's, from `copied_at`.
  Tick copied_at;
  Pathfinder paths;
};

/// Stands in for the person at a session's keys and screen.
class Autoplayer {
 public:
  /// `paths` and `feel` must outlive it, and may be shared.
  Autoplayer(Style style, std::uint64_t seed, SharedPaths& paths, Feel& feel)
      : style_(style), random_{seed}, paths_(paths), meter_(feel) {}

  /// Hands a datagram to the session.
  void receive(Session& session, ByteView datagram, Instant now);
  /// One frame.
  void play(Session& session, Instant now);
  /// The keys as the last frame left them.
  [[nodiscard]] const Input& input() const { return input_; }

  /// In the style `measure`, it also hops and uses its ability.
  bool acrobatic = false;

 private:
  void take_card(Session& session);
  void fight(const Session& session);
  void roam(const Session& session, Instant now);
  void probe(Instant now);
  void aim_at_nearest(const Frame& frame);

  Style style_;
  Random random_;
  SharedPaths& paths_;
  FeelMeter meter_;
  Input input_;
  std::optional<int> round_answered_;
  std::optional<Phase> ready_in_;

  std::optional<Pilot> pilot_;
  Tick pilot_since_;  ///< The start of the match that `pilot_` plays.
  Instant next_turn_;
  Instant next_tap_;
  int spin_ = 0;
};

}  // namespace gridfire
