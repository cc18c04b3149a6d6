#pragma once

#include <cstdint>

namespace gridfire {

/// Makes OpenSSL's randomness follow from `seed`, in the whole process. The length of a signature depends on it, and so
/// does all that a faulty link then does.
void seed_openssl(std::uint64_t seed);

}  // namespace gridfire
