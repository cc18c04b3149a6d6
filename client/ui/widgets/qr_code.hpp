#pragma once

#include <string>
#include <vector>

#include "client/ui/widgets/canvas.hpp"

namespace gridfire {

/// Draws a text as a QR code, and encodes it again only when it changes.
class QrCode {
 public:
  /// Fills the largest square in the middle of `box`, quiet zone included. A link needs 150 units to scan well. Draws
  /// nothing for a text of over `max_text_size` bytes.
  void draw(Canvas& canvas, Box box, std::string_view text);

  static constexpr std::size_t max_text_size = 1024;

 private:
  std::string text_;
  int size_ = 0;             ///< This counts the modules along a side.
  std::vector<Box> strips_;  ///< These are the runs of dark modules, measured in modules.
};

}  // namespace gridfire
