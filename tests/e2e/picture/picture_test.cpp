// The scene's real pixels, drawn by the software renderer.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "client/assets/palette.hpp"
#include "client/scene/camera.hpp"
#include "client/scene/scene.hpp"
#include "tests/support/staging/allocations.hpp"
#include "tests/support/staging/staged_battle.hpp"
#include "tests/support/staging/test_platform.hpp"
#include "tests/support/staging/virtual_display.hpp"

namespace gridfire {
namespace {

constexpr Colour green = from_rgb(0x00ff00);
constexpr Colour magenta = from_rgb(0xff00ff);
constexpr Colour red = from_rgb(0xff0000);

/// A scene, a frame to fill in, and something to draw it on.
class OffscreenScene {
 public:
  explicit OffscreenScene(Vec2i size, SceneUse use = SceneUse::play) : scene(platform()->sprites, silence(), use) {
    resize(size);
  }

  static std::unique_ptr<TestPlatform>& platform() {
    static std::unique_ptr<TestPlatform> shared;
    return shared;
  }

  /// SFML allocates whenever a voice is given another sound, which is no part of drawing.
  static Mixer& silence() {
    static Mixer mixer(nullptr);
    return mixer;
  }

  void resize(Vec2i size) { target_ = make_render_texture(size); }
  void draw(const Frame& frame, Duration elapsed = {}) { scene.draw(*target_, frame, hud_state, elapsed); }
  Bitmap picture(const Frame& frame, Duration elapsed = {}) {
    draw(frame, elapsed);
    return target_->read_pixels();
  }

  Scene scene;
  HudState hud_state;

 private:
  std::unique_ptr<RenderTexture> target_;
};

class Picture : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    use_virtual_display();
    OffscreenScene::platform() = std::make_unique<TestPlatform>();
  }
  static void TearDownTestSuite() { OffscreenScene::platform().reset(); }

  [[nodiscard]] WeaponId weapon_with(std::string_view look) const {
    return rules_.id_of(
        *std::ranges::find(rules_.weapons, look, [](const Weapon& weapon) { return weapon.look.str(); }));
  }

  Rules rules_ = default_rules();
  Map map_{.grid = Grid(64, 64)};
  Frame frame_{.map = &map_, .rules = &rules_, .camera = {32, 32}};
};

bool alike(const Bitmap& a, const Bitmap& b) { return a == b; }

/// Covers one depth of the map with the middle of an atlas that is three cells by three.
void cover(Map& map, Depth depth, int cell, const Bitmap& atlas, Quad quad = {}) {
  quad.source = quad.target = {0, 0, cell, cell};
  map.art = {.atlas = {3 * cell, 3 * cell, atlas.rgba},
             .cell = {cell, cell},
             .sprites = {{{cell, cell}}},
             .pieces = {{0, quad}},
             .stacks = {{0, 0}}};
  map.art.layers[static_cast<std::size_t>(depth)].assign(map.grid.cells().size(), 1);
}

Bitmap green_amid_magenta(int cell) {
  Bitmap atlas = Bitmap::filled({3 * cell, 3 * cell}, magenta);
  atlas.paste(Bitmap::filled({cell, cell}, green), {cell, cell});
  return atlas;
}

/// Whether the view is all one colour, and everything round it the frame's.
bool view_is_all(const Bitmap& picture, Colour colour) {
  const RectI view = Camera(picture.size, {}).view();
  Bitmap wanted = Bitmap::filled(picture.size, from_rgb(palette::ink));
  wanted.paste(Bitmap::filled(view.size(), colour), view.corner());
  return alike(picture, wanted);
}

TEST_F(Picture, ShowsNoForeignPixelBetweenTilesAtAnyStepOrScale) {
  for (const int cell : {7, 50}) {
    cover(map_, Depth::below, cell, green_amid_magenta(cell));
    for (const Vec2i size : {Vec2i(413, 301), {701, 255}}) {
      OffscreenScene view(size);
      const double pixel = 1.0 / Camera(size, {}).tile();
      for (int step = -16; step <= 16; ++step) {
        frame_.camera = Point{38, 22} + Point{pixel, pixel} * (step / 16.0);
        ASSERT_TRUE(view_is_all(view.picture(frame_), green)) << cell << " at step " << step;
      }
    }
  }
  EXPECT_TRUE(view_is_all(OffscreenScene({1921, 1075}).picture(frame_), green)) << "enlarged and smoothed";
}

