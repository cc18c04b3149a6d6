#include "client/platform/sfml/muted_errors.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace gridfire {

MutedErrors::MutedErrors() : usual_(dup(STDERR_FILENO)) {
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

MutedErrors::~MutedErrors() {
  dup2(usual_, STDERR_FILENO);
  close(usual_);
}

}  // namespace gridfire
