#pragma once

#include <cstdint>

namespace gridfire {

/// How often the calling thread has used `new`. A program that calls this gets an `operator new` that counts.
std::int64_t& allocations_on_thread();

}  // namespace gridfire
