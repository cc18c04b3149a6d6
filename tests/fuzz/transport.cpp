// The transport on both sides: raw datagrams, anything at all under a valid seal, and invites.

#include "common/core/error.hpp"
#include "common/net/handshake/noise.hpp"
#include "common/net/handshake/plain_packet.hpp"
#include "common/net/invite.hpp"
#include "common/net/status_query.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/transport/transport_rig.hpp"

namespace gridfire {
namespace {

/// Real handshakes, in which datagrams are changed on the way and others are made up.
void disturb_handshakes(FuzzedDataProvider& input) {
  TransportRig rig({.max_connections = 2, .status = [] { return Bytes(max_status_size); }});
  Bytes last_up;
  Bytes last_down;
  std::size_t answered = 0;
  rig.tap_up = [&](const Route&, ByteView datagram) { last_up.assign(datagram.begin(), datagram.end()); };
  rig.tap_down = [&](const Route&, ByteView datagram) {
    last_down.assign(datagram.begin(), datagram.end());
    answered += datagram.size();
  };
  TransportRig::Client& client = rig.dial();
  for (int step = 0; step < 32 && input.remaining_bytes() > 0; ++step) {
    rig.up.faults.cut = input.ConsumeBool();
    rig.down.faults.cut = input.ConsumeBool();
    rig.now += input.PickValueInArray({0ms, 0ms, 300ms, 4000ms});
    rig.tick();

    const bool to_server = input.ConsumeBool();
    Bytes datagram = to_server ? last_up : last_down;
    disturb(datagram, input);
    read_status_answer(datagram);
    if (!to_server) {
      client.dialer->receive(datagram, rig.now);
      continue;
    }
    answered = 0;
    rig.listener.receive({input.ConsumeBool() ? client.address : Address::loopback(1)}, datagram, rig.now);
    require(!read_plain_packet(datagram) || answered <= datagram.size());
  }
}

/// A peer that has the keys and keeps to no rule.
void seal_anything(FuzzedDataProvider& input) {
  const bool is_server = input.ConsumeBool();
  Instant now{1h};
  Connection connection({.is_server = is_server}, now);
  PacketHeader header{.connection_id = is_server ? std::optional(0U) : std::nullopt};
  DatagramBuffer buffer;
  for (int step = 0; step < 1000 && input.remaining_bytes() > 0; ++step) {
    const int action = input.ConsumeIntegralInRange(0, 5);
    if (action == 0) {
      now += input.ConsumeIntegral<std::uint8_t>() * 10ms;
    } else if (action == 1) {
      static_cast<void>(connection.queue(Bytes(input.ConsumeIntegralInRange<std::size_t>(0, max_message_size))));
    } else if (action == 2) {
      const Bytes payload(
          std::min<std::size_t>(connection.payload_budget(now), input.ConsumeIntegral<std::uint16_t>()));
      connection.seal(payload, now, buffer);
      for (int burst = 0; connection.packet_due(now); ++burst) {
        require(connection.seal({}, now, buffer).datagram.size() <= max_datagram_size && burst < 5000);
      }
    } else {
      header.number += input.ConsumeIntegral<std::int8_t>() + 1;
      Bytes contents = take_bytes(input, max_payload_size);
      if (action == 3) contents.resize(max_payload_size);
      DatagramBuffer datagram;
      FieldWriter out(datagram);
      write_packet_header(header, out);
      encrypt({}, header.number, out.written(), contents, &datagram[header.size()]);
      connection.open(ByteView(datagram).first(header.size() + contents.size() + tag_size), now, buffer);
      while (const auto message = connection.next_message()) {
        require(Bytes(message->begin(), message->end()).size() <= max_message_size);
      }
      while (const auto receipt = connection.next_receipt()) require(receipt->number >= 0);
    }
  }
}

void read_invite(const std::string& text) {
  Invite invite;
  try {
    invite = Invite::parse(text);
  } catch (const Error&) {
    return;
  }
  if (const std::string link = invite.link(); !invite.page.empty() && link.size() <= 2048)
    require(Invite::parse(link).address() == invite.address());
  // Only a link names the page.
  invite.page.clear();
  if (const std::string written = invite.to_string(); written.size() <= 2048) require(Invite::parse(written) == invite);
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  const int choice = input.ConsumeIntegralInRange(0, 7);
  if (choice == 0) {
    gridfire::disturb_handshakes(input);
  } else if (choice == 1) {
    gridfire::read_invite(input.ConsumeRemainingBytesAsString());
  } else {
    gridfire::seal_anything(input);
  }
  return 0;
}
