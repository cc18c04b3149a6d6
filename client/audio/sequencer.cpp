#include "client/audio/sequencer.hpp"

#include <algorithm>

namespace gridfire {

std::span<const ScoreNote> Sequencer::advance(double seconds) {
  wait_ = score_ == nullptr ? 0 : wait_ - seconds;
  if (wait_ > 0) return {};
  const bool on_beat = score_ == nullptr || step_ % score_->steps_in_beat == 0;
  if (on_beat && score_ != wanted_score_) {
    score_ = wanted_score_;
    step_ = 0;
  }
  if (score_ == nullptr) return {};
  const DangerLevel before = danger_;
  if (step_ % score_->steps_in_bar() == 0 || (on_beat && wanted_danger_ > danger_)) danger_ = wanted_danger_;

  starting_.clear();
  // A part that joins in the middle of a bar takes up the notes that it would be holding.
  const int from = danger_ > before ? step_ - step_ % score_->steps_in_bar() : step_;
  for (auto note = std::ranges::lower_bound(score_->notes, from, {}, &ScoreNote::step);
       note != score_->notes.end() && note->step <= step_; ++note) {
    const ScorePart& part = score_->parts[note->part];
    const int left = note->step + note->steps - step_;
    if (left <= 0 || !part.plays_in(danger_) || (note->step < step_ && part.plays_in(before))) continue;
    starting_.push_back({step_, left, note->part, note->pitch, note->accent});
  }
  wait_ += score_->step_seconds();
  if (++step_ == score_->steps) step_ = score_->loop_step;
  return starting_;
}

}  // namespace gridfire
