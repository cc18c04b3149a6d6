#include <gmock/gmock.h>

#include "tests/support/channel/browser_end.hpp"
#include "tests/support/internet/hub_world.hpp"

namespace gridfire {
namespace {

/// A hub with one server, and a view of what the hub sends to anyone else.
class AGuardedHub : public testing::Test {
 protected:
  AGuardedHub() {
    world.run(7s);
    world.tap_hub = [this](const Route& route, ByteView datagram) {
      if (route.remote != server.machine->address) sent[route.remote].emplace_back(datagram.begin(), datagram.end());
    };
  }

  /// Gives what the hub sends back at once.
  std::vector<Bytes> ask(const Address& from, ByteView datagram) {
    sent.erase(from);
    world.hub->receive({from}, datagram, world.now());
    return sent[from];
  }

  std::vector<Bytes> ask(const Address& from, const HubMessage& message) {
    HubBuffer buffer;
    return ask(from, write_hub_packet({7, message}, buffer));
  }

  Cookie cookie_for(const Address& from) {
    return std::get<HubChallenge>(read_hub_packet(ask(from, HubHello{}).at(0))->message).cookie;
  }

  std::optional<HubRefusal> refusal_of(const Address& from, const HubCode& code, std::optional<PublicKey> key = {}) {
    const HubMessage answer = read_hub_packet(ask(from, HubKnock{cookie_for(from), code, key}).at(0))->message;
    const auto* refused = std::get_if<HubRefused>(&answer);
    return refused != nullptr ? std::optional(refused->why) : std::nullopt;
  }

  /// Gives how many of `count` datagrams from `sender` the hub passes on.
  std::size_t relayed_to(const Address& guest, WorldServer& sender, int count = 1,
                         const Bytes& datagram = Bytes(1000)) {
    sent.erase(guest);
    for (int i = 0; i < count; ++i) sender.link->relay({.remote = guest, .carrier = Carrier::relay}, datagram);
    world.run(50ms);
    return sent[guest].size();
  }

  Bytes check_with(const std::string& ufrag) {
    return browser_check(ufrag + "0123456789abcdef" + browser_password + ":abcd", StunKey("password"), Bytes(12));
  }
  std::string ticket() {
    return std::get<BrowserIntroduction>(world.hub->look_up(server.code(), {}, stranger, world.now())).ticket;
  }

