#include <string>

#include "client/platform/desktop/system_text.hpp"

// clang-format off
#include <windows.h>
// clang-format on

namespace gridfire {
namespace {

/// One line of text, and a device context that has its font.
struct GdiLine {
  GdiLine(std::string_view text, int size, bool bold) : wide(text.size(), L'\0') {
    length = MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                 static_cast<int>(wide.size()));
    // A negative height is that of the letters. Windows takes what this font lacks from others.
    font = CreateFontW(-size, 0, 0, 0, bold ? FW_BOLD : FW_NORMAL, FALSE, FALSE, FALSE, DEFAULT_CHARSET, OUT_TT_PRECIS,
                       CLIP_DEFAULT_PRECIS, ANTIALIASED_QUALITY, DEFAULT_PITCH, L"Segoe UI");
    SelectObject(pen, font);
  }
  GdiLine(const GdiLine&) = delete;
  GdiLine& operator=(const GdiLine&) = delete;
  ~GdiLine() {
    DeleteDC(pen);
    DeleteObject(font);
  }

  [[nodiscard]] RECT measure() const {
    RECT box{};
    DrawTextW(pen, wide.data(), length, &box, one_line | DT_CALCRECT);
    return box;
  }
  void draw(RECT box) const { DrawTextW(pen, wide.data(), length, &box, one_line); }

  static constexpr UINT one_line = DT_SINGLELINE | DT_NOPREFIX | DT_NOCLIP;

  std::wstring wide;
  int length = 0;
  HDC pen = CreateCompatibleDC(nullptr);
  HFONT font = nullptr;
};

}  // namespace

float measure_system_text(std::string_view text, int size, bool bold) {
  return static_cast<float>(GdiLine(text, size, bold).measure().right);
}

TextPicture draw_system_text(std::string_view text, int size, bool bold) {
  const GdiLine line(text, size, bold);
  HDC pen = line.pen;
  TEXTMETRICW metrics{};
  GetTextMetricsW(pen, &metrics);
  RECT box = line.measure();

  // Letters of other fonts may overhang the box.
  const int margin = size / 3;
  const Vec2i extent(box.right + 2 * margin, box.bottom + 2 * margin);
  TextPicture picture{Bitmap::filled(extent, from_rgb(0xffffff, 0)), -Vec2(Vec2i(margin, margin + metrics.tmAscent)),
                      static_cast<float>(box.right)};
  const BITMAPINFO format{{sizeof(BITMAPINFOHEADER), extent.x, -extent.y, 1, 32, BI_RGB}};
  void* words = nullptr;
  if (HBITMAP sheet = CreateDIBSection(pen, &format, DIB_RGB_COLORS, &words, nullptr, 0)) {
    HGDIOBJ before = SelectObject(pen, sheet);
    SetTextColor(pen, RGB(255, 255, 255));
    SetBkMode(pen, TRANSPARENT);
    OffsetRect(&box, margin, margin);
    line.draw(box);
    GdiFlush();
    // White was drawn on black, so a pixel's green is its coverage.
    for (std::size_t at = 0; at < picture.pixels.rgba.size(); at += sizeof(Colour))
      picture.pixels.rgba[at + 3] = static_cast<const std::uint8_t*>(words)[at + 1];
    DeleteObject(SelectObject(pen, before));
  }
  return picture;
}

}  // namespace gridfire
