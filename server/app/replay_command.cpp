#include "server/app/replay_command.hpp"

#include "common/io/files.hpp"
#include "server/recording/verifier.hpp"

namespace gridfire {

void check_replay(const std::string& path, const std::function<void(const JsonFields&)>& print) {
  const Bytes file = read_file(path, max_replay_bytes);
  const Verdict verdict = blaming(path, [&] { return verify_replay(file); });
  JsonFields report{{"ticks", verdict.ticks},
                    {"matches", verdict.matches},
                    {"verified", verdict.verified()},
                    {"cut_short", verdict.flaws.cut_short},
                    {"damaged", verdict.flaws.damaged_at.has_value()},
                    {"unreadable_records", verdict.flaws.unreadable_records}};
  if (verdict.verified()) report.emplace_back("state_hash", hash_text(verdict.state_hash));
  print(report);

  const std::string flaws = verdict.flaws.describe();
  const std::string message =
      fmt::format("{}: {}{}{}", path, flaws, flaws.empty() || verdict.reason.empty() ? "" : " ", verdict.reason);
  if (verdict.outcome == Verdict::Outcome::failed) throw Error("{}", message);
  if (verdict.outcome == Verdict::Outcome::unverifiable) throw UnverifiableReplay("{}", message);
  if (!flaws.empty()) report_failure(message, false);
}

}  // namespace gridfire
