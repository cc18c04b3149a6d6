#include "server/room/input_buffer.hpp"

#include <gtest/gtest.h>

namespace gridfire {
namespace {

constexpr Tick last_played{Ticks{100}};
constexpr Instant its_due_time{1h};

/// The inputs up to `ahead` ticks after `last_played`. Each aims at as many degrees as it is ahead.
InputPacket inputs_up_to(int ahead, int count = 1) {
  InputPacket packet{.newest = last_played + Ticks{ahead}, .count = count};
  for (int i = 0; i < count; ++i) packet.inputs[i] = {.heading = degrees(0), .aim = degrees(ahead - i)};
  return packet;
}

TEST(AnInputBuffer, GivesEachInputOnItsTickAndRepeatsTheLastOnlyForAWhile) {
  InputBuffer buffer;
  buffer.store(inputs_up_to(2, 2), last_played, its_due_time);
  EXPECT_EQ(buffer.take(last_played + Ticks{1}).aim, degrees(1));
  EXPECT_EQ(buffer.take(last_played + Ticks{2}).aim, degrees(2));
  EXPECT_TRUE(buffer.take(last_played + Ticks{2} + InputBuffer::patience).heading);
  EXPECT_FALSE(buffer.take(last_played + Ticks{3} + InputBuffer::patience).heading);
}

TEST(AnInputBuffer, ReportsOnceTheInputThatHadTheLeastTimeToSpare) {
  InputBuffer buffer;
  buffer.store(inputs_up_to(1), last_played, its_due_time - 20ms);
  buffer.store(inputs_up_to(2), last_played, its_due_time - 1ms);
  buffer.store(inputs_up_to(3), last_played, its_due_time);
  EXPECT_EQ(buffer.take_timing(last_played, its_due_time), InputTiming(last_played + Ticks{2}, 34ms));
  EXPECT_EQ(buffer.take_timing(last_played, its_due_time), std::nullopt);
}

TEST(AnInputBuffer, ReportsAnInputWhosePacketWasLostAsLateAsTheNextPacket) {
  InputBuffer buffer;
  buffer.store(inputs_up_to(-2), last_played - Ticks{3}, its_due_time - 40ms);
  buffer.store(inputs_up_to(0), last_played - Ticks{1}, its_due_time - 5ms);
  EXPECT_EQ(buffer.take_timing(last_played, its_due_time), InputTiming(last_played - Ticks{1}, -12ms));
}

TEST(AnInputBuffer, ReportsNothingThatDoesNotFitTheWire) {
  InputBuffer buffer;
  buffer.store(inputs_up_to(-500), last_played, its_due_time);
  EXPECT_EQ(buffer.take_timing(last_played, its_due_time), std::nullopt);
  buffer = {};
  buffer.store(inputs_up_to(1), last_played, its_due_time - 1min);
  EXPECT_EQ(buffer.take_timing(last_played, its_due_time).value().early, InputTiming::most_early);
}

}  // namespace
}  // namespace gridfire
