#include "common/core/version.hpp"

namespace gridfire {

std::string_view version() { return GRIDFIRE_VERSION; }

}  // namespace gridfire
