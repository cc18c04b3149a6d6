// The scene's real pixels, drawn by the software renderer.
#include <SFML/Graphics/RenderTexture.hpp>
#include <gtest/gtest.h>

#include <algorithm>

#include "client/assets/palette.hpp"
#include "client/platform/pixels.hpp"
#include "client/platform/sfml/context_hold.hpp"
#include "client/scene/camera.hpp"
#include "client/scene/scene.hpp"
#include "tests/support/staging/allocations.hpp"
#include "tests/support/staging/staged_battle.hpp"
#include "tests/support/staging/virtual_display.hpp"

namespace gridfire {
namespace {

struct Studio {
  SpriteSheet sprites;
  Mixer audio;
};

/// A scene, a frame to fill in, and something to draw it on.
class Easel {
 public:
  explicit Easel(sf::Vector2u size, SceneUse use = SceneUse::play) : scene(studio()->sprites, studio()->audio, use) {
    resize(size);
  }

  static std::unique_ptr<Studio>& studio() {
    static std::unique_ptr<Studio> shared;
    return shared;
  }

  void resize(sf::Vector2u size) { target_.create(size.x, size.y); }
  void draw(const Frame& frame, Duration elapsed = {}) { scene.draw(target_, frame, status, elapsed); }
  sf::Image picture(const Frame& frame, Duration elapsed = {}) {
    draw(frame, elapsed);
    target_.display();
    return target_.getTexture().copyToImage();
  }

  Scene scene;
  MatchStatus status;

 private:
  sf::RenderTexture target_;
};

class Picture : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    use_virtual_display();
    Easel::studio() = std::make_unique<Studio>();
  }
  static void TearDownTestSuite() { Easel::studio().reset(); }

  Rules rules_ = rules_with_every_look();
  Map map_{.grid = Grid(64, 64)};
  Frame frame_{.map = &map_, .rules = &rules_, .camera = {32, 32}};
};

bool alike(const sf::Image& a, const sf::Image& b) { return text_of(pixels_of(a)) == text_of(pixels_of(b)); }

/// Covers one depth of the map with the middle of an atlas that is three cells by three.
void cover(Map& map, Depth depth, int cell, const sf::Image& atlas, Quad quad = {}) {
  const ByteView pixels = pixels_of(atlas);
  quad.source = quad.target = {0, 0, cell, cell};
  map.art = {.atlas = {3 * cell, 3 * cell, {pixels.begin(), pixels.end()}},
             .cell = {cell, cell},
             .sprites = {{{cell, cell}}},
             .pieces = {{0, quad}},
             .stacks = {{0, 0}}};
  map.art.layers[static_cast<std::size_t>(depth)].assign(map.grid.cells().size(), 1);
}

sf::Image green_amid_magenta(int cell) {
  sf::Image atlas;
  sf::Image middle;
  atlas.create(3 * cell, 3 * cell, sf::Color::Magenta);
  middle.create(cell, cell, sf::Color::Green);
  atlas.copy(middle, cell, cell);
  return atlas;
}

/// Whether the view is all one colour, and everything round it the frame's.
bool view_is_all(const sf::Image& picture, sf::Color colour) {
  const sf::IntRect view = Camera(picture.getSize(), {}).view();
  sf::Image wanted;
  sf::Image inside;
  wanted.create(picture.getSize().x, picture.getSize().y, palette::colour(palette::ink));
  inside.create(view.width, view.height, colour);
  wanted.copy(inside, view.left, view.top);
  return alike(picture, wanted);
}

TEST_F(Picture, ShowsNoForeignPixelBetweenTilesAtAnyStepOrScale) {
  for (const int cell : {7, 50}) {
    cover(map_, Depth::below, cell, green_amid_magenta(cell));
    for (const sf::Vector2u size : {sf::Vector2u(413, 301), {701, 255}}) {
      Easel easel(size);
      const double pixel = 1.0 / Camera(size, {}).tile();
      for (int step = -16; step <= 16; ++step) {
        frame_.camera = Point{38, 22} + Point{pixel, pixel} * (step / 16.0);
        ASSERT_TRUE(view_is_all(easel.picture(frame_), sf::Color::Green)) << cell << " at step " << step;
      }
    }
  }
  EXPECT_TRUE(view_is_all(Easel({1921, 1075}).picture(frame_), sf::Color::Green)) << "enlarged and smoothed";
}

TEST_F(Picture, ABackdropFillsAWindowOfAnyShape) {
  cover(map_, Depth::below, 8, green_amid_magenta(8));
  for (const sf::Vector2u size : {sf::Vector2u(320, 180), {401, 300}, {181, 333}, {4001, 100}}) {
    sf::Image green;
    green.create(size.x, size.y, sf::Color::Green);
    EXPECT_TRUE(alike(Easel(size, SceneUse::backdrop).picture(frame_), green)) << size.x << " x " << size.y;
  }
}

