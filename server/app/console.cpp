#include "server/app/console.hpp"

#include <utility>

#include "common/io/process.hpp"

namespace gridfire {

Console::Console(EventLoop& loop, std::function<void(const std::string& line)> entered, Job closed)
    : entered_(std::move(entered)), closed_(std::move(closed)), mailbox_(loop) {
  read();
}

/// The next piece is read only when the last has been taken, so that endless input piles up nowhere.
void Console::read() {
  worker_.post([this, to_loop = mailbox_.sender()] { to_loop([this, text = read_standard_input()] { take(text); }); });
}

void Console::take(std::string_view text) {
  // Nobody types a zero byte: that is /dev/zero or the like, which never ends.
  const bool ended = text.empty() || text.find('\0') != std::string_view::npos;
  for (const char letter : ended ? "\n" : text) {
    if (letter != '\n' && letter != '\r') {
      if (unfinished_line_.size() < max_line_bytes) unfinished_line_ += letter;
    } else if (!unfinished_line_.empty()) {
      entered_(std::exchange(unfinished_line_, {}));
    }
  }
  if (ended) return closed_();
  read();
}

}  // namespace gridfire
