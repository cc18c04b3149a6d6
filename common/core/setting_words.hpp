#pragma once

// These read values as people write them, in a flag, a file or a command. Each throws `Error`, saying what it wants
// instead.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gridfire {

enum class SettingKind : std::uint8_t { text, secret, number, toggle, list };
/// The heading in --help. `simulate` takes the settings of the `game` alone.
enum class SettingTopic : std::uint8_t { game, players, network, running };

std::string without_margins(std::string_view text);

std::int64_t whole_number(std::string_view text, std::int64_t low, std::int64_t high);
/// Gives the position of `text` among `names`, in any letter case.
std::size_t choice_among(std::string_view text, std::span<const std::string_view> names);
bool is_switched_on(std::string_view text);

/// Gives the choice that `word` is plainly a slip for, if there is one.
std::optional<std::string> near_word(std::string_view word, std::span<const std::string> choices);

}  // namespace gridfire
