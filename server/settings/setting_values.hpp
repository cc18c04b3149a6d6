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

std::string without_margins(std::string_view text);

std::int64_t whole_number(std::string_view text, std::int64_t low, std::int64_t high);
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
  const auto found = std::ranges::find(names, folded(without_margins(given.text)));
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  const std::vector<std::string> choices(names.begin(), names.end());
  throw Error("'{}' is not one of {}; did you mean '{}'?", given.text, fmt::join(names, ", "),
              nearest_word(given.text, choices));
}

}  // namespace gridfire
