#include "server/ops/line_writer.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <mutex>

#include "tests/support/process.hpp"

namespace gridfire {
namespace {

/// A stream that a test can pause or break.
struct Terminal {
  std::atomic<bool> paused = false;
  std::atomic<bool> broken = false;
  std::mutex mutex;
  std::vector<std::string> lines;

  bool write(std::string_view text) {
    paused.wait(true);
    const std::lock_guard lock(mutex);
    if (!broken) lines.emplace_back(text);
    return !broken;
  }
  void resume() {
    paused = false;
    paused.notify_all();
  }
  bool ends_with(const std::string& line) {
    return eventually([&] {
      const std::lock_guard lock(mutex);
      return !lines.empty() && lines.back() == line + "\n";
    });
  }
};

class LogLines : public testing::Test {
 protected:
  std::shared_ptr<Terminal> terminal_ = std::make_shared<Terminal>();
  std::optional<LineWriter> writer_{std::in_place, std::bind_front(&Terminal::write, terminal_),
                                    [](std::int64_t count) { return "dropped " + std::to_string(count); }};
};

TEST_F(LogLines, AllArriveInOrderAfterABurstOfFiveThousand) {
  terminal_->paused = true;
  const auto line = [](int number) { return std::string(120, '.') + std::to_string(number); };
  for (int i = 0; i < 5000; ++i) writer_->write(line(i));
  terminal_->resume();
  ASSERT_TRUE(terminal_->ends_with(line(4999)));
  for (int i = 0; i < 5000; ++i) ASSERT_EQ(terminal_->lines.at(i), line(i) + "\n");
  EXPECT_EQ(writer_->dropped(), 0);
}

TEST_F(LogLines, AreDroppedAndCountedWhileTheTerminalIsPaused) {
  terminal_->paused = true;
  for (int i = 0; i < 5000; ++i) writer_->write(std::string(1000, 'x'));
  const std::int64_t dropped = writer_->dropped();
  EXPECT_GT(dropped, 0);
  terminal_->resume();
  const auto accounted_for = [&] {
    const std::lock_guard lock(terminal_->mutex);
    std::int64_t count = 0;
    for (const std::string& line : terminal_->lines) count += line[0] == 'x' ? 1 : std::stoi(line.substr(8));
    return count;
  };
  EXPECT_TRUE(eventually([&] { return accounted_for() == 5000; }));
  writer_->write("later");
  EXPECT_TRUE(terminal_->ends_with("later"));
  EXPECT_EQ(writer_->dropped(), dropped);
}

TEST_F(LogLines, ThatAFullDiskRefusedAreReportedWhenItHasRoom) {
  terminal_->broken = true;
  for (int i = 0; i < 3; ++i) writer_->write("lost");
  ASSERT_TRUE(eventually([&] { return writer_->dropped() == 3; }));
  terminal_->broken = false;
  writer_->write("kept");
  ASSERT_TRUE(terminal_->ends_with("kept"));
  EXPECT_THAT(terminal_->lines, testing::ElementsAre("dropped 3\n", "kept\n"));
}

TEST_F(LogLines, ThatCannotBeWrittenDoNotHoldUpTheExit) {
  terminal_->paused = true;
  writer_->write("stuck");
  writer_.reset();
  EXPECT_THAT(terminal_->lines, testing::IsEmpty());
  terminal_->resume();
}

}  // namespace
}  // namespace gridfire
