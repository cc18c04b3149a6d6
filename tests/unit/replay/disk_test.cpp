#include <gmock/gmock.h>

#include <future>
#include <mutex>
#include <set>

#include "server/recording/verifier.hpp"
#include "server/runtime/disk_recorder.hpp"
#include "tests/support/process.hpp"
#include "tests/support/refusal.hpp"
#include "tests/unit/replay/recording.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;
namespace fs = std::filesystem;

constexpr std::uintmax_t roomy = 1 << 20;

class RecordingToDisk : public testing::Test {
 protected:
  /// Oldest first.
  [[nodiscard]] std::vector<Bytes> replays() const {
    const std::set<fs::path> paths(fs::directory_iterator(scratch.path()), {});
    std::vector<Bytes> files;
    files.reserve(paths.size());
    for (const fs::path& path : paths) files.push_back(read_file(path, max_replay_bytes));
    return files;
  }

  bool has_logged(std::string_view words) {
    const std::scoped_lock lock(mutex_);
    return lines_.find(words) != std::string::npos;
  }

  ScratchFolder scratch;
  /// Runs on the thread that logs.
  std::function<void(std::string_view)> on_line = [](std::string_view) {};
  ServerLog log{[this](Severity, std::string_view, std::string_view text) {
    {
      const std::scoped_lock lock(mutex_);
      lines_ += text;
    }
    on_line(text);
  }};

 private:
  std::mutex mutex_;
  std::string lines_;
};

TEST_F(RecordingToDisk, NeverWritesOverAFile) {
  const std::string old = scratch.write("final.replay", "old");
  EXPECT_THAT(refusal_of([&] { DiskRecorder(old, roomy, log); }), HasSubstr("final.replay exists"));
  EXPECT_THAT(refusal_of([&] { check_record_target(old); }), HasSubstr("final.replay exists"));
  EXPECT_EQ(scratch.read("final.replay"), "old");
}

TEST_F(RecordingToDisk, IsCheckedWithoutLeavingAnything) {
  for (const char* name : {"", "new/", "new/deep/final.replay"}) check_record_target(scratch.path(name));
  EXPECT_TRUE(fs::is_empty(scratch.path()));
  const std::string file = scratch.write("file", "");
  for (const std::string& target : {file + "/a.replay", file + "/folder/", std::string("/proc/a.replay")}) {
    EXPECT_THAT(refusal_of([&] { check_record_target(target); }), HasSubstr("--record: Cannot write")) << target;
    EXPECT_THAT(refusal_of([&] { DiskRecorder(target, roomy, log); }), HasSubstr("--record: Cannot")) << target;
  }
}