TEST_F(Picture, ABackdropFillsAWindowOfAnyShape) {
  cover(map_, Depth::below, 8, green_amid_magenta(8));
  for (const Vec2i size : {Vec2i(320, 180), {401, 300}, {181, 333}, {4001, 100}}) {
    EXPECT_TRUE(alike(OffscreenScene(size, SceneUse::backdrop).picture(frame_), Bitmap::filled(size, green)))
        << size.x << " x " << size.y;
  }
}

TEST_F(Picture, TurnsTilesAllEightWays) {
  Bitmap atlas = green_amid_magenta(4);
  atlas.paste(Bitmap::filled({1, 1}, red), {5, 4});
  for (int way = 0; way < 8; ++way) {
    const Quad quad{.flip_diagonal = (way & 4) != 0, .flip_x = (way & 1) != 0, .flip_y = (way & 2) != 0};
    cover(map_, Depth::below, 4, atlas, quad);
    Vec2i mark = quad.flip_diagonal ? Vec2i(0, 1) : Vec2i(1, 0);
    if (quad.flip_x) mark.x = 3 - mark.x;
    if (quad.flip_y) mark.y = 3 - mark.y;
    EXPECT_EQ(OffscreenScene({144, 80}).picture(frame_).at({72 + mark.x, 40 + mark.y}), red) << way;
  }
}

TEST_F(Picture, PlayersStandOnTheLowerLayersAndUnderTheUpperOnes) {
  frame_.bodies = {{.id = entity_at(0), .side = Side::own, .place = frame_.camera}};
  frame_.bullets = {{.place = frame_.camera + Point{18.5, 0}, .flown = 5}};
  cover(map_, Depth::below, 8, green_amid_magenta(8));
  EXPECT_NE(OffscreenScene({500, 200}).picture(frame_).at({250, 100}), green);
  cover(map_, Depth::above, 8, green_amid_magenta(8));
  EXPECT_TRUE(view_is_all(OffscreenScene({500, 200}).picture(frame_), green));
}

TEST_F(Picture, GroundWithoutArtDiffersFromTheVoid) {
  cover(map_, Depth::below, 8, green_amid_magenta(8));
  std::ranges::fill(map_.art.layers[0], 0);
  frame_.camera = {0.5, 32.5};
  const Bitmap picture = OffscreenScene({360, 200}).picture(frame_);
  EXPECT_EQ(picture.at({170, 100}), from_rgb(palette::ink));
  EXPECT_NE(picture.at({180, 100}), from_rgb(palette::ink));
  EXPECT_NE(picture.at({190, 100}), picture.at({180, 100}));
}

TEST_F(Picture, AfterWalkingResizingAndChangingMapEqualsAFreshOne) {
  StagedBattle battle(64, 0, 0);
  OffscreenScene walked({300, 200});
  walked.draw(frame_);
  frame_ = battle.next_frame();
  frame_.scene_number = 1;
  walked.draw(frame_);
  walked.resize({480, 270});
  for (int step = 0; step < 70; ++step) {
    frame_.camera = frame_.camera + (step == 30 ? Point{40, -20} : Point{-0.9, 0.4});
    walked.draw(frame_);
  }
  EXPECT_TRUE(alike(walked.picture(frame_), OffscreenScene({480, 270}).picture(frame_)));
}

