#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace gridfire {

/// Makes a stranger's text safe for a screen, a terminal and a log line: valid UTF-8 on one line, without control,
/// invisible or direction-changing characters or towers of accents, with single spaces between words and none at the
/// ends, cut between characters to at most `max_bytes`. Cleaning clean text changes nothing.
std::string clean_text(std::string_view text, std::size_t max_bytes);
/// The same, in `room` and cut to it.
std::string_view clean_text_into(std::string_view text, std::span<char> room);

bool is_utf8(std::string_view text);
/// Throws `Error` unless `text` is UTF-8. It also refuses UTF-16, in which most letters have a zero byte.
void expect_utf8(std::string_view text);

/// A key that is equal for texts that differ only in letter case or in compatibility forms.
std::string folded(std::string_view text);

/// How many bytes must be added, dropped or changed to turn one into the other.
std::size_t edits_between(std::string_view a, std::string_view b);

/// The choice that is the fewest edits away from `word`, for "did you mean" messages. Empty without choices.
std::string nearest_word(std::string_view word, std::span<const std::string> choices);

}  // namespace gridfire
