#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace gridfire {

struct JsonObject;
using JsonValue = std::variant<std::int64_t, double, bool, std::string, std::vector<std::string>,
                               std::map<std::string, std::int64_t>, std::vector<double>, std::vector<JsonObject>>;
/// The members of a JSON object, in order.
using JsonFields = std::vector<std::pair<std::string, JsonValue>>;
struct JsonObject {
  JsonFields fields;
};

std::string json_line(const JsonFields& fields);
/// Writes them for a person: one "name: value" on each line.
std::string plain_lines(const JsonFields& fields);
/// Writes a hash as text, since most readers of JSON round 64-bit numbers.
std::string hash_text(std::uint64_t hash);
/// Quotes and escapes it.
std::string json_string(std::string_view text);
/// The string that a JSON pointer such as "/status/state" names. Empty if there is none, or `document` is not JSON.
std::string json_text_at(std::string_view document, const std::string& pointer);

/// Writes to standard output and waits for it, so a running server does not use this.
void print_line(std::string_view line);
/// Says on standard error why the program ends, and also in JSON on standard output if it is `managed`. It gives up
/// on a stream that takes nothing for 2 s.
void report_failure(std::string_view message, bool managed, std::string_view program = "gridfire-server");

}  // namespace gridfire
