#include <string>

#include "client/platform/desktop/system_text.hpp"

// clang-format off
#include <windows.h>
// clang-format on

namespace gridfire {

TextPicture draw_system_text(std::string_view text, int size, bool bold) {
  std::wstring wide(text.size(), L'\0');
  const int length = MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                         static_cast<int>(wide.size()));
  HDC pen = CreateCompatibleDC(nullptr);
  // A negative height is that of the letters. Windows takes what this font lacks from others.
  HFONT font = CreateFontW(-size, 0, 0, 0, bold ? FW_BOLD : FW_NORMAL, FALSE, FALSE, FALSE, DEFAULT_CHARSET,
                           OUT_TT_PRECIS, CLIP_DEFAULT_PRECIS, ANTIALIASED_QUALITY, DEFAULT_PITCH, L"Segoe UI");
  SelectObject(pen, font);
  TEXTMETRICW metrics{};
  GetTextMetricsW(pen, &metrics);
  constexpr UINT one_line = DT_SINGLELINE | DT_NOPREFIX | DT_NOCLIP;
  RECT box{};
  DrawTextW(pen, wide.data(), length, &box, one_line | DT_CALCRECT);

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
    DrawTextW(pen, wide.data(), length, &box, one_line);
    GdiFlush();
    // White was drawn on black, so a pixel's green is its coverage.
    for (std::size_t at = 0; at < picture.pixels.rgba.size(); at += sizeof(Colour))
      picture.pixels.rgba[at + 3] = static_cast<const std::uint8_t*>(words)[at + 1];
    DeleteObject(SelectObject(pen, before));
  }
  DeleteDC(pen);
  DeleteObject(font);
  return picture;
}

}  // namespace gridfire
