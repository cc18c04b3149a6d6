#pragma once

#include <deque>

#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// Says what the player is waiting for.
struct WaitStatus {
  std::string heading;
  std::string detail;
  std::optional<double> progress;  ///< This runs from zero to one, where it is known.
};

/// Returns whether the player gave up.
bool draw_waiting(Gui& gui, const WaitStatus& waiting);

/// Says why a game ended or never began, and what can be done about it.
struct ConnectionError {
  enum class Remedy : std::uint8_t { none, retry, password, trust_key };

  std::string heading;
  std::string text;
  Remedy remedy = Remedy::none;
  std::string password;  ///< The player types this into the dialog.
  std::string expected_key;
  std::string shown_key;
};

enum class Answer : std::uint8_t { pending, yes, no };

/// `yes` applies the remedy.
Answer draw_connection_error(Gui& gui, ConnectionError& error);

/// Asks before something that cannot be undone. The safe answer has the focus.
Answer draw_question(Gui& gui, std::string_view heading, std::string_view text, std::string_view yes);

/// Notices show over everything for a while.
class Notices {
 public:
  void add(std::string text, Instant now);
  void draw(Canvas& canvas, Instant now);

 private:
  struct Notice {
    std::string text;
    Instant added;
  };

  std::deque<Notice> notices_;
};

}  // namespace gridfire
