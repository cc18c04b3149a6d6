#include "common/io/process.hpp"

#include <new>

namespace gridfire {

const char* failure_text(const std::exception& failure) {
  if (dynamic_cast<const std::bad_alloc*>(&failure) == nullptr) return failure.what();
  return "Out of memory. Close other programs, raise the memory limit (ulimit -v, or the container's), or use a "
         "smaller "
         "map and fewer players and enemies.";
}

}  // namespace gridfire
