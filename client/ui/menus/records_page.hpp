#pragma once

#include "client/ui/menus/progress.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// Shows the player's bests and hats, and the weapons, perks and enemies that it has met.
class RecordsPage {
 public:
  /// Returns false once the player has left it.
  bool draw(Gui& gui, const Progress& progress, const Rules& rules);

 private:
  std::size_t tab_ = 0;
  int page_ = 0;
};

}  // namespace gridfire
