#include "client/platform/window.hpp"

#include <utility>

#include "client/platform/clipboard.hpp"
#include "client/platform/input_tracker.hpp"
#include "client/platform/web/glue.hpp"
#include "client/platform/web/webgl.hpp"

namespace gridfire {
namespace {

/// Takes one `GameEvent`, as events.js describes them.
void read_page_event(const JsValue& event, InputTracker& input) {
  const auto kind = event["kind"].as<std::string>();
  const auto button = [&] { return Button::named(event["button"].as<std::string>()).value_or(Button()); };
  const auto at = [&] { return Vec2(event["x"].as<float>(), event["y"].as<float>()); };
  const auto flag = [&](const char* name) { return event[name].isTrue(); };
  const auto number = [&](const char* name) { return event[name].as<int>(); };

  if (kind == "pointer") return input.move_pointer(at());
  if (kind == "key") return input.press_key(button(), flag("shift"), static_cast<Shortcut>(number("shortcut")));
  if (kind == "button") return input.set(button(), flag("down"));
  if (kind == "click") return input.click(button(), flag("down"), at());
  if (kind == "text") return input.type(number("character"));
  if (kind == "wheel") return input.scroll(flag("up"));
  if (kind == "tilt") return input.tilt(static_cast<PadAxis>(number("axis")), event["amount"].as<float>());
  if (kind == "pad") return input.set_pad_style(static_cast<PadStyle>(number("style")));
  if (kind == "focus") return input.set_focus(flag("focused"));
  if (kind == "touch down") return input.touch(InputEvent::Kind::touch_down, number("finger"), at());
  if (kind == "touch move") return input.touch(InputEvent::Kind::touch_move, number("finger"), at());
  if (kind == "touch up") return input.touch(InputEvent::Kind::touch_up, number("finger"), at());
}

class WebWindow : public WebSurface<Window> {
 public:
  explicit WebWindow(InputListener listener) : input_(std::move(listener)) {
    open_webgl();
    measure();
  }

  bool poll() override {
    measure();
    const auto events = events_.call<JsValue>("take");
    for (int i = 0, count = events["length"].as<int>(); i < count; ++i) read_page_event(events[i], input_);
    return false;
  }

  bool lost_render_textures() override {
    if (!screen_.call<bool>("takeRestored")) return false;
    restore_webgl();
    return true;
  }

  /// The browser shows the canvas when the game returns to it.
  void present() override { submit_draws(); }
  [[nodiscard]] bool has_vsync() const override { return true; }
  [[nodiscard]] bool focused() const override { return input_.focused(); }
  [[nodiscard]] float touch_density() const override { return touch_density_; }

  void set_full_screen(bool full_screen) override { screen_.call<void>("setFullScreen", full_screen); }
  void set_title(const std::string& title) override { JsValue::global("document").set("title", title); }
  void show_pointer(bool shown) override { screen_.call<void>("showPointer", shown); }
  /// A page can only lock the pointer, which hides the system's own and takes Esc away. While a button is held, the
  /// pointer is followed outside the window.
  void confine_pointer(bool /*confined*/) override {}

  void rumble(int /*pad*/, const Rumble& rumble) override {
    glue("gamepads").call<void>("rumble", rumble.heavy, rumble.light, static_cast<int>(rumble.length.count()));
  }

  void expect_text(std::optional<Vec2> caret) override {
    keyboard_.call<void>("expectText", caret.has_value(), caret.value_or(Vec2()).x, caret.value_or(Vec2()).y);
  }

 private:
  void measure() {
    const auto measures = screen_.call<JsValue>("measure");
    target_.size = {measures["width"].as<int>(), measures["height"].as<int>()};
    touch_density_ = measures["touchDensity"].as<float>();
  }

  JsValue screen_ = glue("screen");
  JsValue events_ = glue("events");
  JsValue keyboard_ = glue("keyboard");
  InputTracker input_;
  float touch_density_ = 0;
};

}  // namespace

std::unique_ptr<Window> open_window(const WindowSettings& /*settings*/, const InputListener& listener) {
  return std::make_unique<WebWindow>(listener);
}

std::string character_on_key(Button key) {
  return glue("keyboard").call<std::string>("characterOn", std::string(key.name()));
}

TextClipboard system_clipboard() {
  return {.get = [] { return glue("clipboard").call<std::string>("read"); },
          .set = [](std::string_view text) { glue("clipboard").call<void>("write", std::string(text)); }};
}

}  // namespace gridfire
