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
    ahead_ = ahead_ && position && is_at(*position);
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

  /// Saves the position, once for each match, unless the save is past it.
  void save() {
    if (position_ && !exhibition_ && !ahead_ && !std::exchange(saved_, true))
      services_.save_campaign(*position_, stored_);
  }
  /// People have taken an exit from `from` to `map`. Another match may have begun since.
  void save_ahead(const CampaignSave& from, const std::string& map, const CampaignProgress& progress) {
    if (exhibition_) return;
    if (is_at(from)) ahead_ = true;
    services_.save_campaign({from.first_map, map, progress}, stored_);
  }
  /// The map behind the exit cannot be played, so the save may go back to the present one.
  void turn_back() { ahead_ = false; }
  /// People have won the last map.
  void finish() {
    ahead_ = false;
    if (position_ && !exhibition_) services_.finish_campaign(*position_, stored_);
  }

 private:
  [[nodiscard]] bool is_at(const CampaignSave& place) const {
    return position_ && position_->first_map == place.first_map && position_->map == place.map;
  }

  const RoomServices& services_;
  bool exhibition_;
  Stored stored_;
  std::optional<CampaignSave> position_;
  bool played_ = false;
  bool saved_ = false;
  bool ahead_ = false;  ///< The save is behind an exit of the present map, and stays there if that map is played again.
};

}  // namespace gridfire
