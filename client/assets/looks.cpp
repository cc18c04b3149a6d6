#include "client/assets/looks.hpp"

#include <array>

namespace gridfire {
namespace {

float front_of(Sprite sprite) {
  const AtlasRegion& region = region_of(sprite);
  return (region.width - region.pivot_x) / region.tile;
}

std::string_view stock_weapon_like(const Weapon& weapon) {
  if (weapon.path == Path::lobbed) return weapon.for_enemies ? "shell" : "mortar";
  if (weapon.for_enemies) return "orb";
  if (weapon.mends) return "mender";
  if (weapon.path == Path::rolling) return "grenade_launcher";
  if (weapon.path == Path::returning) return "disc";
  if (weapon.splash > Fixed{}) return "rocket";
  if (weapon.charge > Ticks{}) return "rail";
  if (weapon.spin_up > Ticks{}) return "minigun";
  if (weapon.pellets > 1) return "shotgun";
  if (weapon.bounces > 0) return "ricochet";
  if (weapon.pierce > 0) return "rifle";
  if (weapon.burst > 1) return "carbine";
  return weapon.shootspeed < 150ms ? "machine_gun" : "pistol";
}

std::string_view stock_enemy_like(const EnemyKind& kind) {
  constexpr std::array by_move{"gunner", "chaser", "charger", "bomber", "healer", "nest", "grabber", "burrower"};
  static_assert(by_move.size() == move_kind_names.size());
  if (kind.boss) return "warden";
  return kind.moves.empty() ? "wanderer" : by_move[static_cast<std::size_t>(kind.moves[0].kind)];
}

/// A perk or an ability without a drawing takes that of a stock perk with its first effect.
Sprite icon_for(std::string_view folder, const Look& look, const Triggers& triggers) {
  constexpr std::array by_effect{"volatile",  "static",  "incendiary", "frostbite",   "concussion", "implosion",
                                 "medic",     "bulwark", "bandolier",  "quick_study", "long_jump",  "parry",
                                 "twin_shot", "sapper",  "haunt",      "bulwark",     "scavenger"};
  static_assert(by_effect.size() == effect_names.size());
  if (const std::optional<Sprite> own = find_sprite(folder, look.str())) return *own;
  if (triggers.empty()) return sprite_named("ui/star");
  return find_sprite("perk", by_effect[static_cast<std::size_t>(triggers[0].effect.kind)]).value();
}

Sprite gun_sprite(std::string_view folder, const Weapon& weapon) {
  if (const std::optional<Sprite> own = find_sprite(folder, weapon.look.str())) return *own;
  return find_sprite(folder, stock_weapon_like(weapon)).value_or(find_sprite(folder, "pistol").value());
}

GunLook look_of(const Weapon& weapon) {
  GunStyle style = gun_style(weapon.look.str());
  if (style.name.empty()) style = gun_style(stock_weapon_like(weapon));
  const Sprite held = gun_sprite("held", weapon);
  return {style,
          icon_of(weapon),
          held,
          find_sprite("shot", style.shot),
          find_sound("weapon", style.name).value_or(Sound::pistol),
          (front_of(held) - 0.1F) * player_scale};
}

PropLook look_of(const PropKind& kind) {
  return {prop_style(kind.look.str()), find_sprite("prop", kind.look.str()).value_or(sprite_named("prop/mine"))};
}

}  // namespace

Sprite icon_of(const Weapon& weapon) {
  // A shot that only effects fire has no weapon to show, so the kill feed shows the shot.
  if (weapon.for_effects) {
    if (const std::optional<Sprite> shot = find_sprite("shot", gun_style(weapon.look.str()).shot)) return *shot;
  }
  return gun_sprite("weapon", weapon);
}

Sprite icon_of(const Perk& perk) { return icon_for("perk", perk.look, perk.triggers); }
Sprite icon_of(const Ability& ability) { return icon_for("ability", ability.look, ability.triggers); }

EnemyLook look_of(const EnemyKind& kind) {
  const std::string_view stock = stock_enemy_like(kind);
  const std::string_view name = find_sprite("enemy", kind.look.str()) ? kind.look.str() : stock;
  const Sprite sprite = find_sprite("enemy", name).value();
  return {enemy_style(name), sprite, find_sound("enemy", name).value_or(find_sound("enemy", stock).value()),
          front_of(sprite) - 0.06F};
}

Looks::Looks(const Rules& rules) {
  for (const Weapon& weapon : rules.weapons) guns_.push_back(look_of(weapon));
  for (const EnemyKind& kind : rules.enemies) enemies_.push_back(look_of(kind));
  for (const PropKind& kind : rules.props) props_.push_back(look_of(kind));
  for (const Elite& elite : rules.elites)
    elites_.push_back(find_sprite("elite", elite.look.str()).value_or(sprite_named("elite/armoured")));
  for (const std::string_view name : move_kind_names) warnings_.push_back(find_sound("move", name).value());
  for (const std::string_view name : effect_names) effects_.push_back(find_sound("effect", name));
  for (const Ability& ability : rules.abilities)
    abilities_.push_back(find_sound("ability", ability.look.str()).value_or(Sound::spawn));
  for (std::size_t index = 0; index < rules.things.size(); ++index) {
    const ThingKind& kind = rules.things[index];
    things_[static_cast<std::size_t>(thing_at(index))] = {
        find_sound("terrain", kind.look.str()),
        stops_bullets(kind.ground) ? find_sound("terrain", "built") : std::nullopt};
  }
}

std::optional<Sound> Looks::sound(ThingId was, ThingId is) const {
  const std::optional<Sound> going = things_[static_cast<std::size_t>(was)].going;
  return going ? going : things_[static_cast<std::size_t>(is)].coming;
}

}  // namespace gridfire
