#include "common/io/process.hpp"

#include <new>
#include <system_error>

namespace gridfire {

const char* failure_text(const std::exception& failure) {
  // A thread that gets no stack fails with the first of these codes.
  const auto* system = dynamic_cast<const std::system_error*>(&failure);
  const bool refused = system != nullptr && (system->code() == std::errc::resource_unavailable_try_again ||
                                             system->code() == std::errc::not_enough_memory);
  if (!refused && dynamic_cast<const std::bad_alloc*>(&failure) == nullptr) return failure.what();
  return "Out of memory. Close other programs, raise the memory limit (ulimit -v, or the container's), or use a "
         "smaller map and fewer players and enemies.";
}

}  // namespace gridfire
