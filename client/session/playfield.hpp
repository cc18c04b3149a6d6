#pragma once

#include <memory>

#include "client/session/clock_sync.hpp"
#include "client/session/interpolated_view.hpp"
#include "client/session/link_report.hpp"
#include "client/session/prediction.hpp"
#include "client/session/terrain_track.hpp"

namespace gridfire {

/// Plays one match on a client. Snapshots come in, inputs go out, and frames are made of both. Only `receive` and the
/// two updates decide what is predicted and sent, so a client that never draws plays the same.
class Playfield {
 public:
  /// It counts into `report`, which must outlive it.
  Playfield(std::shared_ptr<const Map> map, const MapOffer& offer, EntityId self, LinkReport& report);
  Playfield(const Playfield&) = delete;
  Playfield& operator=(const Playfield&) = delete;

  /// `report`'s round trip and loss must be up to date.
  void receive(ByteView payload, Instant arrival);
  void receive(const TerrainEdits& edits);
  /// Begins a frame, and predicts the ticks that are due. Returns the inputs to send, if there are any.
  std::optional<InputPacket> update(const Input& input, Instant now);
  /// Predicts only the ticks whose inputs can wait no longer.
  std::optional<InputPacket> update_between_frames(const Input& input, Instant now);
  /// When the next of those comes.
  [[nodiscard]] Instant next_input_at() const;
  /// See `ClockSync`. There is none before the first snapshot.
  [[nodiscard]] std::optional<Instant> next_snapshot_by() const;
  /// The server's clock stands still until the next snapshot.
  void pause() { clocks_ = {}; }
  /// Fills in all of `frame` but its map and its rules. It may raise the scene number.
  void draw(Frame& frame);

  [[nodiscard]] const Map& map() const { return *map_; }
  /// This keeps the map alive for a caller whose pointers into it outlast this object.
  [[nodiscard]] const std::shared_ptr<const Map>& shared_map() const { return map_; }
  [[nodiscard]] const TerrainTrack& terrain() const { return terrain_; }
  [[nodiscard]] const MapOffer& offer() const { return offer_; }
  [[nodiscard]] const std::optional<Offer>& perk_offer() const { return perk_offer_; }
  [[nodiscard]] EntityId self() const { return self_; }
  [[nodiscard]] Team team() const { return team_; }
  [[nodiscard]] const ViewBuffer& views() const { return views_; }
  [[nodiscard]] const Prediction& prediction() const { return prediction_; }
  /// The times of the last `update`.
  [[nodiscard]] const FrameTimes& times() const { return times_; }

 private:
  void take_events();
  void take_self();
  [[nodiscard]] bool sends_pairs() const;
  Presses on_this_map(Presses presses);
  void take_input(const Input& input);
  std::optional<InputPacket> predict_to(Tick due);
  [[nodiscard]] SeenBody predicted_body(GameTime time);
  void describe_own(OwnState& own) const;

  std::shared_ptr<const Map> map_;
  MapOffer offer_;
  EntityId self_;
  LinkReport& report_;

  Snapshot snapshot_;     ///< The last one read, whose memory the next one reuses.
  Tick heard_;            ///< The newest snapshot's tick, or the offer's.
  Tick full_rate_until_;  ///< Up to this tick, the server is taken to be sending on every tick.
  ViewBuffer views_;
  /// The low bits of the tick of the last event with each number.
  std::array<std::int32_t, event_numbers> event_ticks_{};
  bool wants_keyframe_ = false;

  TerrainTrack terrain_;
  ClockSync clocks_;
  Prediction prediction_;
  InterpolatedView interpolated_;
  Input input_;
  std::optional<Presses> presses_before_;
  Tick sent_;  ///< The newest input that went out.
  Instant updated_;
  FrameTimes times_;

  Team team_ = Team::none;
  BodyState own_state_;
  std::optional<Onlooker> onlooker_;
  std::optional<Offer> perk_offer_;
  int respawn_seconds_ = 0;
  std::uint8_t shots_confirmed_ = 0;
};

}  // namespace gridfire
