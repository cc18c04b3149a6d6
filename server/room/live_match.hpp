#pragma once

#include "server/room/match_watcher.hpp"
#include "server/room/rotation/map_loader.hpp"

namespace gridfire {

/// The match in play, with its map. Every change to it goes through here, so that the watcher sees them all.
class LiveMatch {
 public:
  explicit LiveMatch(MatchWatcher& watcher) : watcher_(watcher) {}

  /// `match` was made from `setup`. Only `exists` may be called before the first of these.
  void replace(const MatchSetup& setup, Match match, std::shared_ptr<const PackedMap> map) {
    watcher_.started(setup, map->bundle);
    match_ = std::move(match);
    map_ = std::move(map);
    ++epoch_;
    offer_.clear();
  }

  void order(const Order& order) {
    watcher_.ordered(order);
    match_->apply(order);
  }

  void step(std::span<const Input> inputs) {
    match_->step(inputs);
    offer_.clear();
    watcher_.stepped(*match_, inputs);
  }

  [[nodiscard]] bool exists() const { return match_.has_value(); }
  [[nodiscard]] const Match& match() const { return *match_; }
  [[nodiscard]] const World& world() const { return match_->world(); }
  [[nodiscard]] Phase phase() const { return match_->status().phase; }
  [[nodiscard]] ModeKind mode() const { return match_->status().mode; }
  [[nodiscard]] const std::shared_ptr<const PackedMap>& map() const { return map_; }
  [[nodiscard]] Epoch epoch() const { return epoch_; }
  /// The bytes of this tick's `MapOffer`. It holds all the rules, so a crowd that changes map shares one encoding.
  [[nodiscard]] const Bytes& offer() const {
    if (offer_.empty()) {
      offer_ = to_bytes(MapOffer{epoch_, map_->name, map_->hash, std::ssize(map_->bundle), world().now, world().rules});
    }
    return offer_;
  }

 private:
  MatchWatcher& watcher_;
  std::optional<Match> match_;
  std::shared_ptr<const PackedMap> map_;
  Epoch epoch_ = 0;
  mutable Bytes offer_;
};

}  // namespace gridfire
