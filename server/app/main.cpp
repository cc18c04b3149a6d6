#include <unistd.h>

#include "server/app/tasks.hpp"
#include "server/ops/report.hpp"

namespace {

gridfire::NamedValues environment_variables() {
  gridfire::NamedValues variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos) variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

}  // namespace

int main(int count, char** words) {
  using namespace gridfire;
  std::optional<Invocation> asked;
  try {
    asked = parse_command_line(count, words);
    if (asked) carry_out(*asked, environment_variables());
    return 0;
  } catch (const std::exception& error) {
    report_failure(error.what(), asked && asked->managed);
    return 1;
  }
}