TEST_F(Picture, ShotsAndHitsFlashBrieflyAndDeathsLeaveAMark) {
  cover(map_, Depth::below, 8, green_amid_magenta(8));
  frame_.bodies = {{.id = entity_at(1), .state = {.health = 100}, .place = {35, 32}}};
  for (const CueKind kind : {CueKind::shot, CueKind::body_hit, CueKind::wall_hit, CueKind::death, CueKind::blast}) {
    OffscreenScene view({480, 270});
    const Bitmap calm = view.picture(frame_);
    Frame eventful = frame_;
    eventful.cues = {{.kind = kind, .place = {36, 32}, .body = entity_at(1), .radius = 2}};
    EXPECT_FALSE(alike(view.picture(eventful), calm));
    EXPECT_EQ(alike(view.picture(frame_, 3s), calm), kind != CueKind::death && kind != CueKind::blast);
  }
}

TEST_F(Picture, OnlyHeavyWeaponsShakeTheViewAndOnlyIfAllowed) {
  // A map with art of its own has no weather, so only the shake moves its ground.
  Bitmap speckled = green_amid_magenta(8);
  speckled.paste(Bitmap::filled({2, 2}, red), {10, 10});
  cover(map_, Depth::below, 8, speckled);
  const auto shakes = [&](std::string_view name, bool allowed) {
    OffscreenScene view({640, 360});
    view.scene.set_shake(allowed);
    const Bitmap calm = view.picture(frame_);
    Frame firing = frame_;
    firing.cues = {{.kind = CueKind::shot, .weapon = weapon_with(name), .side = Side::own, .body = entity_at(0)}};
    const bool moved = !alike(view.picture(firing, 16ms), calm);
    EXPECT_TRUE(alike(view.picture(frame_, 250ms), calm));
    return moved;
  };
  EXPECT_TRUE(shakes("shotgun", true));
  EXPECT_FALSE(shakes("shotgun", false));
  EXPECT_FALSE(shakes("machine_gun", true));
}

TEST_F(Picture, NoBlastOrFriendsShotCoversABulletThatCanHurt) {
  const Point place{36, 32};
  frame_.bullets = {{.weapon = weapon_with("orb"), .place = place, .radius = 0.4}};
  const Vec2i heart(Camera({720, 400}, vec_of(frame_.camera)).to_window(vec_of(place)));
  const Colour alone = OffscreenScene({720, 400}).picture(frame_).at(heart);

  frame_.bullets.push_back({.weapon = weapon_with("vortex"), .side = Side::friendly, .place = place});
  frame_.cues = {{.kind = CueKind::blast, .place = place, .side = Side::own, .radius = 3}};
  OffscreenScene crowded({720, 400});
  crowded.scene.set_shake(false);
  EXPECT_EQ(crowded.picture(frame_).at(heart), alone);
}

TEST_F(Picture, EveryMoveOfEveryEnemyShowsAWarningEvenWhileItIsBeingHit) {
  OffscreenScene view({360, 200});
  for (std::size_t kind = 0; kind < rules_.enemies.size(); ++kind) {
    for (int move = 0; move < std::ssize(rules_.enemies[kind].moves); ++move) {
      const BodyState state{
          .kind = BodyKind::enemy, .variant = static_cast<std::uint8_t>(kind), .health = 100, .form = form_of(move, 0)};
      frame_.bodies = {{.id = entity_at(1), .state = state, .place = frame_.camera, .wind_up = 0.7}};
      frame_.cues = {{.kind = CueKind::hurt, .body = entity_at(1)}};
      const Bitmap calm = view.picture(frame_);
      frame_.bodies[0].state.flags = winding_up;
      EXPECT_FALSE(alike(view.picture(frame_), calm)) << rules_.enemies[kind].name.str() << " " << move;
    }
  }
}

int brightness_at(const Bitmap& picture, const Frame& frame, Point place) {
  const Colour colour = picture.at(Vec2i(Camera(picture.size, vec_of(frame.camera)).to_window(vec_of(place))));
  return colour.r + colour.g + colour.b;
}