  const std::string browser_password = "theBrowsersOwnIcePassword";
  HubWorld world{{.guests_per_server = 6, .guests_per_network = 4}};
  WorldServer& server = world.add_server(world.internet.add_machine());
  std::map<Address, std::vector<Bytes>> sent;
  const Address stranger = Address::v4({198, 51, 100, 1}, 5000);
  const Address victim = Address::v4({198, 51, 100, 2}, 5000);
};

TEST_F(AGuardedHub, SendsAnUnprovedAddressLessThanItGotAndKeepsNothingOfIt) {
  HubBuffer buffer;
  std::vector<Bytes> requests{check_with(ticket())};
  for (const HubMessage& message :
       std::vector<HubMessage>{HubHello{}, HubRegistration{}, HubKnock{.code = server.code()}, HubListQuery{}}) {
    const ByteView request = write_hub_packet({7, message}, buffer);
    requests.emplace_back(request.begin(), request.end());
  }
  ++requests.emplace_back(Bytes(requests.back()))[1];
  requests.emplace_back(hub_request_size, static_cast<std::uint8_t>(HubMarker::sealed));

  for (const Bytes& request : requests) {
    EXPECT_EQ(ask(victim, request).size(), 1U);
    for (std::size_t size = 0; size <= request.size(); ++size) {
      const std::vector<Bytes> answers = ask(victim, ByteView(request).first(size));
      ASSERT_LE(answers.size(), 1U);
      if (answers.empty()) continue;
      EXPECT_LT(answers[0].size(), size);
      EXPECT_THAT(ask(stranger, answers[0]), testing::IsEmpty()) << "two hubs could be set to answer each other";
    }
  }
  EXPECT_EQ(world.hub->gauges().guests, 0);
  EXPECT_EQ(world.hub->counters().introductions, 0);
}

TEST_F(AGuardedHub, TakesACookieOnlyFromTheAddressThatGotIt) {
  ask(victim, HubKnock{cookie_for(stranger), server.code()});
  EXPECT_EQ(relayed_to(victim, server), 0U);
}

TEST_F(AGuardedHub, RelaysOnlyToAGuestWhoAskedForThatServerAndStillAsks) {
  WorldServer& other = world.add_server(world.internet.add_machine());
  world.run(1s);
  EXPECT_EQ(relayed_to(stranger, server), 0U);
  ASSERT_FALSE(refusal_of(stranger, server.code()));
  EXPECT_EQ(relayed_to(stranger, server), 1U);
  EXPECT_EQ(relayed_to(stranger, other), 0U);
  EXPECT_EQ(relayed_to(stranger, server, 1, {static_cast<std::uint8_t>(HubMarker::plain), 1}), 0U);
  world.run(16s);
  EXPECT_EQ(relayed_to(stranger, server), 0U);
  EXPECT_EQ(world.hub->gauges().guests, 0);
}

TEST_F(AGuardedHub, TakesNoOtherStunEndpointsAnswerAsConsent) {
  const Bytes bytes = ask(victim, check_with(ticket())).at(0);
  const StunMessage challenge = read_stun(bytes).value();
  StunBuffer buffer;
  // These are a stranger's browser, a STUN server, and an ICE-lite server whose password is known.
  ask(victim, StunWriter(buffer, StunType::failure, challenge.transaction).finish(nullptr));
  ask(victim, StunWriter(buffer, StunType::success, challenge.transaction).finish(nullptr));
  ask(victim, answer_check(challenge, stranger, StunKey(browser_password), buffer).datagram);
  EXPECT_EQ(relayed_to(victim, server), 0U);
}

TEST_F(AGuardedHub, ProvesABrowsersAddressByItsConsent) {
  const Bytes check = check_with(ticket());
  const Bytes bytes = ask(stranger, check).at(0);
  const StunMessage challenge = read_stun(bytes).value();
  const StunKey key(browser_password);
  EXPECT_TRUE(key.has_signed(challenge));
  EXPECT_TRUE(challenge.username.starts_with("abcd:" + ticket()));
  StunBuffer buffer;
  const ByteView consent = StunWriter(buffer, StunType::success, challenge.transaction).finish(&key);
  ask(victim, consent);
  EXPECT_EQ(relayed_to(victim, server), 0U);
  EXPECT_EQ(relayed_to(stranger, server), 0U);

  ask(stranger, consent);
  ask(stranger, check);
  EXPECT_EQ(relayed_to(stranger, server), 1U);
  EXPECT_THAT(server.relayed_from, testing::IsEmpty()) << "the direct way has a head start";
  world.run(1s);
  ask(stranger, check);
  world.run(50ms);
  EXPECT_THAT(server.relayed_from, testing::ElementsAre(Origin(stranger)));
}

TEST_F(AGuardedHub, SaysNothingToACheckThatOnlyGuessesTheCode) {
  EXPECT_THAT(ask(stranger, check_with(server.code().to_string() + std::string(16, '0'))), testing::IsEmpty());
}

TEST_F(AGuardedHub, LimitsWhatGoesToAndFromEachGuest) {
  ASSERT_FALSE(refusal_of(stranger, server.code()));
  EXPECT_EQ(relayed_to(stranger, server, 1000), world.config.relay_rate / 2 / 1000U);
  for (int i = 0; i < 1000; ++i) ask(stranger, Bytes(2));
  world.run(50ms);
  EXPECT_EQ(server.relayed_from.size(), world.config.relay_rate / 8 / RelayGuest::least_cost);
}

TEST_F(AGuardedHub, LimitsTheGuestsOfOneNetworkAndOfOneServer) {
  for (const auto& [network, total] : {std::pair{stranger, 4}, {victim, 6}}) {
    for (std::uint16_t port = 1; port < 10; ++port) refusal_of({.ip = network.ip, .port = port}, server.code());
    EXPECT_EQ(world.hub->gauges().guests, total);
  }
}

TEST_F(AGuardedHub, SlowsGuessesSoThatEvenARightOneIsRefusedButNotALinkOrAnotherNetwork) {
  const auto guesser = [](int number) {
    return Address{.ip = {0x20, 0x01, 0x0d, 0xb8, 0, 1, 0, static_cast<std::uint8_t>(number)}, .port = 1};
  };
  int answered = 0;
  for (int guess = 0; guess < 200; ++guess)
    answered += refusal_of(guesser(guess), HubCode::issue(guess)) == HubRefusal::unknown_code ? 1 : 0;
  EXPECT_EQ(answered, 20);
  EXPECT_EQ(refusal_of(guesser(0), server.code()), HubRefusal::too_many_guesses);
  EXPECT_TRUE(std::holds_alternative<HubRefusal>(world.hub->look_up(server.code(), {}, guesser(0), world.now())));
  EXPECT_FALSE(refusal_of(guesser(0), server.code(), server.settings.key.public_key));
  EXPECT_FALSE(refusal_of(stranger, server.code()));
  world.run(3s);
  EXPECT_FALSE(refusal_of(guesser(0), server.code()));
}

TEST_F(AGuardedHub, SlowsAPagesSearchForTheCodeOfAKnownKey) {
  const auto finds = [this](const HubCode& code) {
    const auto answer = world.hub->look_up(code, server.settings.key.public_key, stranger, world.now());
    return std::holds_alternative<BrowserIntroduction>(answer);
  };
  for (int guess = 0; guess < 3000; ++guess) finds(HubCode::issue(guess));
  EXPECT_FALSE(finds(server.code()));
  world.run(10ms);
  EXPECT_TRUE(finds(server.code()));
}

TEST_F(AGuardedHub, LetsAClassGoOnUsingItsCodeWhileOnePupilGuesses) {
  ASSERT_FALSE(refusal_of(stranger, server.code()));
  for (int guess = 0; guess < 50; ++guess) refusal_of(stranger, HubCode::issue(guess));
  EXPECT_FALSE(refusal_of({.ip = stranger.ip, .port = 9}, server.code()));
}

TEST_F(AGuardedHub, IsTheOnlyOneWhoseWordOnAnOriginAServerTakes) {
  HubBuffer buffer;
  const ByteView forged = HubSession({}, {}).wrap({victim, bytes_of("hello")}, buffer);
  server.machine->receive({world.hub_machine.address}, forged);
  EXPECT_THAT(server.relayed_from, testing::IsEmpty());

  const Address beside_the_hub = Address::loopback(9);
  ASSERT_FALSE(refusal_of(beside_the_hub, server.code()));
  ask(beside_the_hub, bytes_of("hello"));
  world.run(50ms);
  EXPECT_THAT(server.relayed_from, testing::ElementsAre(Origin(world.hub_machine.address)));
}

TEST_F(AGuardedHub, IsNotMovedByARegistrationOrAReportThatIsPlayedAgain) {
  std::vector<Bytes> recorded;
  const auto receive = std::exchange(world.hub_machine.receive, nullptr);
  world.hub_machine.receive = [&](const Route& route, ByteView datagram) {
    recorded.emplace_back(datagram.begin(), datagram.end());
    receive(route, datagram);
  };
  world.start_link(server);
  world.run(6s);
  ASSERT_GE(recorded.size(), 3U);
  const std::int64_t registrations = world.hub->counters().registrations;
  for (const Address& from : {victim, server.machine->address}) {
    for (const Bytes& datagram : std::vector(recorded)) ask(from, datagram);
  }
  EXPECT_EQ(world.hub->counters().registrations, registrations);
  world.hub_machine.receive = receive;
}

TEST_F(AGuardedHub, KeepsARelayedPlayerGoingAndLetsAnotherInDuringAFlood) {
  const WorldServer& den = world.host_at(world.machine_behind(Gateway::symmetric));
  WorldPlayer& first = world.join(world.machine_behind(Gateway::cone), den);
  ASSERT_TRUE(world.run_until([&] { return first.playing(); }));
  world.run(1s);
  first.longest_silence = {};
  world.tap_hub = [](const Route&, ByteView) {};

  Random dice{1};
  HubBuffer buffer;
  const WorldPlayer& second = world.join(world.machine_behind(Gateway::cone), den);
  EXPECT_TRUE(world.run_until(
      [&] {
        for (int i = 0; i < 300; ++i) {
          const auto byte = [&] { return static_cast<std::uint8_t>(dice.below(256)); };
          const Route forged{Address::v4({11, byte(), byte(), byte()}, 1)};
          const ByteView datagram = write_hub_packet({dice.next(), HubKnock{.code = den.code()}}, buffer);
          if (i % 2 == 0) buffer[dice.below(16)] = byte();
          world.hub->receive(forged, datagram, world.now());
        }
        return second.playing();
      },
      3s));
  EXPECT_LT(first.longest_silence, 100ms);
  EXPECT_EQ(world.hub->gauges().guests, 2);
}

TEST_F(AGuardedHub, LimitsHowOftenOneNetworkReadsTheList) {
  const HubListQuery query{cookie_for(stranger)};
  std::size_t pages = 0;
  for (int i = 0; i < 300; ++i) pages += ask(stranger, query).size();
  EXPECT_EQ(pages, 256U);
  EXPECT_EQ(ask(victim, HubListQuery{cookie_for(victim)}).size(), 1U);
}

TEST_F(AGuardedHub, AnswersOnlyAFewOfAServersReportsAtOnce) {
  int answers = 0;
  world.tap_hub = [&](const Route&, ByteView) { ++answers; };
  for (int i = 0; i < 100; ++i) {
    server.link->set_addresses(world.hub_addresses, world.now());
    server.link->update(world.now());
  }
  world.run(100ms);
  EXPECT_EQ(answers, 16);
}

TEST_F(AGuardedHub, DropsAGuestsDatagramThatIsTooLargeToRelay) {
  ASSERT_FALSE(refusal_of(stranger, server.code()));
  ask(stranger, Bytes(max_relayed_size + 1));
  EXPECT_EQ(world.hub->counters().relayed_packets, 0);
  ask(stranger, Bytes(max_relayed_size));
  EXPECT_EQ(world.hub->counters().relayed_packets, 1);
}

/// The same, with a list of where the server sends anything but to its hub.
class AGuardedServer : public AGuardedHub {
 protected:
  AGuardedServer() {
    server.link->leave();
    server.link.emplace(server.settings, world.entropy, [this](const Route& route, ByteView datagram) {
      if (route.remote == world.hub_machine.address)
        return world.internet.send(*server.machine, route.remote, datagram);
      contacted.push_back(route.remote);
    });
    server.link->set_addresses(world.hub_addresses, world.now());
    EXPECT_TRUE(world.run_until([this] { return server.registered(); }));
  }

