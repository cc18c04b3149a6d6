#include "common/core/setting_words.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/core/text.hpp"

namespace gridfire {

std::string without_margins(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(space) + 1));
}

std::int64_t whole_number(std::string_view text, std::int64_t low, std::int64_t high) {
  const auto value = number_in<std::int64_t>(without_margins(text));
  if (!value || *value < low || *value > high) throw Error("'{}' is not a whole number from {} to {}", text, low, high);
  return *value;
}

std::size_t choice_among(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, folded(without_margins(text)));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  const std::optional<std::string> meant = near_word(text, std::vector<std::string>(names.begin(), names.end()));
  throw Error("'{}' is not one of {}{}", text, fmt::join(names, ", "),
              meant ? fmt::format("; did you mean '{}'?", *meant) : "");
}

bool is_switched_on(std::string_view text) {
  constexpr std::array<std::string_view, 8> off_and_on{"false", "true", "no", "yes", "off", "on", "0", "1"};
  return choice_among(text, off_and_on) % 2 == 1;
}

std::optional<std::string> near_word(std::string_view word, std::span<const std::string> choices) {
  const std::string key = folded(word.substr(0, 100));
  // Two letters that have changed places are the commonest slip, though they count as two edits.
  const auto swapped = std::ranges::find_if(choices, [&](const std::string& choice) {
    return edits_between(key, choice) == 2 && std::ranges::is_permutation(key, choice);
  });
  if (swapped != choices.end()) return *swapped;
  const std::string nearest = nearest_word(key, choices);
  return edits_between(key, nearest) <= std::max<std::size_t>(1, (key.size() + 1) / 3) ? std::optional(nearest)
                                                                                       : std::nullopt;
}

}  // namespace gridfire
