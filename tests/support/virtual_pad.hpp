#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "common/core/error.hpp"

namespace gridfire {

/// A gamepad that SDL makes up, plugged in for as long as this lives. Something must have started SDL.
class VirtualPad {
 public:
  /// These are USB vendors and products.
  static constexpr std::pair<Uint16, Uint16> xbox{0x045e, 0x028e};
  static constexpr std::pair<Uint16, Uint16> dualshock{0x054c, 0x09cc};
  static constexpr std::pair<Uint16, Uint16> switch_pro{0x057e, 0x2009};

  explicit VirtualPad(std::pair<Uint16, Uint16> model = xbox) {
    const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                              .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                              .naxes = SDL_CONTROLLER_AXIS_MAX,
                                              .nbuttons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1,
                                              .vendor_id = model.first,
                                              .product_id = model.second,
                                              .userdata = this,
                                              .Rumble = note_rumble};
    joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    if (joystick_ == nullptr) throw Error("SDL makes no virtual pad: {}", SDL_GetError());
    for (const auto trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT}) tilt(trigger, -1);
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;
  ~VirtualPad() {
    const SDL_JoystickID id = SDL_JoystickInstanceID(joystick_);
    SDL_JoystickClose(joystick_);
    for (int device = SDL_NumJoysticks() - 1; device >= 0; --device) {
      if (SDL_JoystickGetDeviceInstanceID(device) == id) SDL_JoystickDetachVirtual(device);
    }
  }

  void set(SDL_GameControllerButton button, bool down) const {
    SDL_JoystickSetVirtualButton(joystick_, button, down ? SDL_PRESSED : SDL_RELEASED);
  }
  /// A trigger rests at -1.
  void tilt(SDL_GameControllerAxis axis, float amount) const {
    SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(amount * SDL_JOYSTICK_AXIS_MAX));
  }

  mutable int rumbles = 0;

 private:
  static int SDLCALL note_rumble(void* self, Uint16 heavy, Uint16 light) {
    if (heavy > 0 || light > 0) ++static_cast<VirtualPad*>(self)->rumbles;
    return 0;
  }

  SDL_Joystick* joystick_ = nullptr;
};

}  // namespace gridfire
