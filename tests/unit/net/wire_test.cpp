#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <sstream>

#include "common/core/error.hpp"
#include "common/net/handshake/noise.hpp"
#include "common/net/invite.hpp"
#include "common/net/status_query.hpp"
#include "tests/support/transport/transport_rig.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string hex(ByteView bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

Bytes unhex(const std::string& text) {
  Bytes bytes;
  for (std::size_t i = 0; i < text.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(text.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

KeyPair key_pair_of(const std::string& text) {
  Key secret{};
  std::ranges::copy(unhex(text), secret.begin());
  return KeyPair::from_secret(secret);
}

void check_noise_vector(std::map<std::string, std::string> vector) {
  const KeyPair identity = key_pair_of(vector["resp_static"]);
  const KeyPair ephemeral = key_pair_of(vector["gen_init_ephemeral"]);
  const Bytes prologue = unhex(vector["prologue"]);
  const Bytes initiation = noise_initiation(ephemeral.public_key, unhex(vector["msg_0_payload"]));
  EXPECT_EQ(hex(initiation), vector["msg_0_ciphertext"]);

  const auto responder = noise_respond(prologue, initiation, identity, key_pair_of(vector["gen_resp_ephemeral"]),
                                       unhex(vector["msg_1_payload"]));
  ASSERT_TRUE(responder);
  EXPECT_EQ(hex(responder->response), vector["msg_1_ciphertext"]);

  const auto initiator = noise_finish(prologue, initiation, ephemeral, responder->response);
  ASSERT_TRUE(initiator);
  EXPECT_EQ(hex(initiator->response), vector["msg_1_payload"]);
  EXPECT_EQ(initiator->responder_identity, identity.public_key);
  EXPECT_EQ(initiator->hash, responder->hash);

  const auto sealed = [](const Key& key, const Bytes& plain) {
    Bytes out(plain.size() + tag_size);
    encrypt(key, 0, {}, plain, out.data());
    return hex(out);
  };
  EXPECT_EQ(sealed(initiator->initiator_key, unhex(vector["msg_2_payload"])), vector["msg_2_ciphertext"]);
  EXPECT_EQ(sealed(responder->responder_key, unhex(vector["msg_3_payload"])), vector["msg_3_ciphertext"]);
}

TEST(Noise, MatchesThePublicVectors) {
  std::ifstream file("/usr/share/gocode/src/github.com/flynn/noise/vectors.txt");
  ASSERT_TRUE(file) << "Install golang-github-flynn-noise-dev.";
  std::map<std::string, std::string> vector;
  int checked = 0;
  for (std::string line; std::getline(file, line);) {
    if (const std::size_t equals = line.find('='); equals != std::string::npos) {
      vector[line.substr(0, equals)] = line.substr(equals + 1);
      continue;
    }
    if (vector["handshake"] == "Noise_NX_25519_ChaChaPoly_SHA256") {
      check_noise_vector(vector);
      ++checked;
    }
    vector.clear();
  }
  EXPECT_GE(checked, 4);
}

TEST(Noise, RefusesAResponseThatIsCutChangedOrOfAnotherVersion) {
  const KeyPair ephemeral = KeyPair::from_secret({8});
  const Bytes initiation = noise_initiation(ephemeral.public_key, {});
  const Bytes response =
      noise_respond(bytes_of("1"), initiation, KeyPair::from_secret({16}), KeyPair::from_secret({24}), {})->response;
  EXPECT_TRUE(noise_finish(bytes_of("1"), initiation, ephemeral, response));
  EXPECT_FALSE(noise_finish(bytes_of("2"), initiation, ephemeral, response));
  for (std::size_t i = 0; i < response.size(); ++i) {
    Bytes changed = response;
    changed[i] ^= 1;
    EXPECT_FALSE(noise_finish(bytes_of("1"), initiation, ephemeral, changed));
    EXPECT_FALSE(noise_finish(bytes_of("1"), initiation, ephemeral, ByteView(response).first(i)));
  }
}

TEST(Noise, RefusesAKeyThatWouldMakeTheSecretKnown) {
  EXPECT_FALSE(noise_respond({}, PublicKey{}, KeyPair::from_secret({16}), KeyPair::from_secret({24}), {}));
}

TEST(Proofs, HoldForOnePasswordOneServerAndOneConnection) {
  const Key key = password_key("swordfish", {1});
  const Proof proof = prove(key, {7});
  EXPECT_TRUE(proof_is_valid(proof, key, {7}));
  EXPECT_FALSE(proof_is_valid(proof, key, {8}));
  EXPECT_FALSE(proof_is_valid(proof, password_key("swordfish", {2}), {7}));
  EXPECT_FALSE(proof_is_valid(proof, password_key("swordfisH", {1}), {7}));
  EXPECT_FALSE(proof_is_valid(proof, token_key("swordfish"), {7}));
}

/// docs/reference/transport.md, without white space, so that its examples may be laid out freely.
std::string specification() {
  std::stringstream text;
  text << std::ifstream(GRIDFIRE_SOURCE_DIR "/docs/reference/transport.md").rdbuf();
  std::string packed = text.str();
  std::erase_if(packed, [](char c) { return c == ' ' || c == '\n'; });
  return packed;
}

void expect_in_specification(std::string_view name, ByteView bytes) {
  const std::string line = fmt::format("{}:{};", name, hex(bytes));
  EXPECT_NE(specification().find(line), std::string::npos) << line;
}

TEST(Specification, ShowsTheBytesOfAHandshake) {
  // Every "random" byte that the client draws is 0x11, and every one that the server draws is 0x22.
  const auto constant = [](std::uint8_t byte) { return [byte](ByteSpan out) { std::ranges::fill(out, byte); }; };
  std::vector<Bytes> sent;
  const SendDatagram keep = [&](const Route&, ByteView datagram) {
    sent.emplace_back(datagram.begin(), datagram.end());
  };
  Key secret;
  secret.fill(0x33);
  const Instant now{1h};
  const Route route{Address::loopback(default_port)};
  Listener listener({.key = KeyPair::from_secret(secret), .version = 1}, constant(0x22), keep, [](const PeerEvent&) {});
  Dialer dialer({.version = 1}, constant(0x11), [&](ByteView datagram) { keep(route, datagram); }, now);
  dialer.update(now);
  for (int round = 0; round < 3; ++round) {
    listener.receive(route, Bytes(sent.back()), now);
    dialer.receive(Bytes(sent.back()), now);
  }
  ASSERT_EQ(dialer.state(), DialState::connected);

  expect_in_specification("cookie", sent[1]);
  expect_in_specification("hello", ByteView(sent[2]).first(70));
  EXPECT_EQ(Bytes(sent[2].begin() + 70, sent[2].end()), Bytes(58));
  expect_in_specification("response", sent[3]);
  expect_in_specification("confirmation", sent[4]);
  expect_in_specification("answer", sent[5]);
  const HandshakeHash& hash = dialer.connection().handshake_hash();
  expect_in_specification("hash", hash);
  expect_in_specification("passwordproof", prove(password_key("swordfish", dialer.server_key()), hash));
  expect_in_specification("tokenproof", prove(token_key("swordfish"), hash));
  expect_in_specification("query", ByteView(status_query(5)).first(14));
}

TEST(Specification, ShowsTheBytesOfASealedPacket) {
  ConnectionPair pair(1000);
  DatagramBuffer sealed;
  DatagramBuffer opened;
  for (int i = 0; i < 4; ++i) {
    const ByteView datagram = pair.server.seal({}, pair.now, sealed).datagram;
    if (i != 1) pair.client.open(datagram, pair.now, opened);
  }
  ASSERT_TRUE(pair.client.queue(bytes_of("hi")));
  const ByteView datagram = pair.client.seal(bytes_of("go"), pair.now + 9ms, sealed).datagram;
  ASSERT_TRUE(pair.server.open(datagram, pair.now, opened));
  expect_in_specification("sealed", datagram);
  expect_in_specification("contents", ByteView(opened).first(datagram.size() - 6 - tag_size));
}

TEST(Invites, ReadEveryWayOfWritingAnAddress) {
  const std::map<std::string, std::string> cases{{"example.org", "example.org:7440"},
                                                 {" example.org:99\r\n", "example.org:99"},
                                                 {"192.0.2.1", "192.0.2.1:7440"},
                                                 {"::1", "[::1]:7440"},
                                                 {"[::1]", "[::1]:7440"},
                                                 {"[fe80::1%eth0]:65535", "[fe80::1%eth0]:65535"},
                                                 {"\u00a0“my-pc.local”", "my-pc.local:7440"},
                                                 {"Gridfire://host/", "host:7440"}};
  for (const auto& [text, address] : cases) EXPECT_EQ(Invite::parse(text).to_string(), address);
}

TEST(Invites, SurviveAnyPasswordAndBeingPasted) {
  for (const char* password : {"", "plain", " a b/c?d%e#f. ", "pässwörd)"}) {
    const Invite invite{"2001:db8::7", 1234, TransportRig::server_key().public_key, password};
    std::string text = invite.to_string();
    EXPECT_EQ(Invite::parse(text), invite);
    EXPECT_EQ(Invite::parse("<" + text.insert(40, "\r\n  ") + ">.\n"), invite);
  }
}

TEST(Links, KeepAllThatAnInviteHolds) {
  const Key key = TransportRig::server_key().public_key;
  const std::string text = key_to_text(key);
  const std::map<std::string, Invite> cases{
      {"http://192.0.2.1:7440/#" + text, {"192.0.2.1", 7440, key}},
      {"http://[2001:db8::7]:99/#" + text + "?a%20b", {"2001:db8::7", 99, key, "a b"}},
      {"http://pc:8080/#" + text + ":7440?x", {"pc", 7440, key, "x", "", "http://pc:8080/"}},
      {"https://example.org/play/#" + text, {"example.org", 7440, key, "", "", "https://example.org/play/"}},
      {"https://example.org/#" + text + ":9", {"example.org", 9, key, "", "", "https://example.org/"}},
      {"http://hub:7450/ABC-DEF#" + text + "?x", {"hub", 7450, key, "x", "ABC-DEF"}},
      {"https://hub/ABC", {"hub", 7450, {}, "", "ABC", "https://hub/"}}};
  for (auto [link, invite] : cases) {
    EXPECT_EQ(invite.link(), link);
    EXPECT_EQ(Invite::parse(link), invite) << link;
    invite.page.clear();
    EXPECT_EQ(Invite::parse(invite.to_string()), invite) << link;
  }
  EXPECT_EQ(Invite::parse("hub.example/abc").to_string(), "gridfire://hub.example:7450/abc/");
  EXPECT_EQ(Invite::parse("pc:7440/#" + text).key, key);
  EXPECT_EQ(Invite::parse("http://pc:7440/?from=chat#" + text).key, key);
}

TEST(Links, AreFoundAmongOtherWords) {
  for (const char* password : {"", "plain"}) {
    const Invite invite{"192.0.2.1", 7440, TransportRig::server_key().public_key, password};
    for (const std::string& text : {invite.link(), invite.to_string()}) {
      EXPECT_EQ(Invite::parse("Link for your LAN: " + text), invite);
      EXPECT_EQ(Invite::parse("Coming? (" + text + "), we start at eight"), invite);
    }
  }
}

TEST(Invites, SayWhatIsWrongWithoutRepeatingThePassword) {
  const std::map<std::string, std::string> cases{{" ", "empty"},
                                                 {"host:0", "1 to 65535"},
                                                 {"host:65536", "1 to 65535"},
                                                 {"host:12x", "1 to 65535"},
                                                 {"two words?secret", "not an address"},
                                                 {"[::1", "not an address"},
                                                 {"ftp://host", "not an invite"},
                                                 {"http://host/#abc?secret", "key is cut short"},
                                                 {"https://host/news.html", "not one of Gridfire's"},
                                                 {"gridfire://host/abc?secret", "key is cut short"},
                                                 {"gridfire://host/?secret%4", "password is damaged"},
                                                 {std::string(5000, 'a'), "too long"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { Invite::parse(entry.first); },
                ThrowsMessage<Error>(AllOf(HasSubstr(entry.second), Not(HasSubstr("secret")))));
  }
}

TEST(Keys, AreReadOnlyFromTheirOwnText) {
  const Key key = TransportRig::server_key().public_key;
  const std::string text = key_to_text(key);
  EXPECT_EQ(key_from_text(text + "\r\n"), key);
  EXPECT_FALSE(key_from_text(text.substr(1)));
  EXPECT_FALSE(key_from_text(text + "A"));
  EXPECT_FALSE(key_from_text("\xff" + text.substr(1)));
}

}  // namespace
}  // namespace gridfire
