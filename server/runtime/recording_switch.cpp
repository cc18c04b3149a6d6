#include "server/runtime/recording_switch.hpp"

#include <utility>

namespace gridfire {

RecordingSwitch::RecordingSwitch(std::filesystem::path target, std::uintmax_t limit, ServerLog log,
                                 const Worker& worker, bool on)
    : target_(std::move(target)),
      limit_(limit),
      log_(std::move(log)),
      worker_(worker),
      disk_(on ? std::make_shared<DiskRecorder>(target_, limit_, log_) : nullptr) {}

void RecordingSwitch::start() {
  if (disk_) disk_->start();
}

void RecordingSwitch::set_on(bool on) {
  if (on == (disk_ != nullptr)) return;
  if (!on) return worker_.post([disk = std::exchange(disk_, nullptr)]() mutable { disk.reset(); });
  try {
    disk_ = std::make_shared<DiskRecorder>(target_, limit_, log_);
    disk_->start();
  } catch (const std::exception& error) {
    log_.warn("record", "{} This match is not recorded, and the game goes on", error.what());
  }
}

}  // namespace gridfire
