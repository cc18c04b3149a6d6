#include "tests/support/channel/seeded_openssl.hpp"

#include <openssl/rand.h>

#include <algorithm>

#include "common/core/random.hpp"
#include "tests/support/channel/browser_end.hpp"

namespace gridfire {

void seed_openssl(std::uint64_t seed) {
  static Random random;
  static constexpr auto fill = [](unsigned char* out, int size) {
    std::generate_n(out, size, [] { return static_cast<unsigned char>(random.next()); });
    return 1;
  };
  static const RAND_METHOD method{.bytes = fill, .pseudorand = fill, .status = [] { return 1; }};
  // The context takes random bytes when it is first used, which must not shift those of one run.
  BrowserEnd::dtls_context();
  random = Random{seed};
  RAND_set_rand_method(&method);
}

}  // namespace gridfire
