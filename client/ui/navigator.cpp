#include "client/ui/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace gridfire {
namespace {

constexpr std::size_t most_waiting = 1024;
constexpr Duration first_repeat = 400ms;
constexpr Duration later_repeats = 110ms;

Nudge nudge_of(const Gesture& gesture) {
  const Button button = gesture.button;
  if (button == "Up" || button == "Pad up" || button == "Stick up") return Nudge::up;
  if (button == "Down" || button == "Pad down" || button == "Stick down") return Nudge::down;
  if (button == "Left" || button == "Pad left" || button == "Stick left") return Nudge::left;
  if (button == "Right" || button == "Pad right" || button == "Stick right") return Nudge::right;
  if (button == "Tab") return gesture.shift ? Nudge::previous : Nudge::next;
  if (gesture.repeat) return Nudge::none;
  if (button == "Enter" || button == "Space" || button == "Pad A") return Nudge::accept;
  if (button == "Esc" || button == "Pad B" || button == "Pad Start") return Nudge::back;
  return Nudge::none;
}

/// `box` as it lies when the screen is turned so that `way` is to the right.
Box turned(Box box, Nudge way) {
  if (way == Nudge::up || way == Nudge::down) box = {box.y, box.x, box.h, box.w};
  if (way == Nudge::up || way == Nudge::left) box.x = -box.right();
  return box;
}

}  // namespace

Navigator::Navigator() { waiting_.reserve(most_waiting); }

void Navigator::take(const Gesture& gesture) {
  if (waiting_.size() < most_waiting) waiting_.push_back(gesture);
}

bool Navigator::apply(const Gesture& gesture, float scale, Instant now) {
  switch (gesture.kind) {
    case Gesture::Kind::pointer:
      pointer_ = gesture.at / scale;
      steering_ = false;
      return false;
    case Gesture::Kind::text:
      gestures_.push_back(gesture);
      return false;
    case Gesture::Kind::focus_lost:
      repeating_ = {};
      held_ = 0;
      return false;
    case Gesture::Kind::release:
      if (gesture.button == repeating_.button) repeating_ = {};
      released_ = gesture.button == "Left click";
      return released_;
    case Gesture::Kind::press:
      gestures_.push_back(gesture);
      clicked_ = gesture.button == "Left click";
      nudge_ = nudge_of(gesture);
      if (nudge_ == Nudge::none) return clicked_;
      steering_ = steering_ || gesture.button != "Esc";
      if (gesture.button.on_gamepad() && nudge_ <= Nudge::right) {
        repeating_ = gesture;
        repeat_at_ = now + first_repeat;
      }
      return true;
    default:
      return false;
  }
}

void Navigator::begin(float scale, Instant now) {
  gestures_.clear();
  placed_.clear();
  nudge_ = Nudge::none;
  clicked_ = released_ = false;
  last_hovered_ = std::exchange(hovered_, 0);
  auto next = waiting_.begin();
  for (bool stepped = false; !stepped && next != waiting_.end(); ++next) stepped = apply(*next, scale, now);
  waiting_.erase(waiting_.begin(), next);
  if (nudge_ == Nudge::none && repeating_.button && now >= repeat_at_) {
    nudge_ = nudge_of(repeating_);
    repeat_at_ = now + later_repeats;
  }
}

void Navigator::show_page(WidgetId page) {
  if (std::exchange(page_, page) != page) focus_ = held_ = 0;
}

bool Navigator::claim(Nudge nudge) {
  if (nudge_ != nudge) return false;
  drop_step();
  return true;
}

Touch Navigator::touch(WidgetId id, Box box) {
  placed_.push_back({id, box});
  const bool under = box.contains(pointer_);
  if (under) hovered_ = id;
  if (under && clicked_) held_ = id;
  if (focus_ == 0 || held_ == id) focus_ = id;
  return {.hovered = under && !steering_,
          .focused = focus_ == id,
          .held = held_ == id,
          .activated = (under && released_ && held_ == id) || (focus_ == id && claim(Nudge::accept))};
}

WidgetId Navigator::neighbour(const Placed& from) const {
  const Box start = turned(from.box, nudge_);
  WidgetId best = from.id;
  float least = std::numeric_limits<float>::max();
  for (const Placed& other : placed_) {
    const Box end = turned(other.box, nudge_);
    const float ahead = end.x - start.right();
    const float aside = std::max({0.F, end.y - start.bottom() + 1, start.y - end.bottom() + 1});
    const float cost = ahead + 8 * aside + std::abs(end.middle().y - start.middle().y) / 16;
    if (ahead >= -1 && cost < least) {
      least = cost;
      best = other.id;
    }
  }
  return best;
}

void Navigator::end() {
  if (released_) held_ = 0;
  arrived_ = hovered_ != 0 && hovered_ != last_hovered_ && !steering_;
  if (placed_.empty()) page_ = 0;
  const auto at = std::ranges::find(placed_, focus_, &Placed::id);
  if (at == placed_.end()) {
    focus_ = 0;
    return;
  }
  if (nudge_ == Nudge::next || nudge_ == Nudge::previous) {
    const std::size_t step = nudge_ == Nudge::next ? 1 : placed_.size() - 1;
    focus_ = placed_[(at - placed_.begin() + step) % placed_.size()].id;
  } else if (nudge_ >= Nudge::up && nudge_ <= Nudge::right) {
    focus_ = neighbour(*at);
  }
  arrived_ = arrived_ || focus_ != at->id;
}

}  // namespace gridfire
