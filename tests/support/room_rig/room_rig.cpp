#include "tests/support/room_rig/room_rig.hpp"

#include "common/core/error.hpp"
#include "server/content/rules_file.hpp"
#include "tests/support/drawing/drawing.hpp"

namespace gridfire {

std::shared_ptr<const Map> sketch(std::string_view rows, const std::string& next) {
  const Drawing drawing(rows);
  Map map{.grid = drawing.grid};
  for (const auto& [letter, cell] : drawing.letters) {
    if (letter == 'S') map.markers.push_back({.cell = cell});
    if (letter == 'E') map.markers.push_back({.kind = MarkerKind::enemy, .cell = cell});
    if (letter == '>') map.markers.push_back({.kind = MarkerKind::exit, .cell = cell, .name = next});
  }
  return std::make_shared<Map>(std::move(map));
}

RoomRig::RoomRig() : maps{{"first", sketch("S....S S....S")}} {
  settings.rules = default_rules();
  settings.match = {.score_limit = 0, .time_limit = Ticks{0}};
  services.entropy = repeatable_entropy(1);
  services.load_map = [this](const std::string& name, const std::string&) {
    if (!maps.contains(name)) throw Error("There is no map {}.", name);
    return NamedMap{name, maps.at(name)};
  };
  services.maps_for = [](ModeKind, int) { return std::vector<std::string>{"first"}; };
  services.log = [this](Severity, std::string_view event, std::string_view text) {
    log.push_back(fmt::format("{}: {}", event, text));
  };
  services.find_campaign = [this](const std::string& first_map) {
    std::optional<CampaignSave> newest;
    for (const CampaignSave& save : saves) {
      if (first_map.empty() || save.first_map == first_map) newest = save;
    }
    return newest;
  };
  const auto forget = [this](const CampaignSave& save) {
    std::erase_if(saves, [&](const CampaignSave& old) { return old.first_map == save.first_map; });
  };
  services.save_campaign = [this, forget](const CampaignSave& save, const Stored& stored) {
    forget(save);
    saves.push_back(save);
    stored({});
  };
  services.finish_campaign = [this, forget](const CampaignSave& save, const Stored& stored) {
    forget(save);
    finished.push_back(save);
    stored({});
  };
}

Room& RoomRig::open() {
  room.reset();
  people.clear();
  const RoomTransport transport{
      .send = [this](Peer peer, ByteView payload) { return send_down(people[peer.index], payload); },
      .flush = [](Peer) {},
      .close =
          [this](Peer peer, const Disconnect& disconnect) {
            people[peer.index].seat = nullptr;
            people[peer.index].disconnect = disconnect;
          }};
  return room.emplace(settings, services, transport, watcher, now, reveals_secret);
}

Person& RoomRig::join(const Join& request, const Address& from) {
  const Peer peer{static_cast<std::uint32_t>(people.size()), 1};
  Person& person = people.emplace_back();
  person.seat = room->join({peer, &person.link.server, Origin(from), Role::player, request}, now);
  run(200ms);
  return person;
}

void RoomRig::step_away(Person& person, SeatState state) {
  room->step_away(*std::exchange(person.seat, nullptr), state, now);
}

PacketNumber RoomRig::send_down(Person& person, ByteView payload) const {
  DatagramBuffer sealed;
  DatagramBuffer opened;
  const SealedPacket packet = person.link.server.seal(payload, now, sealed);
  person.link.client.open(packet.datagram, now, opened);
  return packet.number;
}

void RoomRig::exchange(Person& person) {
  while (person.link.server.packet_due(now)) send_down(person, {});
  while (const std::optional<ByteView> bytes = person.link.client.next_message()) {
    const ServerMessage message = from_bytes<ServerMessage>(*bytes).value();
    if (const auto* line = std::get_if<ChatLine>(&message)) person.chat.emplace_back(line->text.str());
    if (const auto* state = std::get_if<MatchState>(&message)) person.match_state = *state;
    if (const auto* offer = std::get_if<MapOffer>(&message)) send(person, MapReply{offer->epoch, true});
  }

  InputPacket inputs{.newest = world().now + Ticks{1}};
  inputs.inputs[0] = person.input;
  DatagramBuffer written;
  DatagramBuffer sealed;
  DatagramBuffer opened;
  const SealedPacket packet = person.link.client.seal(write_inputs(inputs, written), now, sealed);
  const OpenedPacket received = person.link.server.open(packet.datagram, now, opened).value();
  room->receive_inputs(*person.seat, received.number, received.payload, now);
}

bool RoomRig::run_until(const std::function<bool()>& done, Duration limit) {
  for (const Instant end = now + limit; !done() && now < end;) {
    now += std::chrono::ceil<Duration>(Ticks{1});
    for (Person& person : people) {
      if (person.seat != nullptr) exchange(person);
    }
    room->tick(now);
  }
  return done();
}

void RoomRig::run(Duration length) {
  run_until([] { return false; }, length);
}

}  // namespace gridfire