TEST_F(Picture, ABlastLightsTheCryptButNotThroughAWallNorWithFewerFlashes) {
  map_.theme = Theme::crypt;
  for (int y = 20; y < 44; ++y) map_.grid.set({44, y}, Ground::wall);
  const Point open{43.5, 36.5};
  const Point behind{47.3, 32.5};
  Frame blast = frame_;
  blast.cues = {{.kind = CueKind::blast, .place = {43.5, 32.5}, .side = Side::friendly, .radius = 2}};
  for (const bool flashes : {true, false}) {
    OffscreenScene view({720, 400});
    view.scene.set_shake(false);
    view.scene.set_flashes(flashes);
    const Bitmap calm = view.picture(frame_);
    const Bitmap lit = view.picture(blast);
    EXPECT_EQ(brightness_at(lit, frame_, open) > brightness_at(calm, frame_, open), flashes);
    EXPECT_EQ(brightness_at(lit, frame_, behind), brightness_at(calm, frame_, behind));
  }
}

TEST_F(Picture, ShadeLiesOnlyWhereItHidesFoes) {
  for (int y = 28; y < 36; ++y) map_.grid.set({36, y}, Ground::wall);
  frame_.own.id = entity_at(0);
  Frame lurking = frame_;
  lurking.bodies = {{.id = entity_at(1), .state = {.kind = BodyKind::enemy, .health = 50}, .place = {39, 32}}};
  const auto picture = [](const Frame& frame, ModeKind mode) {
    OffscreenScene view({360, 200});
    view.hud_state.match_state.match.mode = mode;
    return view.picture(frame);
  };
  const Bitmap shaded = picture(frame_, ModeKind::dm);
  const Bitmap plain = picture(frame_, ModeKind::horde);
  EXPECT_LT(brightness_at(shaded, frame_, {39, 32}), brightness_at(plain, frame_, {39, 32}));
  EXPECT_TRUE(alike(picture(lurking, ModeKind::dm), shaded));
  EXPECT_FALSE(alike(picture(lurking, ModeKind::horde), plain));
  lurking.bodies[0].place = {37, 37.5};
  EXPECT_FALSE(alike(picture(lurking, ModeKind::dm), shaded));
}

TEST_F(Picture, EveryThingShowsOnAnyArtAndAfterAnEditEqualsAFreshPicture) {
  cover(map_, Depth::below, 8, green_amid_magenta(8));
  put_thing(map_, {34, 32}, "lava");
  Terrain terrain(map_, rules_.things);
  frame_.terrain = &terrain.grid();
  OffscreenScene view({360, 200});
  const Bitmap bare = view.picture(frame_);
  const Cell cell{35, 32};
  for (std::size_t kind = 0; kind < rules_.things.size(); ++kind) {
    frame_.edits = {{cell, terrain.set(cell, thing_at(kind)), thing_at(kind)}};
    const Bitmap edited = view.picture(frame_);
    EXPECT_FALSE(alike(edited, bare)) << rules_.things[kind].name.str();
    EXPECT_TRUE(alike(edited, OffscreenScene({360, 200}).picture(frame_))) << rules_.things[kind].name.str();
  }
}

TEST_F(Picture, SceneryFillsTheViewBeyondTheEdgeInEveryTheme) {
  frame_.camera = {0.5, 0.5};
  for (std::size_t theme = 0; theme < theme_names.size(); ++theme) {
    map_.theme = static_cast<Theme>(theme);
    const Bitmap picture = OffscreenScene({360, 200}).picture(frame_);
    std::set<int> shades;
    for (int x = 1; x < 160; ++x) shades.insert(brightness_at(picture, frame_, {-1 - x / 10.0, -2 - x / 25.0}));
    EXPECT_GT(shades.size(), 15) << theme_names[theme];
  }
}

TEST_F(Picture, ACrowdedBattleAllocatesNothing) {
  StagedBattle battle(64, 256, 500, Theme::crypt);
  OffscreenScene view({144, 80});
  const auto play = [&] {
    for (int frame = 0; frame < 40; ++frame) view.draw(battle.next_frame(), StagedBattle::frame_time);
  };
  EXPECT_GT(allocations_of(play), 0) << "for the map";

  EXPECT_EQ(allocations_of(play), 0);
}

}  // namespace
}  // namespace gridfire
