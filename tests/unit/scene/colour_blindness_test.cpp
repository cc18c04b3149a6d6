// Enemies must stand out from every theme's ground, to every eye. This reads the pictures that the game ships.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "client/assets/assets.hpp"
#include "client/assets/looks.hpp"
#include "client/platform/bitmap.hpp"
#include "client/scene/atmosphere.hpp"
#include "common/map/tileset.hpp"
#include "server/content/rules_file.hpp"

namespace gridfire {
namespace {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

struct Eye {
  std::string_view name;
  Matrix simulation;
};

/// These act on linear RGB. They are from Machado, Oliveira and Fernandes (2009), at full severity.
constexpr auto eyes = std::to_array<Eye>({
    {"normal sight", {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}},
    {"protanopia",
     {{{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}}}},
    {"deuteranopia",
     {{{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}}}},
    {"tritanopia",
     {{{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}}}},
});

/// A pixel stands out if it is this far from the ground in CIELAB, where about 2.3 can just be noticed.
constexpr double clear_difference = 20;
constexpr double least_share_that_stands_out = 0.5;

Triple product(const Matrix& matrix, const Triple& vector) {
  Triple result{};
  for (int row = 0; row < 3; ++row)
    result[row] =
        std::clamp(matrix[row][0] * vector[0] + matrix[row][1] * vector[1] + matrix[row][2] * vector[2], 0.0, 1.0);
  return result;
}

Triple lab_of(Colour colour, const Eye& eye) {
  const auto linear = [](double byte) {
    return byte <= 10 ? byte / 255 / 12.92 : std::pow((byte / 255 + 0.055) / 1.055, 2.4);
  };
  // This gives XYZ, as shares of the white of D65.
  constexpr Matrix to_xyz{{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}};
  Triple xyz = product(to_xyz, product(eye.simulation, {linear(colour.r), linear(colour.g), linear(colour.b)}));
  for (double& part : xyz) part = part > 0.008856 ? std::cbrt(part) : 7.787 * part + 16.0 / 116;
  return {116 * xyz[1] - 16, 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
}

double share_that_stands_out(std::span<const Triple> pixels, const Triple& ground) {
  const auto stands_out = [&](const Triple& pixel) {
    return std::hypot(pixel[0] - ground[0], pixel[1] - ground[1], pixel[2] - ground[2]) >= clear_difference;
  };
  return static_cast<double>(std::ranges::count_if(pixels, stands_out)) / static_cast<double>(pixels.size());
}

/// Returns a sample of a rectangle's opaque pixels.
std::vector<Colour> sample_of(const Bitmap& picture, PixelRect area) {
  std::vector<Colour> sample;
  const int step = std::max(1, area.width / 24);
  for (int y = 0; y < area.height; y += step) {
    for (int x = 0; x < area.width; x += step) {
      if (const Colour colour = picture.at({area.x + x, area.y + y}); colour.a > 250) sample.push_back(colour);
    }
  }
  return sample;
}

/// Returns the mean colours of all that an enemy can walk on, in full light and in the theme's own.
std::vector<std::pair<std::string, Colour>> grounds_of(Theme theme) {
  using tileset::Strip;
  const Bitmap picture = decode_png(asset_file(std::string(name_of(theme)) + ".png"));
  const PixelRect floor{0, 0, tileset::floor_area.width * tileset::side, tileset::floor_area.height * tileset::side};
  std::vector<std::pair<std::string, Colour>> grounds;
  for (const auto& [name, area] : {std::pair{"floor", floor},
                                   {"mud", tile(Strip::mud, tileset::inside).source},
                                   {"ice", tile(Strip::ice, tileset::inside).source},
                                   {"conveyor", tile(Strip::belt).source}}) {
    const std::vector<Colour> sample = sample_of(picture, area);
    for (const Colour light : {Colour{}, from_rgb(atmosphere_of(theme).ambient)}) {
      const auto mean = [&](std::uint8_t Colour::* channel) {
        std::size_t sum = 0;
        for (const Colour& colour : sample) sum += times_alpha(colour.*channel, light.*channel);
        return static_cast<std::uint8_t>(sum / sample.size());
      };
      grounds.emplace_back(std::string(name_of(theme)) + "'s " + (light == Colour{} ? "lit " : "unlit ") + name,
                           Colour{mean(&Colour::r), mean(&Colour::g), mean(&Colour::b)});
    }
  }
  return grounds;
}

TEST(ColourBlindness, IsSimulatedSoThatARedAndAGreenOfOneLightnessMerge) {
  for (const Eye& eye : eyes) {
    const Triple red = lab_of(from_rgb(0xb06050), eye);
    const bool merges = share_that_stands_out({&red, 1}, lab_of(from_rgb(0x5a8050), eye)) == 0;
    EXPECT_EQ(merges, eye.name == "protanopia" || eye.name == "deuteranopia") << eye.name;
  }
}

TEST(ColourBlindness, LeavesEveryEnemyStandingOutFromEveryThemesGround) {
  std::vector<std::pair<std::string, Colour>> grounds;
  for (std::size_t theme = 0; theme < theme_names.size(); ++theme)
    std::ranges::move(grounds_of(static_cast<Theme>(theme)), std::back_inserter(grounds));
  const Bitmap atlas = decode_png(asset_file("atlas.png"));
  const Rules& rules = default_rules();
  for (const EnemyKind& kind : rules.enemies) {
    const AtlasRegion& region = region_of(look_of(kind).sprite);
    const RectI area(Rect(region.x, region.y, region.width, region.height));
    const std::vector<Colour> sample = sample_of(atlas, {area.left, area.top, area.width, area.height});
    for (const Eye& eye : eyes) {
      std::vector<Triple> pixels(sample.size());
      std::ranges::transform(sample, pixels.begin(), [&](Colour colour) { return lab_of(colour, eye); });
      for (const auto& [name, ground] : grounds) {
        EXPECT_GE(share_that_stands_out(pixels, lab_of(ground, eye)), least_share_that_stands_out)
            << kind.name.str() << " on the " << name << ", with " << eye.name;
      }
    }
  }
}

}  // namespace
}  // namespace gridfire
