#include "server/host/command_result.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "common/core/overloaded.hpp"

namespace gridfire {
namespace {

using AnswerJson = nlohmann::ordered_json;

void add_fields(AnswerJson& object, const AnswerFields& fields) {
  for (const auto& [name, value] : fields) {
    object[name] = std::visit(
        Overloaded{[](std::monostate) { return AnswerJson(); }, [](const auto& plain) { return AnswerJson(plain); }},
        value);
  }
}

}  // namespace

std::string json_of(const CommandResult& result) {
  AnswerJson object{{"ok", result.ok}};
  if (result.ok) {
    object["lines"] = result.lines;
  } else {
    object["error"] = fmt::to_string(fmt::join(result.lines, "\n"));
  }
  add_fields(object, result.fields);
  for (const auto& [name, records] : result.lists) {
    AnswerJson list = AnswerJson::array();
    for (const AnswerFields& record : records) add_fields(list.emplace_back(AnswerJson::object()), record);
    object[name] = std::move(list);
  }
  // File names need not be UTF-8.
  return object.dump(-1, ' ', false, AnswerJson::error_handler_t::replace);
}

}  // namespace gridfire
