#pragma once

#include "server/host/command_result.hpp"
#include "server/host/command_words.hpp"
#include "server/room/room.hpp"

namespace gridfire {

/// Removes those whom `ban` is meant for: the person that it names, or else everyone at its address but admins. Returns
/// their names.
std::vector<std::string> enforce_ban(Room& room, const BanList& bans, const Ban& ban);

/// These two take effect at once, and reply when the change is stored. They throw `Error` if they change nothing.
void add_ban(Room& room, BanList& bans, const HostServices& services, CommandWords words, const CommandReply& reply);
void lift_ban(BanList& bans, const HostServices& services, CommandWords words, const CommandReply& reply);

std::vector<std::string> list_bans(const BanList& bans);

}  // namespace gridfire
