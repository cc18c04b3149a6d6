#pragma once

namespace gridfire {

/// Discards what is written to standard error while it lives. The system's sound libraries write a screenful there
/// when they find no device, and cannot be told not to.
class MutedErrors {
 public:
  MutedErrors();
  ~MutedErrors();
  MutedErrors(const MutedErrors&) = delete;
  MutedErrors& operator=(const MutedErrors&) = delete;

 private:
  int usual_;
};

}  // namespace gridfire
