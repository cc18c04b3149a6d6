#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <fstream>
#include <set>
#include <sstream>

#include "tests/unit/protocol/samples.hpp"

namespace gridfire {
namespace {

template <class Message>
void expect_only_whole_messages_to_decode(const Message& message) {
  Bytes bytes = to_bytes(message);
  const std::optional<Message> back = from_bytes<Message>(bytes);
  ASSERT_TRUE(back);
  EXPECT_EQ(to_bytes(*back), bytes);
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_FALSE(from_bytes<Message>(ByteView(bytes).first(size)));
  bytes.push_back(0);
  EXPECT_FALSE(from_bytes<Message>(bytes));
}

template <class Message>
void expect_every_kind_to_come_back(const std::vector<Message>& samples) {
  std::set<std::size_t> kinds;
  for (const Message& message : samples) {
    SCOPED_TRACE(message.index());
    expect_only_whole_messages_to_decode(message);
    kinds.insert(message.index());
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<Message>) << "a kind of message has no sample";
}

const Disconnect sample_disconnect{DisconnectReason::banned, "1h"};
const ServerStatus sample_status{"Den", "yard", ModeKind::horde, 2, 4, 32, 17, true};

TEST(Messages, ComeBackWholeAndNoTruncationOfOneDecodes) {
  expect_every_kind_to_come_back(sample_client_messages());
  expect_every_kind_to_come_back(sample_server_messages());
  expect_only_whole_messages_to_decode(sample_disconnect);
  expect_only_whole_messages_to_decode(sample_status);
}

TEST(Messages, KeepTheirValues) {
  const std::vector<ServerMessage> samples = sample_server_messages();
  EXPECT_EQ(std::get<Scoreboard>(*from_bytes<ServerMessage>(to_bytes(samples[0]))), std::get<Scoreboard>(samples[0]));
  EXPECT_EQ(std::get<MatchState>(*from_bytes<ServerMessage>(to_bytes(samples[1]))), std::get<MatchState>(samples[1]));
}

TEST(Messages, RulesWithoutAWeaponAreRefused) { EXPECT_FALSE(from_bytes<ServerMessage>(to_bytes(MapOffer{}))); }

TEST(Inputs, ComeBackWholeAndNoTruncationOfThemDecodes) {
  const Bytes bytes = input_bytes(sample_inputs());
  const Tick near{Ticks(65'000)};
  EXPECT_EQ(read_inputs(bytes, near), sample_inputs());
  for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(read_inputs(ByteView(bytes).first(size), near));
}

// A change of any byte here needs a new `protocol_version`, and new examples in the document.
TEST(TheProtocolDocument, GivesTheBytesThatTheCodeSends) {
  std::ostringstream file;
  file << std::ifstream(GRIDFIRE_SOURCE_DIR "/docs/reference/protocol.md").rdbuf();
  std::string document = file.str();
  std::erase_if(document, [](char c) { return c == ' ' || c == '\n'; });
  const auto expect_documented = [&](std::string_view what, const Bytes& bytes) {
    const std::string hex = fmt::format("`{:02x}`", fmt::join(bytes, ""));
    EXPECT_NE(document.find(hex), std::string::npos) << what << " is " << hex;
  };
  for (const ClientMessage& message : sample_client_messages())
    expect_documented(fmt::format("client message {}", message.index()), to_bytes(message));
  for (const ServerMessage& message : sample_server_messages())
    expect_documented(fmt::format("server message {}", message.index()), to_bytes(message));
  expect_documented("the disconnect", to_bytes(sample_disconnect));
  expect_documented("the status", to_bytes(sample_status));
  expect_documented("the input packet", input_bytes(sample_inputs()));
  const std::array<View, 2> views = sample_baselines();
  expect_documented("the snapshot", snapshot_bytes(sample_snapshot(), {&views[0], &views[1]}));
  expect_documented("the keyframe", snapshot_bytes(sample_keyframe_with_every_event()));
}

}  // namespace
}  // namespace gridfire
