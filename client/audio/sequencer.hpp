#pragma once

#include "client/audio/score.hpp"

namespace gridfire {

/// Walks through scores, and says which notes start when. Another piece or more danger is taken up on the next beat,
/// and less danger at the next bar.
class Sequencer {
 public:
  /// The score must outlive the sequencer. Null asks for no music.
  void request(const Score* score, DangerLevel danger) {
    wanted_score_ = score;
    wanted_danger_ = danger;
  }

  /// Moves on by less than a step. Returns the notes of `score()` that start, until the next call.
  std::span<const ScoreNote> advance(double seconds);

  [[nodiscard]] const Score* score() const { return score_; }

 private:
  const Score* wanted_score_ = nullptr;
  const Score* score_ = nullptr;
  DangerLevel wanted_danger_{};
  DangerLevel danger_{};
  /// This step comes next, after `wait_` seconds.
  int step_ = 0;
  double wait_ = 0;
  std::vector<ScoreNote> starting_;
};

}  // namespace gridfire
