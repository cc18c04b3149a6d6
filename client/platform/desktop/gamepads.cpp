#include "client/platform/desktop/gamepads.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <utility>

namespace gridfire {
namespace {

/// These are in the order of `SDL_GameControllerButton`. The guide button belongs to the system.
constexpr Button controller_buttons[] = {"Pad A",  "Pad B",     "Pad X",    "Pad Y",    "Pad Back",
                                         "",       "Pad Start", "Pad L3",   "Pad R3",   "Pad LB",
                                         "Pad RB", "Pad up",    "Pad down", "Pad left", "Pad right"};
static_assert(std::size(controller_buttons) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1);
static_assert(static_cast<int>(PadAxis::aim_x) == SDL_CONTROLLER_AXIS_RIGHTX &&
              static_cast<int>(PadAxis::right_trigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

/// SDL's ids start at zero, which in an `InputEvent` means no gamepad.
constexpr int first_pad_number = 1;

/// SDL knows the type of other makers' copies, but not of every pad by these two.
PadStyle style_of(SDL_GameController* controller) {
  constexpr Uint16 sony = 0x054c;
  constexpr Uint16 nintendo = 0x057e;
  const Uint16 vendor = SDL_GameControllerGetVendor(controller);
  const SDL_GameControllerType type = SDL_GameControllerGetType(controller);
  if (vendor == nintendo || type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO) return PadStyle::nintendo;
  const bool playstation = vendor == sony || type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
                           type == SDL_CONTROLLER_TYPE_PS5;
  return playstation ? PadStyle::playstation : PadStyle::xbox;
}

}  // namespace

Gamepads::Gamepads(InputListener listener) : listener_(std::move(listener)) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // The window is not SDL's, so SDL knows nothing of the focus, and on Windows needs a thread for its messages.
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  SDL_SetHint(SDL_HINT_JOYSTICK_THREAD, "1");
  // By Bluetooth, these pads rumble only when asked to.
  SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, "1");
  SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE, "1");
  SDL_SetMainReady();
  // If this fails there are no events, and the game goes on without pads.
  if (SDL_WasInit(SDL_INIT_GAMECONTROLLER) == 0) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
  for (int device = 0; device < SDL_NumJoysticks(); ++device) plug_in(device);
}

// SDL runs on until the process ends. To stop it unloads libraries whose threads, under Wine, are still running.
Gamepads::~Gamepads() {
  for (const auto& [id, pad] : pads_) SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
}

void Gamepads::plug_in(int device) {
  const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
  SDL_GameController* controller = pads_.contains(id) ? nullptr : SDL_GameControllerOpen(device);
  if (controller == nullptr) return;
  InputTracker& pad = pads_.try_emplace(id, listener_, id + first_pad_number).first->second;
  pad.set_pad_style(style_of(controller));
  pad.set_focus(focused_);
}

bool Gamepads::poll(bool focused) {
  if (std::exchange(focused_, focused) != focused) {
    for (auto& [id, pad] : pads_) pad.set_focus(focused);
  }
  bool pressed = false;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) plug_in(event.cdevice.which);
    // All the events that follow have the id in this place.
    const auto found = pads_.find(event.cdevice.which);
    if (found == pads_.end()) continue;
    InputTracker& pad = found->second;
    if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
      const float tilt = std::max(static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX, -1.F);
      pad.tilt(static_cast<PadAxis>(event.caxis.axis), tilt);
      pressed = pressed || (event.caxis.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT && tilt == 1);
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
      const bool down = event.type == SDL_CONTROLLERBUTTONDOWN;
      if (event.cbutton.button < std::size(controller_buttons)) pad.set(controller_buttons[event.cbutton.button], down);
      pressed = pressed || down;
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
      pad.unplug();
      SDL_GameControllerClose(SDL_GameControllerFromInstanceID(found->first));
      pads_.erase(found);
    }
  }
  return pressed && focused;
}

void Gamepads::rumble(int pad, const Rumble& rumble) const {
  if (!pads_.contains(pad - first_pad_number)) return;
  const auto strength = [](float share) { return static_cast<Uint16>(std::clamp(share, 0.F, 1.F) * 0xffff); };
  SDL_GameControllerRumble(SDL_GameControllerFromInstanceID(pad - first_pad_number), strength(rumble.heavy),
                           strength(rumble.light), static_cast<Uint32>(rumble.length.count()));
}

}  // namespace gridfire
