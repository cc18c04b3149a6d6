#pragma once

#include "server/room/room_settings.hpp"

namespace gridfire {

/// Decides what is written to campaign saves. Only people's play changes one: a server that nobody plays on, or that
/// bots play on, writes nothing.
class CampaignKeeper {
 public:
  /// `stored` gets the outcome of each write. In an exhibition, no save is read or written.
  CampaignKeeper(const RoomServices& services, bool exhibition, Stored stored)
      : services_(services), exhibition_(exhibition), stored_(std::move(stored)) {}

  /// An empty name asks for the newest save of any campaign.
  [[nodiscard]] std::optional<CampaignSave> find(const std::string& first_map) const {
    return exhibition_ ? std::nullopt : services_.find_campaign(first_map);
  }

  /// A match has begun: at `position` in a campaign, or in another mode.
  void begin(std::optional<CampaignSave> position) {
    position_ = std::move(position);
    played_ = saved_ = false;
  }
  [[nodiscard]] const std::optional<CampaignSave>& position() const { return position_; }

  /// A person has moved or fired in the present match.
  void note_play() {
    played_ = true;
    save();
  }
  /// Whether the present match's result stands. It does not if bots did all the playing.
  [[nodiscard]] bool result_counts() const { return played_ || exhibition_; }

  /// Saves the position, once for each match.
  void save() {
    if (position_ && !exhibition_ && !std::exchange(saved_, true)) services_.save_campaign(*position_, stored_);
  }
  /// People have taken an exit to `map`.
  void save_ahead(const std::string& map, const CampaignProgress& progress) const {
    if (position_ && !exhibition_) services_.save_campaign({position_->first_map, map, progress}, stored_);
  }
  /// People have won the last map.
  void finish() {
    if (position_ && !exhibition_) services_.finish_campaign(*position_, stored_);
  }

 private:
  const RoomServices& services_;
  bool exhibition_;
  Stored stored_;
  std::optional<CampaignSave> position_;
  bool played_ = false;
  bool saved_ = false;
};

}  // namespace gridfire
