#include "server/ops/report.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <sstream>

#include "common/core/text.hpp"
#include "common/io/process.hpp"

namespace gridfire {
namespace {

using Json = nlohmann::ordered_json;

/// File names need not be UTF-8.
std::string on_one_line(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json object_of(const JsonFields& fields);

Json value_of(const auto& value) { return value; }

Json value_of(const std::vector<JsonObject>& objects) {
  Json list = Json::array();
  for (const JsonObject& object : objects) list.push_back(object_of(object.fields));
  return list;
}

Json object_of(const JsonFields& fields) {
  Json object = Json::object();
  for (const auto& field : fields)
    std::visit([&](const auto& value) { object[field.first] = value_of(value); }, field.second);
  return object;
}

std::string in_words(const Json& value) {
  if (value.is_string()) return value;
  if (value.is_primitive()) return value.dump();
  std::vector<std::string> parts;
  for (const auto& item : value.items())
    parts.push_back((value.is_object() ? item.key() + " " : "") + in_words(item.value()));
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace

std::string json_line(const JsonFields& fields) { return on_one_line(object_of(fields)); }

std::string plain_lines(const JsonFields& fields) {
  std::vector<std::string> lines;
  const Json object = object_of(fields);
  for (const auto& item : object.items()) lines.push_back(item.key() + ": " + in_words(item.value()));
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string json_string(std::string_view text) { return on_one_line(text); }

std::string json_text_at(std::string_view document, const std::string& pointer) {
  try {
    return Json::parse(document).at(Json::json_pointer(pointer));
  } catch (const Json::exception&) {
    return {};
  }
}

void print_line(std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fputc('\n', stdout);
  std::fflush(stdout);
}

void report_failure(std::string_view message, bool managed, std::string_view program) {
  const auto print = [](StandardStream stream, const std::string& text) {
    // A stream that nobody reads must not keep a failed server from ending, and from being started again.
    if (wait_until_writable(stream, 2s)) write_to(stream, text);
  };
  // It may quote a stranger's map. Line breaks alone are kept.
  std::istringstream lines(fmt::format("{}: {}", program, message));
  std::string clean;
  for (std::string line; std::getline(lines, line);) clean += clean_text(line, 2000) + '\n';
  if (managed)
    print(StandardStream::output, json_line({{"event", "failed"}, {"message", std::string(message)}}) + '\n');
  if (!show_failure_dialog(clean.c_str())) print(StandardStream::errors, clean);
}

}  // namespace gridfire
