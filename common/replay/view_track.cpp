#include "common/replay/view_track.hpp"

// The columns of ids hold gaps between ids. Each body that is new or has a new state is in `changed_ids`, and has in
// each state column the difference from its last state. Every body has a number in each column of errors. A column
// that ends early, or is missing, goes on with zeros.

namespace gridfire {
namespace {

constexpr std::int64_t no_more_ids = std::int64_t{1} << 32;

void append_id(Bytes& column, EntityId id, std::size_t& next) {
  append_unsigned(column, index_of(id) - std::exchange(next, index_of(id) + 1));
}

std::int64_t take_id(ByteView& column, std::int64_t last) {
  const auto gap = take_unsigned(column);
  return gap && *gap < no_more_ids ? last + 1 + static_cast<std::int64_t>(*gap) : no_more_ids;
}

std::int64_t take_error(ByteView& column) { return static_cast<std::int32_t>(take_number(column).value_or(0)); }

}  // namespace

void ViewTrack::Tracked::advance_to(const Body& next, bool known) {
  const bool continuous = known && next.state.life == body.state.life;
  moved = continuous ? next.spot - body.spot : Spot{};
  turned = continuous ? static_cast<std::uint8_t>(next.facing - body.facing) : 0;
  body = next;
}

[[gnu::flatten]] void ViewTrack::write(std::span<const Body> bodies, Bytes& out) {
  next_.clear();
  auto old = known_.begin();
  std::size_t next_gone = 0;
  std::size_t next_changed = 0;
  for (const Body& body : bodies) {
    if (body.id == nobody) continue;
    for (; old != known_.end() && old->body.id < body.id; ++old) append_id(columns_[gone_ids], old->body.id, next_gone);
    const bool known = old != known_.end() && old->body.id == body.id;
    Tracked& tracked = next_.emplace_back(known ? *old++ : Tracked{});
    if (!known || body.state != tracked.body.state) {
      append_id(columns_[changed_ids], body.id, next_changed);
      const StateNumbers before = known ? numbers_of(tracked.body.state) : StateNumbers{};
      const StateNumbers after = numbers_of(body.state);
      for (std::size_t i = 0; i < after.size(); ++i)
        append_number(columns_[first_state_column + i], after[i] - before[i]);
    }
    const Spot error = body.spot - tracked.body.spot - tracked.moved;
    append_number(columns_[x_errors], error.x);
    append_number(columns_[y_errors], error.y);
    append_number(columns_[facing_errors],
                  static_cast<std::int8_t>(body.facing - tracked.body.facing - tracked.turned));
    tracked.advance_to(body, known);
  }
  for (; old != known_.end(); ++old) append_id(columns_[gone_ids], old->body.id, next_gone);
  std::swap(known_, next_);

  for (Bytes& column : std::span(columns_).subspan(x_errors)) {
    while (!column.empty() && column.back() == 0) column.pop_back();
  }
  append_columns(out, view_record, columns_);
}

[[gnu::flatten]] bool ViewTrack::read_bodies(std::array<ByteView, column_count> columns, const Rules& rules) {
  next_.clear();
  view_.bodies.clear();
  std::int64_t gone = take_id(columns[gone_ids], -1);
  std::int64_t changed = take_id(columns[changed_ids], -1);
  for (auto old = known_.begin(); old != known_.end() || changed < no_more_ids;) {
    const bool known = old != known_.end() && stored_number(old->body.id) <= changed;
    if (known && stored_number(old->body.id) == gone) {
      gone = take_id(columns[gone_ids], gone);
      if (stored_number(old++->body.id) == changed) return false;
      continue;
    }
    if (!known && changed >= max_entities) return false;
    Tracked& tracked = next_.emplace_back(known ? *old++ : Tracked{.body = {.id = entity_at(changed)}});
    Body body = tracked.body;
    if (stored_number(body.id) == changed) {
      changed = take_id(columns[changed_ids], changed);
      StateNumbers numbers = known ? numbers_of(body.state) : StateNumbers{};
      for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] += take_error(columns[first_state_column + i]);
      const auto state = state_of(numbers, rules);
      if (!state) return false;
      body.state = *state;
    }
    const std::int64_t x = body.spot.x + tracked.moved.x + take_error(columns[x_errors]);
    const std::int64_t y = body.spot.y + tracked.moved.y + take_error(columns[y_errors]);
    if (std::min(x, y) < 0 || std::max(x, y) > furthest_spot) return false;
    body.spot = {static_cast<int>(x), static_cast<int>(y)};
    body.facing = static_cast<std::uint8_t>(body.facing + tracked.turned + take_error(columns[facing_errors]));
    tracked.advance_to(body, known);
    view_.bodies.push_back(body);
  }
  std::swap(known_, next_);
  return gone == no_more_ids;
}

const View* ViewTrack::read(ByteView fields, Tick tick, const Rules& rules) {
  std::array<ByteView, column_count> columns;
  broken_ = broken_ || !find_columns(fields, columns) || !read_bodies(columns, rules);
  view_.tick = tick;
  return broken_ ? nullptr : &view_;
}

}  // namespace gridfire
