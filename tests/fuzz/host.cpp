// A server, against a client that has finished the handshake and then says what it likes.

#include <fmt/core.h>

#include "server/host/commands/command_words.hpp"
#include "server/host/commands/table.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/arena/arena.hpp"
#include "tests/support/arena/rogue.hpp"

namespace gridfire {
namespace {

Epoch epoch_of(const Rogue& client) { return client.offer ? client.offer->epoch : Epoch{}; }

std::string some_command(FuzzedDataProvider& input) {
  return fmt::format(
      "{} {}{}", command_table()[input.ConsumeIntegralInRange<std::size_t>(0, command_table().size() - 1)].name,
      input.PickValueInArray({"", "A", "A ", "Guest", "first", "horde", "ctf", "campaign", "127.0.0.1 "}),
      input.ConsumeRandomLengthString(40));
}

/// Gives a message of the lobby, or a choice within a match.
ClientMessage some_choice(FuzzedDataProvider& input) {
  const auto up_to = [&](int most) { return input.ConsumeIntegralInRange(0, most); };
  switch (up_to(7)) {
    case 0:
      return SetProfile{.name = input.ConsumeRandomLengthString(40)};
    case 1:
      return ChooseTeam{input.ConsumeBool() ? Team::blue : Team::red};
    case 2:
      return WatchLobby{up_to(8), up_to(8), input.ConsumeRandomLengthString(8)};
    case 3:
      return WantPreview{input.ConsumeBool() ? "first" : input.ConsumeRandomLengthString(20)};
    case 4:
      return SendPing{{up_to(1000), up_to(1000)}};
    case 5:
      return SendEmote{up_to(3)};
    case 6:
      return TakeCard{up_to(3), up_to(cards_in_offer - 1)};
    default:
      return ChooseAbility{static_cast<AbilityId>(up_to(7))};
  }
}

ClientMessage some_message(FuzzedDataProvider& input, const Rogue& client, std::optional<ReturnToken> token) {
  const Proof proof = prove(token_key("the token"), client.dialer.connection().handshake_hash());
  Join join{.name = "A",
            .spectator = input.ConsumeBool(),
            .identity = client.proof_of({static_cast<std::uint8_t>(input.ConsumeBool())})};
  switch (input.ConsumeIntegralInRange(0, 9)) {
    case 0:
      return MapReply{epoch_of(client), input.ConsumeBool()};
    case 1:
      return Say{input.ConsumeRandomLengthString(300), input.ConsumeBool()};
    case 2:
      return Say{"/" + some_command(input)};
    case 3:
      return AdminRequest{proof, pack_words(split_words(some_command(input)))};
    case 4:
      return AdminLogin{proof};
    case 5:
      return Vote{input.ConsumeIntegralInRange(0, max_ballot_choices - 1)};
    case 6:
      return input.ConsumeBool() ? ClientMessage(SetReady{true}) : SetSpectating{input.ConsumeBool()};
    case 7:
      return some_choice(input);
    default:
      if (input.ConsumeBool()) join.name = input.ConsumeRandomLengthString(40);
      if (input.ConsumeBool()) join.token = token;
      return join;
  }
}

Bytes some_inputs(FuzzedDataProvider& input, Tick now) {
  InputPacket packet{.newest = now + Ticks{2}, .count = InputPacket::most};
  packet.inputs.fill({.heading = Angle{}, .firing = true});
  Bytes bytes(128);
  bytes.resize(write_inputs(packet, bytes).size());
  disturb(bytes, input);
  return bytes;
}

void play_host(FuzzedDataProvider& input) {
  static const auto map = open_map({12, 10});
  HostSettings settings = quiet_settings();
  settings.rotation[0].mode =
      static_cast<ModeKind>(input.ConsumeIntegralInRange<std::size_t>(0, mode_facts.size() - 1));
  settings.rules.starting_perks = input.ConsumeIntegralInRange(0, 2);
  settings.match = {
      .time_limit = Ticks{input.ConsumeBool() ? 10 : 0}, .wait_for_ready = input.ConsumeBool(), .player_slots = 2};
  settings.bots = input.ConsumeIntegralInRange(0, 2);
  Arena arena(map, settings);
  if (input.ConsumeBool()) arena.add({.style = Style::roam});
  std::optional<Rogue> client(std::in_place, arena);
  if (input.ConsumeBool()) client->join();

  std::optional<ReturnToken> token;
  for (int step = 0; step < 100 && input.remaining_bytes() > 0; ++step) {
    const int action = input.ConsumeIntegralInRange(0, 7);
    if (action <= 3) {
      Bytes message = to_bytes(some_message(input, *client, token));
      if (action == 3) disturb(message, input);
      std::ignore = client->dialer.connection().queue(message);
    } else if (action <= 5) {
      client->dialer.send(some_inputs(input, arena.world().now), arena.now());
    } else if (action == 6 && input.ConsumeBool()) {
      client->dialer.close(take_bytes(input, max_close_reason_size), arena.now());
    }
    client->tick();
    if (client->token) token = client->token;
    if (action == 6 || client->dialer.state() != DialState::connected) client.emplace(arena);
    if (client->dialer.state() != DialState::connected) break;
  }
  // Whatever it said, the other player is told the truth, and each entry of the log is one clean line.
  require(arena.violations.empty());
  for (const std::string& line : arena.log) require(line == clean_text(line, line.size()));
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  gridfire::play_host(input);
  return 0;
}