  void hears(const Address& from, const HubPacket& packet) {
    HubBuffer buffer;
    server.machine->receive({from}, write_hub_packet(packet, buffer));
  }

  std::vector<Address> contacted;
  const Address global_ipv6{.ip = {0x20, 0x01, 0x0d, 0xb8, 0, 9}, .port = 5000};
};

TEST_F(AGuardedServer, TakesARelayedDatagramOnlyFromItsHubsAddress) {
  ASSERT_FALSE(refusal_of(stranger, server.code()));
  Bytes relayed;
  world.tap_hub = [&](const Route&, ByteView datagram) { relayed.assign(datagram.begin(), datagram.end()); };
  world.hub->receive({stranger}, bytes_of("hello"), world.now());
  server.machine->receive({victim}, relayed);
  EXPECT_THAT(server.relayed_from, testing::IsEmpty());
  server.machine->receive({world.hub_machine.address}, relayed);
  EXPECT_THAT(server.relayed_from, testing::ElementsAre(Origin(stranger)));
}

TEST_F(AGuardedServer, PunchesTowardsNoPrivateAddressForAHubOnTheInternet) {
  ASSERT_FALSE(refusal_of(world.machine_behind(Gateway::cone).address, server.code()));
  ASSERT_FALSE(refusal_of(stranger, server.code()));
  world.run(50ms);
  EXPECT_THAT(contacted, testing::ElementsAre(stranger));
}

TEST_F(AGuardedServer, PunchesTowardsAGuestsSecondAddressOnlyIfThatIsIpv6) {
  for (const Address& second : {victim, global_ipv6})
    ask(stranger, HubKnock{cookie_for(stranger), server.code(), {}, second});
  world.run(50ms);
  EXPECT_THAT(contacted, testing::UnorderedElementsAre(stranger, stranger, global_ipv6));
}

TEST_F(AGuardedServer, LimitsItsPunchesHoweverManyKnock) {
  const HubKnock knock{cookie_for(stranger), server.code(), {}, global_ipv6};
  for (int i = 0; i < 600; ++i) ask(stranger, knock);
  world.run(50ms);
  EXPECT_EQ(contacted.size(), 1024U);
}

TEST_F(AGuardedServer, AnswersOnlyAProbeThatHasItsCode) {
  hears(victim, {7, Probe{HubCode::issue(1)}});
  hears(stranger, {7, Probe{server.code()}});
  EXPECT_THAT(contacted, testing::ElementsAre(stranger));
}

TEST_F(AGuardedServer, IgnoresARefusalOfARequestThatItNeverMade) {
  for (const std::uint64_t nonce : {std::uint64_t{7}, ~std::uint64_t{7}}) {
    hears(world.hub_machine.address, {nonce, HubRefused{HubRefusal::full}});
    EXPECT_TRUE(server.registered()) << nonce;
  }
}

TEST(ASealedNote, OpensOnlyOnceAndNotAfterALaterOne) {
  const HubSession sender(Key{1}, Key{2});
  HubSession receiver(Key{2}, Key{1});
  const auto opens = [&](std::uint64_t number) {
    HubBuffer buffer;
    return receiver.open(sender.seal(ReportWanted{}, number, buffer)).has_value();
  };
  EXPECT_TRUE(opens(2));
  EXPECT_FALSE(opens(2));
  EXPECT_FALSE(opens(1));
  EXPECT_TRUE(opens(3));
}

}  // namespace
}  // namespace gridfire
