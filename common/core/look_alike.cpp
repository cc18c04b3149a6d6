#include "common/core/look_alike.hpp"

#include <utf8proc.h>

#include <array>
#include <vector>

#include "common/core/bytes.hpp"
#include "common/core/text.hpp"

namespace gridfire {
namespace {

struct Likeness {
  char letter;
  std::u32string_view others;
};

/// Greek, Cyrillic, Armenian, Cherokee and Lisu letters, small capitals and symbols. A capital and its small letter
/// often look like different Latin ones, so these are looked up before the case is folded.
constexpr auto likenesses = std::to_array<Likeness>({
    {'a', U"ΑαАаɑᴀᎪꓮ⍺"},
    {'b', U"ΒβВвЬьƄƅʙᏴᏏꓐ"},
    {'c', U"СсϹϲᴄᏟꓚ"},
    {'d', U"ԁĐđÐᴅᎠᏧꓓꓒ"},
    {'e', U"ΕεЕеҽᴇᎬꓰ℮"},
    {'f', U"Ϝꜰſꓝ"},
    {'g', U"ԌԍɡɢցᏀᏳꓖ"},
    {'h', U"ΗНнҺһհʜĦħᎻᏂꓧ"},
    {'j', U"ЈјϳͿȷᴊᎫꓙ"},
    {'k', U"ΚκКкĸᴋᏦꓗ"},
    {'l', U"iI1|!ΙιІіӀӏıɩɪǀʟŁłᎥᏞꓲꓡ∣"},
    {'m', U"ΜМмϺᴍᎷꓟ"},
    {'n', U"ΝηпոռɴᴎꓠΠ"},
    {'o', U"0ΟοσОоՕօØøᴏꓳ〇०০๐໐"},
    {'p', U"ΡρРрᴘᏢꓑ"},
    {'q', U"Ԛԛզ"},
    {'r', U"гʀᎡᏒꓣ"},
    {'s', U"ЅѕՏꜱᏚᏕꓢ"},
    {'t', U"ΤτТтᴛᎢꓔ"},
    {'u', U"υսՍʋᴜꓴ"},
    {'v', U"νѴѵᴠᏙꓦ∨"},
    {'w', U"ԜԝѡωաɯᴡᎳᏔꓪ"},
    {'x', U"ΧχХх×ꓫ"},
    {'y', U"ΥγУуҮүʏᎩᎽꓬ"},
    {'z', U"ΖᴢᏃꓜ"},
    {'3', U"ЗзƷ"},
    {'6', U"б"},
    {'-', U"_‐‒–—−"},
    {'\'', U"`‘’ʼ′"},
});

/// Splits accents from their letters, and takes the plain form of wide, bold and circled ones.
std::vector<utf8proc_int32_t> decomposed(std::string_view text) {
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
  const auto into = [&](std::vector<utf8proc_int32_t>& codes) {
    return utf8proc_decompose(bytes_of(text).data(), std::ssize(text), codes.data(), std::ssize(codes), options);
  };
  std::vector<utf8proc_int32_t> codes;
  codes.resize(static_cast<std::size_t>(into(codes)));
  into(codes);
  return codes;
}

utf8proc_int32_t plain_letter(utf8proc_int32_t code) {
  for (const utf8proc_int32_t form : {code, utf8proc_tolower(code)}) {
    for (const Likeness& likeness : likenesses) {
      if (likeness.others.find(static_cast<char32_t>(form)) != std::u32string_view::npos) return likeness.letter;
    }
  }
  return utf8proc_tolower(code);
}

}  // namespace

std::string look_of(std::string_view name) {
  std::string look;
  for (const utf8proc_int32_t code : decomposed(clean_text(name, name.size()))) {
    // The marks of other scripts are vowels, and tell words apart.
    const bool accent = code >= 0x300 && code <= 0x36f;
    if (accent || code == ' ') continue;
    const utf8proc_int32_t letter = plain_letter(code);
    if (letter == 'm' || letter == 'w') {
      look += letter == 'm' ? "rn" : "vv";
    } else {
      std::array<std::uint8_t, 4> bytes{};
      look += text_of(ByteView(bytes).first(static_cast<std::size_t>(utf8proc_encode_char(letter, bytes.data()))));
    }
  }
  return look;
}

}  // namespace gridfire
