#include "server/db/database_thread.hpp"

#include "tests/support/data_folders.hpp"

namespace gridfire {
namespace {

TEST(ADatabaseThread, HasRoomForABanBehindAnyNumberOfChangesThatCanBeSpared) {
  const ScratchFolder folder;
  {
    EventLoop loop;
    DatabaseThread thread(loop, open_folder(folder.path()).database, [](Database&) { return Job(); }, no_log);
    // The loop never runs, so all of these wait.
    for (std::size_t i = 0; i <= DatabaseThread::most_waiting; ++i) thread.write_if_room([](Database&) {});
    thread.write([](Database& database) { database.add_rule({.subject = Address::v4({192, 0, 2, 1})}); },
                 [](const std::optional<std::string>& error) { EXPECT_EQ(error, std::nullopt); });
  }
  EXPECT_THAT(bans_in(folder.path()), testing::ElementsAre("192.0.2.1|||0"));
}

}  // namespace
}  // namespace gridfire
