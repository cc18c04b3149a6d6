#pragma once

// A replay of any version stores these values by their positions here, so the enums themselves are free to change.
// Add a new value at the end of its list, and never move or remove one.

#include "common/core/last_enumerator.hpp"
#include "common/protocol/messages.hpp"
#include "common/rules/body.hpp"

namespace gridfire {

inline constexpr std::array stored_body_kinds{BodyKind::player, BodyKind::enemy, BodyKind::pickup, BodyKind::flag,
                                              BodyKind::prop};
inline constexpr std::array stored_pickups{PickupKind::weapon, PickupKind::health, PickupKind::ammo};
inline constexpr std::array<ModeKind, 7> stored_modes{ModeKind::campaign, ModeKind::horde, ModeKind::dm,
                                                      ModeKind::tdm,      ModeKind::ctf,   ModeKind::royale,
                                                      ModeKind::gungame};
inline constexpr std::array stored_phases{Phase::waiting, Phase::playing, Phase::finished};
inline constexpr std::array stored_voices{Voice::everyone, Voice::team, Voice::server};
inline constexpr std::array stored_beacons{BeaconKind::exit,         BeaconKind::base,   BeaconKind::flag,
                                           BeaconKind::carried_flag, BeaconKind::enemy,  BeaconKind::downed,
                                           BeaconKind::rally,        BeaconKind::supply, BeaconKind::pylon,
                                           BeaconKind::lair,         BeaconKind::core,   BeaconKind::socket};
inline constexpr std::array stored_milestones{
    Milestone::match_started,   Milestone::wave_started,  Milestone::wave_cleared,  Milestone::boss_arrived,
    Milestone::flag_taken,      Milestone::flag_dropped,  Milestone::flag_returned, Milestone::flag_captured,
    Milestone::exit_reached,    Milestone::exit_taken,    Milestone::revived,       Milestone::match_finished,
    Milestone::boss_enraged,    Milestone::endless_began, Milestone::sudden_death,  Milestone::ring_closing,
    Milestone::supplies_coming, Milestone::last_weapon,   Milestone::aim_done,      Milestone::way_opened,
    Milestone::core_taken,      Milestone::siege_began};

static_assert(lists_every_enumerator<stored_body_kinds>());
static_assert(lists_every_enumerator<stored_modes>());
static_assert(lists_every_enumerator<stored_phases>());
static_assert(lists_every_enumerator<stored_voices>());
static_assert(lists_every_enumerator<stored_beacons>());
static_assert(lists_every_enumerator<stored_milestones>());
// A team is stored as its number.
static_assert(Team::none.number == 0 && Team::blue.number == 1 && Team::red.number == 2 &&
              Team::monsters.number == 65'535);
// A perk on the ground is stored as its body's variant.
static_assert(first_perk_variant == 64);
// A body's flags are stored as they are.
static_assert(hopping == 1 && shielded == 2 && winding_up == 4 && downed == 8 && carrying == 16 && burning == 32 &&
              chilled == 64 && stunned == 128 && armoured == 256 && dashing == 512 && grabbed == 1024 &&
              acting == 2048 && buried == 4096 && breakable == 8192);

}  // namespace gridfire
