#pragma once

namespace gridfire {

/// Throws `Error` where SFML would abort: without a display, or on one without OpenGL. It keeps its connection, as an X
/// server starts afresh when its last client leaves.
class DisplayGuard {
 public:
  DisplayGuard();
  DisplayGuard(const DisplayGuard&) = delete;
  DisplayGuard& operator=(const DisplayGuard&) = delete;
  ~DisplayGuard();

 private:
  void* display_;
};

}  // namespace gridfire
