#pragma once

// These read the kinds of value that settings have. Each throws `Error`, saying what it wants instead.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/core/address.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/settings/setting.hpp"

namespace gridfire {

int count_from(const GivenValue& given, int low, int high);
std::uint16_t port_from(const GivenValue& given);
bool toggle_from(const GivenValue& given);
std::filesystem::path path_from(const GivenValue& given);
/// Takes a numeric address or a name, without a port.
Address address_from(const GivenValue& given, std::uint16_t port);
/// Gives the text of the small file that `given` names, without its margins.
GivenValue contents_from(const GivenValue& given);
/// Takes a secret that is long enough to need no stretching.
std::string token_from(const GivenValue& given);

template <class Enum, std::size_t Size>
Enum choice_from(const GivenValue& given, const std::array<std::string_view, Size>& names) {
  return static_cast<Enum>(choice_among(given.text, names));
}

}  // namespace gridfire
