#include "server/replicate/edit_stream.hpp"

#include <utility>

namespace gridfire {

void EditLog::observe(const World& world) {
  for (const ThingChange& change : world.things.changes) {
    if (edits_.size() == capacity) edits_.pop_front();
    edits_.push_back(change.edit);
    ++latest_;
  }
}

EditRun EditLog::after(std::int64_t number, std::size_t most) const {
  EditRun run{.after = number};
  for (auto edit = edits_.end() - (latest_ - number); edit != edits_.end() && run.edits.size() < most; ++edit) {
    run.edits.push_back(*edit);
  }
  return run;
}

std::optional<TerrainEdits> EditStream::next_message(const EditLog& log, const World& world, bool flush) {
  // A client counts from zero until it is told otherwise, which takes an edit to tell.
  if (!std::exchange(begun_, true) && log.latest() > 0) {
    delivered_ = log.latest();
    backlog_.assign(world.things.altered.begin(), world.things.altered.end());
    if (backlog_.empty()) backlog_.emplace_back(Cell{}, world.grid().thing({}));
  }
  TerrainEdits message{.now = world.now, .first = !backlog_.empty() && backlog_sent_ == 0};
  if (!backlog_.empty()) {
    message.run.after = delivered_ - static_cast<std::int64_t>(backlog_.size() - backlog_sent_);
    for (; backlog_sent_ < backlog_.size() && !message.run.edits.full(); ++backlog_sent_) {
      message.run.edits.push_back({Tick::min(), backlog_[backlog_sent_].first, backlog_[backlog_sent_].second});
    }
    if (backlog_sent_ == backlog_.size()) backlog_ = decltype(backlog_)();
    return message;
  }
  if (log.latest() - delivered_ <= (flush ? 0 : most_in_snapshot) || is_lost(log)) return std::nullopt;
  message.run = log.after(delivered_, max_edits_in_run);
  delivered_ = message.run.last();
  return message;
}

EditRun EditStream::due(const EditLog& log) const {
  const std::int64_t count = log.latest() - delivered_;
  return begun_ && count > 0 && count <= most_in_snapshot ? log.after(delivered_, most_in_snapshot) : EditRun{};
}

void EditStream::sent(const EditRun& run, std::int64_t packet) {
  if (!run.edits.empty()) in_flight_.push_back({packet, run.last()});
}

void EditStream::settled(std::int64_t packet, bool arrived) {
  const auto found = std::ranges::find(in_flight_, packet, &InPacket::packet);
  if (found == in_flight_.end()) return;
  if (arrived && backlog_.empty()) delivered_ = std::max(delivered_, found->last);
  std::erase_if(in_flight_, [&](const InPacket& one) { return one.packet == packet || one.last <= delivered_; });
}

}  // namespace gridfire
