#include "tests/support/staging/virtual_display.hpp"

#include <unistd.h>

#include <cstdlib>

#include "common/core/error.hpp"
#include "tests/support/process.hpp"

namespace gridfire {
namespace {

class VirtualDisplay {
 public:
  VirtualDisplay() {
    if (!eventually([this] { return server_.output().ends_with('\n') || !server_.running(); }) || !server_.running()) {
      throw Error("Xvfb did not start; './run install window-tests' installs it. {}", server_.errors());
    }
    setenv("DISPLAY", fmt::format(":{}", std::stoi(server_.output())).c_str(), 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    // SFML 3 has no such setting, and is silent when it finds no sound server and no card.
    setenv("PULSE_SERVER", "unix:/dev/null", 1);
    setenv("ALSA_CONFIG_PATH", "/dev/null", 1);
  }
  ~VirtualDisplay() {
    server_.signal(SIGTERM);
    server_.wait();
  }

 private:
  /// Left to choose, Xvfb takes a number that is free in its own network namespace, and replaces the socket file of
  /// a server with that number in another. The process's id is free in all of them.
  TestProcess server_{{"Xvfb", fmt::format(":{}", getpid()), "-displayfd", "1", "-screen", "0", "1920x1080x24",
                       "-nolisten", "tcp", "-noreset"}};
};

}  // namespace

void use_virtual_display() { static const VirtualDisplay display; }

}  // namespace gridfire
