#include <gmock/gmock.h>

#include "common/core/error.hpp"
#include "common/core/origin.hpp"
#include "common/io/files.hpp"
#include "common/io/process.hpp"
#include "common/io/system.hpp"
#include "common/io/udp_socket.hpp"
#include "tests/unit/io/sockets.hpp"

#ifdef __linux__
#include <netinet/in.h>
#endif

namespace gridfire {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST_F(WildcardSockets, AnswerFromTheAddressThatWasDialledInBothFamilies) {
  UdpSocket server;
  for (const char* host : {"127.0.0.1", "::1"}) EXPECT_EQ(answering_address(server, host), host);
  if (under_wine()) GTEST_SKIP();
  EXPECT_EQ(answering_address(server, "127.0.0.2"), "127.0.0.2");
  UdpSocket v4_server({.bind = ip("0.0.0.0")});
  EXPECT_EQ(answering_address(v4_server, "127.0.0.2"), "127.0.0.2");
}

TEST(Sockets, PlayOnAfterAPeersPortHasClosed) {
  UdpSocket server({.bind = Address::loopback()});
  UdpSocket client({.bind = Address::loopback()});
#ifdef __linux__
  // This makes Linux report the refusal on the next receive, as Windows always does.
  const int on = 1;
  ASSERT_EQ(setsockopt(server.descriptors()[0], IPPROTO_IP, IP_RECVERR, &on, sizeof on), 0);
#endif
  const Address gone = UdpSocket({.bind = Address::loopback()}).local_address();
  server.send({gone}, bytes_of("anyone?"));
  client.send({server.local_address()}, bytes_of("here"));
  EXPECT_EQ(hear(server).text, "here");
}

TEST(Sockets, DrainInOrderAndStopNearTheLimit) {
  UdpSocket socket({.bind = Address::loopback()});
  EXPECT_FALSE(socket.wait(1ms));
  EXPECT_GT(socket.receive_buffer(), 100'000);
  for (int i = 0; i < 100; ++i) socket.send({socket.local_address()}, bytes_of(std::to_string(i)));
  int next = 0;
  const auto check = [&](const Route&, ByteView bytes) { EXPECT_EQ(text_of(bytes), std::to_string(next++)); };
  EXPECT_LE(socket.drain(check, 32), 32);
  EXPECT_TRUE(eventually([&] { return socket.drain(check) == 0 && next == 100; }));
}

TEST(Sockets, SendAllThatWasQueuedInOrderPastOnesThatAreRefused) {
  UdpSocket socket({.bind = Address::loopback()});
  for (int i = 0; i < 80; ++i) {
    socket.queue({Address::loopback(0)}, bytes_of("no such port"));
    socket.queue({socket.local_address()}, bytes_of(std::string(500, ' ') + std::to_string(i)));
  }
  socket.flush();
  int next = 0;
  const auto check = [&](const Route&, ByteView bytes) {
    EXPECT_EQ(text_of(bytes).substr(500), std::to_string(next++));
  };
  EXPECT_TRUE(eventually([&] { return socket.drain(check) == 0 && next == 80; }));
}

TEST(Sockets, SayWhyTheyCannotListen) {
  const UdpSocket first({.bind = Address::loopback()});
  EXPECT_THAT([&] { UdpSocket({.bind = first.local_address()}); }, ThrowsMessage<Error>(HasSubstr("is in use")));
  if (under_wine()) GTEST_SKIP();
  EXPECT_THAT([] { UdpSocket({.bind = ip("203.0.113.77")}); }, ThrowsMessage<Error>(HasSubstr("not an address of")));
}

TEST_F(WildcardSockets, ResolveNamesAndNumbers) {
  EXPECT_THAT(resolve("localhost", 5), testing::Contains(Address::loopback(5)));
  EXPECT_THAT(resolve("::1", 5), testing::ElementsAre(ip("::1", 5)));
  EXPECT_THAT([] { resolve("no such host", 5); }, ThrowsMessage<Error>(HasSubstr("Cannot find \"no such host\"")));
}

TEST(AFailure, ForWantOfMemorySaysSoAndWhatHelps) {
  const std::system_error no_thread(std::make_error_code(std::errc::resource_unavailable_try_again));
  EXPECT_THAT(failure_text(std::bad_alloc()), testing::AllOf(HasSubstr("Out of memory"), HasSubstr("limit")));
  EXPECT_THAT(failure_text(no_thread), HasSubstr("Out of memory"));
  EXPECT_STREQ(failure_text(Error("another cause")), "another cause");
}

TEST(Addresses, AreTheSameMappedOrNot) {
  EXPECT_EQ(ip("::ffff:192.0.2.1", 9), ip("192.0.2.1", 9));
  EXPECT_EQ(ip("::ffff:192.0.2.1", 9).to_string(), "192.0.2.1:9");
  EXPECT_EQ(ip("2001:DB8:0::1", 9).to_string(), "[2001:db8::1]:9");
  EXPECT_FALSE(Address::parse("192.0.2"));
}

TEST(Addresses, BelongToOneHostWithinAnIpv6Prefix) {
  EXPECT_EQ(Origin(ip("2001:db8::1", 1)), Origin(ip("2001:db8::2:3", 2)));
  EXPECT_NE(Origin(ip("2001:db8::1")), Origin(ip("2001:db8:0:1::1")));
  EXPECT_NE(Origin(ip("192.0.2.1")), Origin(ip("192.0.2.2")));
}

TEST(Addresses, KnowWhetherTheInternetReachesThem) {
  for (const char* host : {"127.0.0.2", "::1", "10.1.1.1", "172.31.0.1", "192.168.0.1", "100.64.0.1", "fd00::1",
                           "192.0.0.2", "0.0.0.0", "198.19.0.1", "240.0.0.1", "::"}) {
    EXPECT_TRUE(ip(host).is_private()) << host;
  }
  for (const char* host : {"172.32.0.1", "100.128.0.1", "2001:db8::1"}) EXPECT_FALSE(ip(host).is_private()) << host;
}

TEST(Files, AreReplacedWholeWithTheirAccessAndLeaveNoDraft) {
  const ScratchFolder folder;
  const fs::path path = folder.path("new/key");
  write_file_atomically(path, bytes_of("first"));
  write_file_atomically(path, bytes_of("second"), FileAccess::owner_only);
  EXPECT_EQ(text_of(read_file(path, 6)), "second");
  EXPECT_TRUE(is_owner_only(path));
  EXPECT_THROW(write_file_atomically(path.parent_path(), {}), Error);
  EXPECT_EQ(std::distance(fs::recursive_directory_iterator(folder.path()), {}), 2);
}

TEST(Files, HaveNamesInAnyScript) {
  const ScratchFolder folder;
  const std::string name = "Игры 游戏 🎮/é.txt";
  write_file_atomically(folder.path(name), bytes_of("whole"));
  EXPECT_EQ(text_of(read_file(fs::path(folder.path()) / u8"Игры 游戏 🎮/é.txt", 5)), "whole");
  EXPECT_EQ(fs::path(name).generic_string(), name);
}

TEST(Files, LoseTheDraftsOfDeadWritersButNotThoseOfLiveOnes) {
  const ScratchFolder folder;
  const std::string dead = folder.write(".0123456789abcdef.part", "half");
  const std::string live = folder.write(".fedcba9876543210.part", "half");
  const std::string download = folder.write("film.part", "half");
  const auto writer = FileLock::try_lock(live);
  write_file_atomically(folder.path("next"), bytes_of("whole"));
  EXPECT_FALSE(file_exists(dead));
  EXPECT_TRUE(file_exists(live) && file_exists(download));
}

TEST(Folders, ShowOneHoldersMarksToTheOthersUntilItGoes) {
  const ScratchFolder folder;
  const FolderLocks second(folder.path());
  {
    const FolderLocks first(folder.path());
    EXPECT_TRUE(first.try_claim(7));
    EXPECT_FALSE(first.marked_by_another(7));
    EXPECT_FALSE(second.try_claim(7));
    EXPECT_FALSE(first.marked_by_another(7));
    EXPECT_TRUE(second.try_claim(8));
  }
  EXPECT_TRUE(second.try_claim(7));
#if defined(__linux__) && !defined(GRIDFIRE_PORTABLE)
  EXPECT_TRUE(fs::is_empty(folder.path()));
#else
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.path()))
    EXPECT_EQ(entry.path().filename().string(), ".locks");
#endif
}

TEST(Files, SayWhyTheyCannotBeRead) {
  const ScratchFolder folder;
  EXPECT_THAT([&] { read_file(folder.path("absent"), 9); }, ThrowsMessage<Error>(HasSubstr("absent: No such file")));
  EXPECT_THAT([&] { read_file(folder.path(), 9); }, ThrowsMessage<Error>(HasSubstr("Is a directory")));
  EXPECT_THAT([&] { read_file(folder.write("big", "12345"), 4); }, ThrowsMessage<Error>(HasSubstr("limit of 4")));
}

TEST(Files, AreLockedByOneHolderAtATime) {
  const ScratchFolder folder;
  auto lock = FileLock::try_lock(folder.path("new/lock"));
  EXPECT_TRUE(lock);
  EXPECT_FALSE(FileLock::try_lock(folder.path("new/lock")));
  lock.reset();
  EXPECT_TRUE(FileLock::try_lock(folder.path("new/lock")));
}

TEST(SystemEntropy, FillsAllOfALongBuffer) {
  Bytes bytes(1000);
  system_entropy(bytes);
  EXPECT_LT(std::ranges::count(bytes, 0), 50);
}

}  // namespace
}  // namespace gridfire
