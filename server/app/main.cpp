#include "common/io/process.hpp"
#include "server/app/replay_command.hpp"
#include "server/app/tasks.hpp"
#include "server/ops/report.hpp"

int main(int count, char** words) {
  using namespace gridfire;
  std::optional<Invocation> asked;
  try {
    asked = parse_command_line(count, words);
    if (asked) carry_out(*asked, environment_variables());
    return 0;
  } catch (const std::exception& error) {
    report_failure(failure_text(error), asked && asked->managed);
    return dynamic_cast<const UnverifiableReplay*>(&error) != nullptr ? UnverifiableReplay::exit_code : 1;
  }
}
