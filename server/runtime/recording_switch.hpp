#pragma once

#include <memory>

#include "server/runtime/disk_recorder.hpp"

namespace gridfire {

/// Records the matches that begin while recording is on.
class RecordingSwitch final : public MatchWatcher {
 public:
  /// A recorder that is switched off finishes its file on `worker`, because that waits for the disk. Throws `Error` if
  /// `on` and the target cannot be written.
  RecordingSwitch(std::filesystem::path target, std::uintmax_t limit, ServerLog log, const Worker& worker, bool on);

  /// Call this once the server is sure to run.
  void start();
  /// Call it just before a match begins. A target that cannot be written gets a warning.
  void set_on(bool on);

  void started(const MatchSetup& setup, ByteView bundle) override {
    if (disk_) disk_->recorder().started(setup, bundle);
  }
  void ordered(const Order& order) override {
    if (disk_) disk_->recorder().ordered(order);
  }
  void stepped(const Match& match, std::span<const Input> inputs) override {
    if (disk_) disk_->recorder().stepped(match, inputs);
  }
  void stood_still() override {
    if (disk_) disk_->recorder().flush();
  }
  void published(const ServerMessage& message) override {
    if (disk_) disk_->recorder().published(message);
  }

 private:
  std::filesystem::path target_;
  std::uintmax_t limit_;
  ServerLog log_;
  const Worker& worker_;
  std::shared_ptr<DiskRecorder> disk_;
};

}  // namespace gridfire
