#pragma once

// What the commands do. Each replies once, now or later, or throws `Error` and changes nothing.

#include "server/host/commands/command_words.hpp"

namespace gridfire::action {

// These are about the people in the room.
void players(const Call& call);
void say(const Call& call);
void motd(const Call& call);
void kick(const Call& call);
void rename(const Call& call);
void team(const Call& call);
void shuffle(const Call& call);
void vote_skip(const Call& call);
void vote_kick(const Call& call);

// These are about who may come in, speak and moderate. A rule holds at once, and the reply comes when it is stored.
void ban(const Call& call);
void unban(const Call& call);
void mute(const Call& call);
void unmute(const Call& call);
void promote(const Call& call);
void demote(const Call& call);
void allow(const Call& call);
void disallow(const Call& call);
void list_rules(const Call& call, RuleKind kind);
void held(const Call& call);
void admit(const Call& call);
void lock(const Call& call);
void unlock(const Call& call);

// These are about the match and the server.
void start(const Call& call);
void pause(const Call& call);
void resume(const Call& call);
void skip(const Call& call);
void restart(const Call& call);
void reset_points(const Call& call);
void map(const Call& call);
void mode(const Call& call);
void bots(const Call& call);
void set(const Call& call);
void settings(const Call& call);
void reload(const Call& call);
void invite(const Call& call);
void stop(const Call& call);

}  // namespace gridfire::action