TEST_F(Picture, TurnsTilesAllEightWays) {
  sf::Image atlas = green_amid_magenta(4);
  atlas.setPixel(5, 4, sf::Color::Red);
  for (int way = 0; way < 8; ++way) {
    const Quad quad{.flip_diagonal = (way & 4) != 0, .flip_x = (way & 1) != 0, .flip_y = (way & 2) != 0};
    cover(map_, Depth::below, 4, atlas, quad);
    sf::Vector2u red = quad.flip_diagonal ? sf::Vector2u(0, 1) : sf::Vector2u(1, 0);
    if (quad.flip_x) red.x = 3 - red.x;
    if (quad.flip_y) red.y = 3 - red.y;
    EXPECT_EQ(Easel({144, 80}).picture(frame_).getPixel(72 + red.x, 40 + red.y), sf::Color::Red) << way;
  }
}

TEST_F(Picture, PlayersStandOnTheLowerLayersAndUnderTheUpperOnes) {
  frame_.bodies = {{.id = entity_at(0), .side = Side::own, .place = frame_.camera}};
  frame_.bullets = {{.place = frame_.camera + Point{18.5, 0}, .flown = 5}};
  cover(map_, Depth::below, 8, green_amid_magenta(8));
  EXPECT_NE(Easel({500, 200}).picture(frame_).getPixel(250, 100), sf::Color::Green);
  cover(map_, Depth::above, 8, green_amid_magenta(8));
  EXPECT_TRUE(view_is_all(Easel({500, 200}).picture(frame_), sf::Color::Green));
}

TEST_F(Picture, GroundWithoutArtDiffersFromTheVoid) {
  cover(map_, Depth::below, 8, green_amid_magenta(8));
  std::ranges::fill(map_.art.layers[0], 0);
  frame_.camera = {0.5, 32.5};
  const sf::Image picture = Easel({360, 200}).picture(frame_);
  EXPECT_EQ(picture.getPixel(170, 100), palette::colour(palette::ink));
  EXPECT_NE(picture.getPixel(180, 100), palette::colour(palette::ink));
  EXPECT_NE(picture.getPixel(190, 100), picture.getPixel(180, 100));
}

TEST_F(Picture, AfterWalkingResizingAndChangingMapEqualsAFreshOne) {
  StagedBattle battle(64, 0, 0);
  Easel walked({300, 200});
  walked.draw(frame_);
  frame_ = battle.next_frame();
  frame_.scene_number = 1;
  walked.draw(frame_);
  walked.resize({480, 270});
  for (int step = 0; step < 70; ++step) {
    frame_.camera = frame_.camera + (step == 30 ? Point{40, -20} : Point{-0.9, 0.4});
    walked.draw(frame_);
  }
  EXPECT_TRUE(alike(walked.picture(frame_), Easel({480, 270}).picture(frame_)));
}

TEST_F(Picture, ShotsAndHitsFlashForAMomentAndDeathsLeaveAMark) {
  frame_.bodies = {{.id = entity_at(1), .state = {.health = 100}, .place = {35, 32}}};
  for (const CueKind kind : {CueKind::shot, CueKind::body_hit, CueKind::wall_hit, CueKind::death, CueKind::blast}) {
    Easel easel({480, 270});
    const sf::Image calm = easel.picture(frame_);
    Frame eventful = frame_;
    eventful.cues = {{.kind = kind, .place = {36, 32}, .body = entity_at(1)}};
    EXPECT_FALSE(alike(easel.picture(eventful), calm));
    EXPECT_EQ(alike(easel.picture(frame_, 3s), calm), kind != CueKind::death && kind != CueKind::blast);
  }
}

TEST_F(Picture, OnlyHeavyWeaponsShakeTheViewAndOnlyIfAllowed) {
  const auto shakes = [&](WeaponLook look, bool allowed) {
    Easel easel({640, 360});
    easel.scene.set_shake(allowed);
    const sf::Image calm = easel.picture(frame_);
    Frame firing = frame_;
    firing.cues = {{.kind = CueKind::shot, .weapon = weapon_in(static_cast<int>(look)), .side = Side::own}};
    const bool moved = !alike(easel.picture(firing, 16ms), calm);
    EXPECT_TRUE(alike(easel.picture(frame_, 250ms), calm));
    return moved;
  };
  EXPECT_TRUE(shakes(WeaponLook::shotgun, true));
  EXPECT_FALSE(shakes(WeaponLook::shotgun, false));
  EXPECT_FALSE(shakes(WeaponLook::machine_gun, true));
}

TEST_F(Picture, ACrowdedBattleAllocatesNothing) {
  StagedBattle battle(64, 256, 500);
  Easel easel({144, 80});
  const auto play = [&] {
    for (int frame = 0; frame < 40; ++frame) easel.draw(battle.next_frame(), StagedBattle::frame_time);
  };
  EXPECT_GT(allocations_of(play), 0) << "for the map";
  const ContextHold hold;
  EXPECT_EQ(allocations_of(play), 0);
}

}  // namespace
}  // namespace gridfire
