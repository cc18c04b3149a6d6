#include "client/ui/widgets/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace gridfire {
namespace {

constexpr std::size_t most_waiting = 1024;
constexpr Duration first_repeat = 400ms;
constexpr Duration later_repeats = 110ms;
constexpr float tap_slop = 14;
constexpr float swipe_length = 80;
constexpr float wheel_step = 56;

MenuKey menu_key_of(const InputEvent& event) {
  const Button button = event.button;
  if (button == "Up" || button == "Pad up" || button == "Stick up") return MenuKey::up;
  if (button == "Down" || button == "Pad down" || button == "Stick down") return MenuKey::down;
  if (button == "Left" || button == "Pad left" || button == "Stick left") return MenuKey::left;
  if (button == "Right" || button == "Pad right" || button == "Stick right") return MenuKey::right;
  if (button == "Tab") return event.shift ? MenuKey::previous : MenuKey::next;
  if (event.repeat) return MenuKey::none;
  if (button == "Enter" || button == "Space" || button == "Pad A") return MenuKey::accept;
  if (button == "Esc" || button == "Pad B" || button == "Pad Start") return MenuKey::back;
  return MenuKey::none;
}

/// Returns `box` as it lies when the screen is turned so that `way` is to the right.
Box turned(Box box, MenuKey way) {
  if (way == MenuKey::up || way == MenuKey::down) box = {box.y, box.x, box.h, box.w};
  if (way == MenuKey::up || way == MenuKey::left) box.x = -box.right();
  return box;
}

}  // namespace

Navigator::Navigator() { waiting_.reserve(most_waiting); }

void Navigator::take(const InputEvent& event) {
  if (waiting_.size() < most_waiting) waiting_.push_back(event);
}

bool Navigator::apply_touch(const InputEvent& event, Vec2 at) {
  if (event.kind == InputEvent::Kind::touch_down && (!touch_ || touch_->finger == event.finger)) {
    touch_ = {event.finger, at};
    pointer_ = at;
    steering_ = touch_kept_ = false;
    return clicked_ = true;
  }
  if (!touch_ || touch_->finger != event.finger) return false;
  const Vec2 way = at - touch_->start;
  if (std::abs(way.y) > std::max(tap_slop, std::abs(way.x)) || (!touch_kept_ && std::abs(way.x) > swipe_length)) {
    touch_->dragging = true;
    held_ = 0;
  }
  if (touch_->dragging) dragged_ += pointer_.y - at.y;
  pointer_ = at;
  if (event.kind != InputEvent::Kind::touch_up) return false;
  if (touch_->dragging && std::abs(way.x) > std::max(swipe_length, 2 * std::abs(way.y))) swipe_ = way.x < 0 ? 1 : -1;
  touch_.reset();
  return released_ = finger_lifted_ = true;
}

bool Navigator::apply(const InputEvent& event, float scale, Instant now) {
  if (event.is_touch()) return apply_touch(event, event.at / scale);
  switch (event.kind) {
    case InputEvent::Kind::pointer:
      pointer_ = event.at / scale;
      steering_ = false;
      return false;
    case InputEvent::Kind::text:
      events_.push_back(event);
      return false;
    case InputEvent::Kind::focus_lost:
      repeating_ = {};
      touch_.reset();
      held_ = 0;
      return false;
    case InputEvent::Kind::release:
      if (event.button == repeating_.button) repeating_ = {};
      released_ = event.button == "Left click";
      return released_;
    case InputEvent::Kind::press:
      events_.push_back(event);
      clicked_ = event.button == "Left click";
      menu_key_ = menu_key_of(event);
      if (menu_key_ == MenuKey::none) return clicked_;
      steering_ = steering_ || event.button != "Esc";
      if (event.button.on_gamepad() && menu_key_ <= MenuKey::right) {
        repeating_ = event;
        repeat_at_ = now + first_repeat;
      }
      return true;
    default:
      return false;
  }
}

void Navigator::begin(float scale, Instant now) {
  events_.clear();
  placed_.clear();
  menu_key_ = MenuKey::none;
  clicked_ = released_ = false;
  swipe_ = 0;
  dragged_ = 0;
  if (std::exchange(finger_lifted_, false)) pointer_ = {-1, -1};
  last_hovered_ = std::exchange(hovered_, 0);
  auto next = waiting_.begin();
  for (bool stepped = false; !stepped && next != waiting_.end(); ++next) stepped = apply(*next, scale, now);
  waiting_.erase(waiting_.begin(), next);
  if (menu_key_ == MenuKey::none && repeating_.button && now >= repeat_at_) {
    menu_key_ = menu_key_of(repeating_);
    repeat_at_ = now + later_repeats;
  }
}

void Navigator::show_page(WidgetId page) {
  if (std::exchange(page_, page) == page) return;
  focus_ = held_ = 0;
  scroll_ = 0;
  steered_to_.reset();
}

float Navigator::scroll(Box view, float range) {
  scroll_ += dragged_;
  for (const InputEvent& event : events_) {
    if (event.presses("Wheel down")) scroll_ += wheel_step;
    if (event.presses("Wheel up")) scroll_ -= wheel_step;
  }
  if (const std::optional<Box> focus = std::exchange(steered_to_, std::nullopt)) {
    // The margin shows what comes next, and a page's heading above its first widget.
    const Box kept = view.inset(0, view.h / 4);
    scroll_ += std::max(focus->bottom() - kept.bottom(), 0.F) - std::max(kept.y - focus->y, 0.F);
  }
  scroll_ = std::clamp(scroll_, 0.F, range);
  return scroll_;
}

bool Navigator::claim(MenuKey menu_key) {
  if (menu_key_ != menu_key) return false;
  drop_step();
  return true;
}

WidgetState Navigator::place(WidgetId id, Box box, Focus takes) {
  placed_.push_back({id, box});
  const bool under = box.contains(pointer_);
  if (under) hovered_ = id;
  if (under && clicked_) held_ = id;
  if ((focus_ == 0 && takes == Focus::if_first) || held_ == id) focus_ = id;
  return {.hovered = under && !steering_,
          .focused = focus_ == id,
          .held = held_ == id,
          .activated = (under && released_ && held_ == id) || (focus_ == id && claim(MenuKey::accept))};
}

SlideState Navigator::slide(WidgetId id, bool on_track) {
  if (held_ == id && (on_track || sliding_ == id)) {
    sliding_ = id;
    touch_kept_ = true;
    return SlideState::sliding;
  }
  if (sliding_ != id) return SlideState::resting;
  sliding_ = 0;
  return SlideState::released;
}

WidgetId Navigator::neighbour(const Placed& from) const {
  const Box start = turned(from.box, menu_key_);
  WidgetId best = from.id;
  float least = std::numeric_limits<float>::max();
  for (const Placed& other : placed_) {
    const Box end = turned(other.box, menu_key_);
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
  if (menu_key_ == MenuKey::next || menu_key_ == MenuKey::previous) {
    const std::size_t step = menu_key_ == MenuKey::next ? 1 : placed_.size() - 1;
    focus_ = placed_[(at - placed_.begin() + step) % placed_.size()].id;
  } else if (menu_key_ >= MenuKey::up && menu_key_ <= MenuKey::right) {
    focus_ = neighbour(*at);
  }
  if (focus_ == at->id) return;
  arrived_ = true;
  steered_to_ = std::ranges::find(placed_, focus_, &Placed::id)->box;
}

}  // namespace gridfire