TEST_F(RecordingToDisk, PutsEveryMatchIntoANamedFileUpToTheLimit) {
  {
    DiskRecorder disk(scratch.path("final.replay"), 40'000, log);
    LivelyMatch match(disk.recorder());
    disk.start();
    match.arena.command("restart");
    match.arena.run(30s);
  }
  ASSERT_EQ(replays().size(), 1);
  EXPECT_LE(replays()[0].size(), 40'000);
  const Verdict verdict = verify_replay(replays()[0]);
  EXPECT_TRUE(verdict.verified() && !verdict.flaws.cut_short);
  EXPECT_EQ(verdict.matches, 2);
  EXPECT_TRUE(has_logged("reached its limit"));
}

TEST_F(RecordingToDisk, GivesEachMatchAFileOfItsOwnInAFolder) {
  {
    DiskRecorder disk(scratch.path(), roomy, log);
    LivelyMatch match(disk.recorder());
    disk.start();
    for (const char* command : {"mode tdm", "mode horde"}) {
      match.arena.command(command);
      match.arena.run(1s);
    }
  }
  std::vector<ModeKind> modes;
  for (const Bytes& file : replays()) {
    const Verdict verdict = verify_replay(file);
    EXPECT_TRUE(verdict.verified() && !verdict.flaws.cut_short && verdict.matches == 1);
    Playback playback(file, {});
    watch(playback);
    modes.push_back(playback.hud_state().match_state.match.mode);
  }
  EXPECT_THAT(modes, testing::ElementsAre(ModeKind::dm, ModeKind::tdm, ModeKind::horde));
}

TEST_F(RecordingToDisk, SplitsALongMatchIntoPartsThatPlayAloneAndVerifyTogether) {
  std::uint64_t last_hash = 0;
  {
    DiskRecorder disk(scratch.path(), 80'000, log);
    LivelyMatch match(disk.recorder());
    disk.start();
    match.arena.run(15s);
    last_hash = match.arena.host().match().state_hash();
  }
  ASSERT_GE(replays().size(), 3);
  Bytes joined;
  for (const Bytes& part : replays()) {
    EXPECT_EQ(verify_replay(part).outcome,
              joined.empty() ? Verdict::Outcome::verified : Verdict::Outcome::unverifiable);
    Playback playback(part, {});
    EXPECT_EQ(playback.warning(), "");
    watch(playback);
    EXPECT_EQ(playback.hud_state().name_of(playback.frame().own.watching), "Ada");
    joined.insert(joined.end(), part.begin(), part.end());
  }
  const Verdict verdict = verify_replay(joined);
  EXPECT_TRUE(verdict.verified() && verdict.matches == 1);
  EXPECT_EQ(verdict.state_hash, last_hash);
}

TEST_F(RecordingToDisk, KeepsTheLatestPlayWithinTheLimitThroughRestarts) {
  constexpr std::size_t limit = 100'000;  // An eighth of it has room for the map and the rules.
  for (const Duration length : {80s, 2s}) {
    Tick end;
    {
      DiskRecorder disk(scratch.path(), limit, log);
      LivelyMatch match(disk.recorder());
      disk.start();
      match.arena.run(length);
      end = match.arena.world().now;
    }
    std::size_t used = 0;
    std::set<Tick> ends;
    for (const Bytes& file : replays()) {
      used += file.size();
      const ReplayIndex index = index_replay(file);
      ends.insert(index.chapters.at(0).tick + index.length);
    }
    EXPECT_THAT(used, testing::AllOf(testing::Le(limit), testing::Gt(limit * 3 / 4)));
    EXPECT_TRUE(ends.contains(end));
  }
}

TEST_F(RecordingToDisk, DeletesTheOldestButNotOneThatWasRenamedOrIsBeingWritten) {
  const std::string large(1000, 'x');
  const auto in_use = GrowingFile::create(scratch.path("gridfire-20190101-000000.replay"));
  in_use->append(bytes_of(large));
  const std::string oldest = scratch.write("gridfire-20200101-000000.replay", large);
  const std::string newest = scratch.write("gridfire-20200102-000000.replay", large);
  for (const char* name : {"gridfire-2019-final.replay", "gridfire-1.replay", "final.replay"})
    scratch.write(name, large);
  DiskRecorder(scratch.path(), 2500, log).start();
  EXPECT_FALSE(fs::exists(oldest));
  EXPECT_TRUE(fs::exists(newest) && fs::exists(in_use->path()));
  EXPECT_EQ(replays().size(), 5);
  EXPECT_TRUE(has_logged("Deleted " + oldest));
}

TEST_F(RecordingToDisk, DeletesNothingAndLeavesNothingIfTheServerDoesNotStart) {
  scratch.write("gridfire-20200101-000000.replay", std::string(5000, 'x'));
  for (const std::string& target : {scratch.path(), scratch.path("final.replay")}) {
    DiskRecorder disk(target, 4000, log);
    const Arena arena(open_map({24, 16}), lively_settings(), 1, &disk.recorder());
  }
  ASSERT_EQ(replays().size(), 1);
  EXPECT_EQ(replays()[0].size(), 5000);
}

TEST_F(RecordingToDisk, PlaysOnWhileTheDiskHangsAndResumesInANewFile) {
  // The worker logs when it has begun a file, so holding up that line stands for a disk that hangs.
  std::promise<void> recovers;
  on_line = [recovered = recovers.get_future().share()](std::string_view text) {
    if (text.starts_with("Recording to")) recovered.wait();
  };
  {
    DiskRecorder disk(scratch.path(), 100 * roomy, log, 20'000);
    LivelyMatch match(disk.recorder());
    disk.start();
    EXPECT_TRUE(match.arena.run_until([&] { return has_logged("The disk cannot keep up"); }, 60s));
    match.arena.run(2s);
    recovers.set_value();
    ASSERT_TRUE(eventually([&] { return !replays().empty() && replays()[0].size() > 15'000; }));
    match.arena.run(Recorder::retry_interval / 1s * 1s + 1s);
  }
  ASSERT_EQ(replays().size(), 2);
  const Verdict first = verify_replay(replays()[0]);
  EXPECT_TRUE(first.verified() && first.flaws.cut_short);
  EXPECT_EQ(Playback(replays()[1], {}).warning(), "");
}

TEST_F(RecordingToDisk, ResumesWithTheNextMatchAfterAFileCouldNotBeWritten) {
  const std::string folder = scratch.path("replays");
  {
    DiskRecorder disk(folder + "/", roomy, log);
    fs::remove(folder);
    scratch.write("replays", "a file is in the way");
    LivelyMatch match(disk.recorder());
    disk.start();
    match.arena.run(2s);
    ASSERT_TRUE(eventually([&] { return has_logged("recording resumes in a new file"); }));
    fs::remove(folder);
    match.arena.command("restart");
    match.arena.run(2s);
  }
  const Verdict verdict = verify_replay(read_file(*fs::directory_iterator(folder), max_replay_bytes));
  EXPECT_TRUE(verdict.verified() && verdict.ticks >= 120);
}

}  // namespace
}  // namespace gridfire
