#pragma once

#include "tests/support/process.hpp"

namespace gridfire {

/// An X server without a screen, on a free number. This process and its children use it, and a sound device that plays
/// nothing.
class VirtualDisplay {
 public:
  VirtualDisplay();
  ~VirtualDisplay();

 private:
  TestProcess server_;
};

}  // namespace gridfire
