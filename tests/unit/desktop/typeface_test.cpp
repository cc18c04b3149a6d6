#include "client/platform/typeface.hpp"

#include <gtest/gtest.h>

#include "client/assets/assets.hpp"

namespace gridfire {
namespace {

TEST(Typefaces, MeasureTextAsWideAsTheyDrawIt) {
  const std::unique_ptr<Typeface> face = load_typeface(asset_file("Inter-Bold.otf"));
  // The file has the first two, and the system shapes the others.
  for (const std::string_view text : {"W", "é", "Zoë", "שלום"}) {
    for (const int size : {13, 40}) {
      const float width = face->width_of(text, size);
      EXPECT_GT(width, 0) << text;
      EXPECT_EQ(width, face->rasterise(text, size, 0, 1000).advance) << text;
    }
  }
}

}  // namespace
}  // namespace gridfire
