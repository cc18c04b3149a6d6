#include "common/io/process.hpp"

#include <cstdlib>
#include <new>
#include <system_error>

#ifndef _WIN32
// POSIX has a program declare this itself.
extern char** environ;  // NOLINT(*-non-const-global-variables, readability-redundant-declaration)
#endif

namespace gridfire {

std::map<std::string, std::string> environment_variables() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos) variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

void abort_with_cause() {
  try {
    if (const std::exception_ptr failure = std::current_exception()) std::rethrow_exception(failure);
  } catch (const std::exception& failure) {
    if (wait_until_writable(StandardStream::errors, 1s)) {
      write_to(StandardStream::errors, failure_text(failure));
      write_to(StandardStream::errors, "\n");
    }
  }
  std::abort();
}

void show_failure(const char* program, const char* text) {
  if (show_failure_dialog(text)) return;
  for (const char* part : {program, ": ", text, "\n"}) write_to(StandardStream::errors, part);
}

const char* failure_text(const std::exception& failure) {
  // A thread that gets no stack fails with the first of these codes.
  const auto* system = dynamic_cast<const std::system_error*>(&failure);
  const bool refused = system != nullptr && (system->code() == std::errc::resource_unavailable_try_again ||
                                             system->code() == std::errc::not_enough_memory);
  if (!refused && dynamic_cast<const std::bad_alloc*>(&failure) == nullptr) return failure.what();
  return "Out of memory. Close other programs, raise the memory limit (ulimit -v, or the container's), or use a "
         "smaller map and fewer players and enemies.";
}

}  // namespace gridfire
