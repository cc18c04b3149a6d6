#include "client/assets/sprites.hpp"

namespace gridfire {
namespace {

/// Guns and enemies are listed in the order of their enumerations in the rules.
Sprite sprite_after(Sprite first, int steps) { return static_cast<Sprite>(static_cast<int>(first) + steps); }

/// A player who is given the enemies' shot holds a pistol.
int gun_number(WeaponLook look) { return look == WeaponLook::orb ? 0 : static_cast<int>(look); }

}  // namespace

Sprite weapon_sprite(WeaponLook look) { return sprite_after(Sprite::pistol, gun_number(look)); }
Sprite held_sprite(WeaponLook look) { return sprite_after(Sprite::held_pistol, gun_number(look)); }

static_assert(static_cast<int>(Sprite::leg) - static_cast<int>(Sprite::wanderer) == behaviour_names.size(),
              "each behaviour needs a sprite, in the same order");
Sprite enemy_sprite(Behaviour behaviour) { return sprite_after(Sprite::wanderer, static_cast<int>(behaviour)); }

}  // namespace gridfire
