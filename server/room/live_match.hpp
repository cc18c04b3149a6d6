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
  }

  void order(const Order& order) {
    watcher_.ordered(order);
    match_->apply(order);
  }

  void step(std::span<const Input> inputs) {
    match_->step(inputs);
    watcher_.stepped(*match_, inputs);
  }

  [[nodiscard]] bool exists() const { return match_.has_value(); }
  [[nodiscard]] const Match& match() const { return *match_; }
  [[nodiscard]] const World& world() const { return match_->world(); }
  [[nodiscard]] Phase phase() const { return match_->status().phase; }
  [[nodiscard]] ModeKind mode() const { return match_->status().mode; }
  [[nodiscard]] const std::shared_ptr<const PackedMap>& map() const { return map_; }
  [[nodiscard]] Epoch epoch() const { return epoch_; }

 private:
  MatchWatcher& watcher_;
  std::optional<Match> match_;
  std::shared_ptr<const PackedMap> map_;
  Epoch epoch_ = 0;
};

}  // namespace gridfire
