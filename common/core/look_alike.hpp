#pragma once

#include <string>
#include <string_view>

namespace gridfire {

/// A key that is equal for names that a reader could take for each other. It ignores case, spaces and accents, and
/// reads letters of other scripts, digits and pairs such as "rn" as the Latin letter that they look like.
std::string look_of(std::string_view name);

}  // namespace gridfire
