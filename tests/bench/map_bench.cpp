#include <benchmark/benchmark.h>

#include "common/core/random.hpp"
#include "common/protocol/bundle.hpp"
#include "server/mapfile/csv.hpp"
#include "server/mapfile/furnish.hpp"
#include "server/mapfile/generate.hpp"
#include "server/mapfile/render.hpp"
#include "tests/unit/mapfile/walk_through.hpp"

namespace gridfire {
namespace {

Cell bench_map_size(const benchmark::State& state) {
  return {static_cast<int>(state.range(0)), static_cast<int>(state.range(0))};
}

LoadedMap load_from_memory(const std::string& name, const std::string& text, const Bytes& png = {}) {
  return load_map(name, [&](const std::filesystem::path& path, std::size_t) {
    return path == name ? Bytes(text.begin(), text.end()) : png;
  });
}

/// 256 tiles of 16 pixels. The top half are opaque, and the rest are faint.
Bytes bench_tileset() {
  Random dice;
  Image image{256, 256, Bytes(std::size_t{256} * 256 * 4)};
  for (std::size_t i = 0; i < image.rgba.size(); ++i) {
    image.rgba[i] = static_cast<std::uint8_t>(i % 4 < 3 ? dice.below(256) : i < image.rgba.size() / 2 ? 255 : 128);
  }
  return encode_png(image);
}

/// A floor of random tiles, walls, and details on a tenth of the cells.
std::string bench_tmx(Cell size) {
  const Grid grid = generate_map({.size = size}).grid;
  Random dice;
  std::string text = "<map orientation='orthogonal' tilewidth='16' tileheight='16' width='" + std::to_string(size.x) +
                     "' height='" + std::to_string(size.y) +
                     "'><tileset firstgid='1' tilewidth='16' tileheight='16'><image source='t.png'/></tileset>";
  const auto add_layer = [&](const std::string& name, auto gid_on) {
    text += "<layer name='" + name + "'><data encoding='csv'>";
    for (const Ground ground : grid.cells()) text += std::to_string(gid_on(ground)) + ',';
    text += "</data></layer>";
  };
  add_layer("floor", [&](Ground) { return dice.between(1, 64); });
  add_layer("walls", [&](Ground ground) { return ground == Ground::wall ? dice.between(65, 128) : 0; });
  add_layer("details", [&](Ground) { return dice.percent(10) ? dice.between(129, 256) : 0; });
  return text + "</map>";
}

Map bench_tiled_map(const benchmark::State& state) {
  return load_from_memory("a.tmx", bench_tmx(bench_map_size(state)), bench_tileset()).map;
}

void map_generate(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(generate_map({.size = bench_map_size(state)}));
}

/// All that a server does to have an island ready for so many players.
void map_generate_island(benchmark::State& state) {
  const MapRecipe recipe{.layout = MapLayout::island, .size = island_size(static_cast<int>(state.range(0)))};
  while (state.KeepRunning()) {
    LoadedMap loaded{.map = generate_map(recipe)};
    furnish(loaded);
    state.counters["download_bytes"] = static_cast<double>(pack_bundle(loaded.map).size());
  }
}

/// Each iteration is a new seed, and the first map with a fault ends the run.
void map_walk_through(benchmark::State& state, MapLayout layout) {
  for (std::uint64_t seed = 0; state.KeepRunning(); ++seed) {
    const std::string fault = fault_in_generated(any_recipe(layout, seed));
    if (!fault.empty()) state.SkipWithError(fault.c_str());
  }
}

void map_load_csv(benchmark::State& state) {
  const std::string text = write_csv(generate_map({.size = bench_map_size(state)}));
  while (state.KeepRunning()) benchmark::DoNotOptimize(load_from_memory("a.csv", text));
}

void map_load_tiled(benchmark::State& state) {
  const std::string text = bench_tmx(bench_map_size(state));
  const Bytes png = bench_tileset();
  while (state.KeepRunning()) benchmark::DoNotOptimize(load_from_memory("a.tmx", text, png));
}

void map_pack_bundle(benchmark::State& state) {
  const Map map = bench_tiled_map(state);
  while (state.KeepRunning()) benchmark::DoNotOptimize(pack_bundle(map));
}

void map_unpack_bundle(benchmark::State& state) {
  const Bytes bundle = pack_bundle(bench_tiled_map(state));
  while (state.KeepRunning()) benchmark::DoNotOptimize(unpack_bundle(bundle));
}

void map_render_png(benchmark::State& state) {
  const Map map = bench_tiled_map(state);
  while (state.KeepRunning()) benchmark::DoNotOptimize(render_png(map, map.art.atlas));
}

BENCHMARK(map_generate)->Arg(4096)->Unit(benchmark::kMillisecond);
BENCHMARK(map_generate_island)->Arg(8)->Arg(100)->Arg(1000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(map_walk_through, arena, MapLayout::arena)->Iterations(10'000);
BENCHMARK_CAPTURE(map_walk_through, level, MapLayout::level)->Iterations(10'000);
BENCHMARK_CAPTURE(map_walk_through, island, MapLayout::island)->Iterations(10'000);
BENCHMARK(map_load_csv)->Arg(64)->Arg(4096)->Unit(benchmark::kMillisecond);
BENCHMARK(map_load_tiled)->Arg(64)->Arg(1024)->Unit(benchmark::kMillisecond);
BENCHMARK(map_pack_bundle)->Arg(1024)->Unit(benchmark::kMillisecond);
BENCHMARK(map_unpack_bundle)->Arg(1024)->Unit(benchmark::kMillisecond);
BENCHMARK(map_render_png)->Arg(64)->Arg(200)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gridfire
