// The hub's protocol at all three ends: the decoders alone, and real traffic that is changed on its way.

#include "common/core/error.hpp"
#include "common/hub/hub_list_reader.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/channel/browser_end.hpp"
#include "tests/support/internet/hub_world.hpp"

namespace gridfire {
namespace {

/// What decodes can be written again, fits a datagram, and then decodes to the same.
template <class Message>
void decode_again(ByteView bytes) {
  const std::optional<Message> message = read_fields<Message>(bytes);
  if (!message) return;
  HubBuffer first;
  HubBuffer second;
  const ByteView written = write_fields(*message, first);
  require(!written.empty() && written.size() + 32 <= max_udp_payload);
  require(std::ranges::equal(written, write_fields(read_fields<Message>(written).value(), second)));
}

void read_names(const std::string& text) {
  if (const auto code = HubCode::parse(text)) require(HubCode::parse(code->spelled()) == code);
  try {
    name_of_hub(hub_named(text));
  } catch (const Error&) {
    return;
  }
}

void disturb_traffic(FuzzedDataProvider& input) {
  HubWorld world({.max_servers = 2, .max_guests = 2});
  world.internet.backbone.faults = {};
  WorldServer& server = world.add_server(world.internet.add_machine());
  server.report.listed = input.ConsumeBool();
  Machine& guest = world.internet.add_machine();
  Machine& reader_machine = world.internet.add_machine();
  HubListReader reader(world.hub_addresses, world.entropy, [&](const Address& to, ByteView datagram) {
    world.internet.send(reader_machine, to, datagram);
  });
  reader_machine.receive = [&](const Route& route, ByteView datagram) {
    reader.receive(route.remote, datagram, world.now());
  };

  struct Seen {
    Machine* to;
    Route route;
    Bytes datagram;
  };
  std::vector<Seen> seen;
  const auto record = [&](Machine& machine) {
    machine.receive = [&seen, &machine, receive = machine.receive](const Route& route, ByteView datagram) {
      if (seen.size() < 64) seen.push_back({&machine, route, {datagram.begin(), datagram.end()}});
      receive(route, datagram);
    };
  };
  for (Machine* machine : {&world.hub_machine, server.machine, &reader_machine}) record(*machine);
  world.run(60ms);
  const WorldPlayer& player = world.knock(guest, server.code());
  record(guest);
  reader.update(world.now());
  world.run(80ms);
  player.way->send(bytes_of("input"));
  server.link->relay({.remote = guest.address}, bytes_of("snapshot"));
  const auto found = world.hub->look_up(server.code(), {}, guest.address, world.now());
  const std::string username = std::get<BrowserIntroduction>(found).ticket + "0123456789abcdefpassword:abcd";
  world.hub_machine.receive({guest.address}, browser_check(username, StunKey("password"), Bytes(12)));
  world.run(20ms);

  const Address unproved = Address::v4({198, 51, 100, 1}, 1);
  std::size_t answered = 0;
  world.tap_hub = [&](const Route& route, ByteView datagram) {
    answered += route.remote == unproved ? datagram.size() : 0;
  };
  for (int step = 0; step < 24 && input.remaining_bytes() > 0; ++step) {
    Seen again = seen[input.ConsumeIntegralInRange<std::size_t>(0, seen.size() - 1)];
    disturb(again.datagram, input);
    answered = 0;
    again.to->receive(input.ConsumeBool() ? again.route : Route{unproved}, again.datagram);
    world.internet.now += input.PickValueInArray({0ms, 0ms, 300ms, 9000ms});
    reader.update(world.now());
    world.run(1ms);
    require(answered <= again.datagram.size() && world.hub->gauges().guests <= 2 && world.hub->gauges().servers <= 2);
  }
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridfire;
  FuzzedDataProvider input(data, size);
  const int choice = input.ConsumeIntegralInRange(0, 7);
  if (choice == 0) {
    disturb_traffic(input);
  } else if (choice == 1) {
    read_names(input.ConsumeRemainingBytesAsString());
  } else {
    const Bytes bytes = input.ConsumeRemainingBytes<std::uint8_t>();
    read_hub_packet(bytes);
    decode_again<HubMessage>(bytes);
    decode_again<HubNote>(bytes);
    decode_again<Enrolment>(bytes);
  }
  return 0;
}
