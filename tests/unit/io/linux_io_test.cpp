#include <gmock/gmock.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <thread>

#include "common/core/error.hpp"
#include "common/io/files.hpp"
#include "common/io/networks.hpp"
#include "common/io/system.hpp"
#include "tests/unit/io/sockets.hpp"

namespace gridfire {
namespace {

/// Runs `body` on a thread to which the kernel denies one family of sockets, as if it were built without it.
void without_family(std::uint32_t family, const std::function<void()>& body) {
  std::thread([&] {
    std::array<sock_filter, 6> filter{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                                       {BPF_JMP | BPF_JEQ | BPF_K, 0, 3, SYS_socket},
                                       {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, args)},
                                       {BPF_JMP | BPF_JEQ | BPF_K, 0, 1, family},
                                       {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EAFNOSUPPORT},
                                       {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}};
    const sock_fprog program{filter.size(), filter.data()};
    ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), 0);
    body();
  }).join();
}

TEST_F(WildcardSockets, StartWithEitherFamilyMissing) {
  without_family(AF_INET6, [] {
    UdpSocket server;
    EXPECT_EQ(answering_address(server, "127.0.0.2"), "127.0.0.2");
    EXPECT_FALSE(server.send({ip("::1", server.local_address().port)}, bytes_of("x")));
  });
  without_family(AF_INET, [] {
    UdpSocket server;
    EXPECT_EQ(answering_address(server, "::1"), "::1");
  });
}

TEST_F(WildcardSockets, AndBoundOnesAnswerABroadcast) {
  for (const char* command : {"ip link add near type veth peer name far", "ip address add 10.9.0.1/24 dev near",
                              "ip link set near up", "ip link set far up"}) {
    ASSERT_EQ(run_to_end({"sh", "-c", command}).errors, "");
  }
  const std::vector<LocalNetwork> networks = local_networks();
  ASSERT_FALSE(networks.empty());
  ASSERT_EQ(networks[0].broadcast, ip("10.9.0.255"));
  for (const char* bound : {"::", "10.9.0.1"}) {
    UdpSocket server({.bind = ip(bound), .hear_broadcasts = true});
    EXPECT_EQ(answering_address(server, "10.9.0.255"), "10.9.0.1");
  }
}

TEST(Sockets, GiveTheTimeADatagramArrivedAndNotTheTimeItWasDrained) {
  UdpSocket socket({.bind = Address::loopback()});
  // The kernel turns its stamps on a little after the first socket asks for them.
  EXPECT_TRUE(eventually([&] {
    const Instant before = now();
    socket.send({socket.local_address()}, bytes_of("x"));
    socket.wait(patience);
    const Instant there = now();
    std::this_thread::sleep_for(20ms);
    Instant arrived;
    socket.drain([&](const Route&, ByteView, Instant arrival) { arrived = arrival; });
    return arrived > before - 1ms && arrived < there + 1ms;
  }));
}

TEST(Files, AreWrittenThroughALink) {
  const ScratchFolder folder;
  std::filesystem::create_symlink(folder.write("real", "old"), folder.path("link"));
  write_file_atomically(folder.path("link"), bytes_of("new"));
  EXPECT_EQ(folder.read("real"), "new");
}

TEST(Folders, FollowXdgUnlessItIsRelative) {
  setenv("HOME", "/home/sam", 1);
  setenv("XDG_CONFIG_HOME", "/settings", 1);
  setenv("XDG_DATA_HOME", "relative", 1);
  unsetenv("XDG_CACHE_HOME");
  EXPECT_EQ(config_folder(), "/settings/gridfire");
  EXPECT_EQ(data_folder(), "/home/sam/.local/share/gridfire");
  EXPECT_EQ(cache_folder(), "/home/sam/.cache/gridfire");
}

TEST(Files, WithoutAnEndAreReadOnlyUpToTheLimit) {
  EXPECT_THAT([] { read_file("/dev/zero", 4); }, testing::ThrowsMessage<Error>(testing::HasSubstr("limit of 4")));
}

TEST(Folders, AreMadePrivateOnTheWayToAPrivateFile) {
  const ScratchFolder folder;
  write_file_atomically(folder.path(".config/gridfire/settings.toml"), {}, FileAccess::owner_only);
  for (const char* made : {".config", ".config/gridfire"})
    EXPECT_EQ(std::filesystem::status(folder.path(made)).permissions(), std::filesystem::perms::owner_all) << made;
}

}  // namespace
}  // namespace gridfire
