#pragma once

#include <optional>
#include <vector>

#include "client/platform/input_event.hpp"
#include "client/ui/widgets/box.hpp"
#include "common/core/time.hpp"

namespace gridfire {

using WidgetId = std::size_t;

/// Says what a button means in a menu.
enum class MenuKey : std::uint8_t { none, up, down, left, right, next, previous, accept, back };

/// Says whether a slider follows the pointer, or has just been let go.
enum class SlideState : std::uint8_t { resting, sliding, released };

/// Says whether a page may open with the focus on a widget.
enum class Focus : std::uint8_t { if_first, when_chosen };

/// Holds one widget's state in this frame.
struct WidgetState {
  bool hovered = false;
  bool focused = false;
  bool held = false;  ///< The mouse button went down on it, and has not come up.
  bool activated = false;
};

/// Decides which widget the mouse, a finger, the keyboard and the gamepad are at. Each frame calls `begin`, `place` for
/// every widget, and `end`. A frame takes at most one click or menu key and leaves the rest waiting, so that however
/// slow the frames are, each lands on the screen that the one before it led to.
class Navigator {
 public:
  Navigator();

  void take(const InputEvent& event);

  /// `scale` is the pixels to a unit.
  void begin(float scale, Instant now);
  /// When this differs from the last frame's, the focus starts afresh, on the first widget.
  void show_page(WidgetId page);
  WidgetState place(WidgetId id, Box box, Focus takes = Focus::if_first);
  /// Moves the focus by a menu key that no widget claimed.
  void end();

  /// Returns whether this frame's key is `menu_key`. If so, no other widget gets it.
  bool claim(MenuKey menu_key);
  /// Keeps this frame's click or menu key from the widgets that follow.
  void drop_step() {
    menu_key_ = MenuKey::none;
    clicked_ = false;
  }

  /// Returns how far a page that is `range` taller than `view` is scrolled. Call it before the page's widgets.
  float scroll(Box view, float range);
  /// Returns 1 in the frame in which a finger has swiped to the left, -1 for the right, and otherwise 0.
  [[nodiscard]] int swipe() const { return swipe_; }
  /// Call it after `place`. A held widget slides from the first frame in which the pointer is `on_track`, and the
  /// finger that is on it cannot swipe.
  SlideState slide(WidgetId id, bool on_track);

  /// Returns this frame's presses and typed characters, in order.
  [[nodiscard]] const std::vector<InputEvent>& events() const { return events_; }
  [[nodiscard]] WidgetId focus() const { return focus_; }
  [[nodiscard]] Vec2 pointer() const { return pointer_; }
  [[nodiscard]] bool clicked() const { return clicked_; }
  /// Returns whether the keyboard or the gamepad was used last, so that the focus needs showing.
  [[nodiscard]] bool steering() const { return steering_; }
  /// Returns whether the pointer or the focus came to another widget in this frame. Call it after `end`.
  [[nodiscard]] bool arrived() const { return arrived_; }

 private:
  struct Placed {
    WidgetId id = 0;
    Box box;
  };

  /// The first finger down acts as the mouse, until it has moved far enough to be a drag.
  struct Touch {
    int finger = 0;
    Vec2 start;
    bool dragging = false;
  };

  bool apply_touch(const InputEvent& event, Vec2 at);
  /// Returns whether the event was this frame's click or menu key.
  bool apply(const InputEvent& event, float scale, Instant now);
  [[nodiscard]] WidgetId neighbour(const Placed& from) const;

  std::vector<InputEvent> waiting_;
  std::vector<InputEvent> events_;
  std::vector<Placed> placed_;
  WidgetId page_ = 0;
  WidgetId focus_ = 0;
  WidgetId held_ = 0;
  WidgetId sliding_ = 0;
  WidgetId hovered_ = 0;
  WidgetId last_hovered_ = 0;
  Vec2 pointer_{-1, -1};
  MenuKey menu_key_ = MenuKey::none;
  InputEvent repeating_;  ///< This direction is held on the gamepad.
  Instant repeat_at_;
  std::optional<Touch> touch_;
  bool touch_kept_ = false;
  bool finger_lifted_ = false;  ///< The pointer leaves the screen after this frame.
  int swipe_ = 0;
  float scroll_ = 0;
  float dragged_ = 0;              ///< A finger has moved the page up by this much in this frame.
  std::optional<Box> steered_to_;  ///< The focus was moved here in the last frame.
  bool clicked_ = false;
  bool released_ = false;
  bool steering_ = false;
  bool arrived_ = false;
};

}  // namespace gridfire
