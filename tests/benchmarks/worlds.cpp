// Measures how a real save is read: `./dev bench worlds speed|light WORLD`, or `blocks JAR`.
// docs/worlds.md has the figures.
#include <chrono>

#include <CLI/CLI.hpp>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include "compiler/game/registries.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "renderer/mesh/terrain_mesher.h"
#include "renderer/save/save_limits.h"
#include "renderer/scene/build_world.h"
#include "renderer/scene/save_stream.h"
#include "renderer/scene/saved_scene.h"
#include "renderer/scene/textures.h"
#include "renderer/world/lighting.h"
#include "tests/renderer/save/save_writer.h"

namespace shaderpack {
namespace {

struct Arguments {
    std::string measure, world, dimension, minecraft = "26.1";
    std::vector<std::string> assets = {"none"};
    std::vector<int> at, distances = {12};
    int tile = 0;
    int runs = 5;
    bool relights = false;
};

Scene scene_at(const Arguments& arguments, int distance) {
    Scene scene;
    enter_save(scene, open_save(arguments.world, ""), arguments.dimension);
    if (!arguments.at.empty()) scene.camera.position = {arguments.at[0], 80, arguments.at[1]};
    scene.render_distance = distance;
    return scene;
}

void forget_light(World& world) {
    for (const ivec2& place : world.chunk_places()) world.chunk(place)->is_lit = false;
}

class Laps {
public:
    double next() {
        const auto start = std::exchange(last_, std::chrono::steady_clock::now());
        return std::chrono::duration<double>(last_ - start).count();
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

struct Figures {
    double chunks, faces, read, assets, mesh, total, cpu, megabytes, zlib, libdeflate;
};

/// From nothing open to the vertices of every section within the render distance, in all
/// directions.
void time_drawing(const Arguments& arguments, int distance, Figures& figures) {
    Laps laps;
    const Scene scene = scene_at(arguments, distance);
    World world = build_world(scene);
    SaveStream(scene, world).follow(scene.camera.position);
    if (arguments.relights) forget_light(world);
    light_world(world);
    figures.read = laps.next();

    const Assets assets(arguments.assets, {});
    GameTextures textures(scene, world, &assets);
    const TerrainMesher mesher(world, textures.blocks(), {});
    figures.assets = laps.next();

    std::vector<ivec3> sections;
    for (const ivec2& place : world.chunk_places()) {
        const vec2 low =
            glm::dvec2(place * 16) - glm::dvec2(scene.camera.position.x, scene.camera.position.z);
        if (glm::length(glm::clamp(vec2(0), low, low + 16.0F)) >= scene.view_reach()) continue;
        const Chunk& chunk = *world.chunk(place);
        for (int level = chunk.lowest_level(); level < chunk.highest_level(); level += 16) {
            if (!chunk.section_at(level).is_air())
                sections.emplace_back(place.x, level >> 4, place.y);
        }
    }
    std::vector<SectionMesh> meshes(sections.size());
    parallel_for(sections.size(), 0,
                 [&](std::size_t item, unsigned) { meshes[item] = mesher.mesh(sections[item]); });
    figures.mesh = laps.next();

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    figures.total = figures.read + figures.assets + figures.mesh;
    figures.cpu = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
                  (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    figures.megabytes = usage.ru_maxrss * 1024 / 1e6;
    figures.chunks = world.chunk_places().size();
    figures.faces = 0;
    for (const SectionMesh& mesh : meshes) {
        for (const auto& layer : mesh) figures.faces += layer.size();
    }

    // The same chunks from memory, on one thread.
    std::vector<PackedChunk> packed;
    for (const ivec2& place : world.chunk_places())
        packed.push_back(regions_of(scene).read(place).value_or(PackedChunk()));
    std::vector<Bytef> room(limits::nbt_bytes);
    // In processor time, which other work on the machine does not lengthen.
    std::clock_t start = std::clock();
    const auto lap = [&] {
        const std::clock_t before = std::exchange(start, std::clock());
        return static_cast<double>(start - before) / CLOCKS_PER_SEC;
    };
    for (const PackedChunk& chunk : packed) {
        uLongf size = room.size();
        if (uncompress(room.data(), &size, reinterpret_cast<const Bytef*>(chunk.bytes.data()),
                       chunk.bytes.size()) != Z_OK)
            throw Failure("the benchmark needs a save that is packed by zlib");
    }
    figures.zlib = lap();
    Unpacker unpacker;
    for (const PackedChunk& chunk : packed) unpacker.unpack(chunk.compression, chunk.bytes);
    figures.libdeflate = lap();
}

/// In a process of its own, so that every run starts cold and has its own peak of memory.
void run_apart(const std::function<void()>& work) {
    std::fflush(stdout);
    if (fork() == 0) {
        work();
        std::_Exit(0);
    }
    int status = 0;
    if (wait(&status) < 0 || status != 0) throw Failure("a run failed");
}

/// Repeats a square of real chunks, for a save that is whole as far as any distance needs.
void write_tiled(const Arguments& arguments, const std::filesystem::path& folder) {
    const Scene scene = scene_at(arguments, 2);
    const ivec2 middle = chunk_of(cell_of(scene.camera.position));
    const int reach = std::ranges::max(arguments.distances) + 2;
    std::vector<std::pair<ivec2, PackedChunk>> chunks;
    for_each_place(ivec2(-reach), ivec2(reach), [&](const ivec2& offset) {
        const int half = arguments.tile / 2;
        const ivec2 source =
            middle - half + (offset + half + reach * arguments.tile) % arguments.tile;
        const auto chunk = regions_of(scene).read(source);
        if (!chunk) throw Failure("the square lacks chunk {},{}", source.x, source.y);
        chunks.emplace_back(middle + offset, *chunk);
    });
    testing::write_regions(folder, chunks);
    // With a spawn there, as in any real save, the camera needs no search.
    const ivec3 spawn = cell_of(scene.camera.position);
    write_file(
        folder / "level.dat",
        testing::dat_file(
            {{"Data",
              testing::compound_tag(
                  {{"spawn", testing::compound_tag(
                                 {{"pos", testing::ints_tag({spawn.x, spawn.y, spawn.z})}})}})}}));
}

void measure_speed(Arguments arguments) {
    const auto tiled =
        std::filesystem::temp_directory_path() / fmt::format("shaderpack-tiled-{}", getpid());
    if (arguments.tile > 0) {
        run_apart([&] { write_tiled(arguments, tiled); });
        arguments.world = tiled.string();
    }
    const std::span runs(
        static_cast<Figures*>(mmap(nullptr, arguments.runs * sizeof(Figures),
                                   PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)),
        arguments.runs);
    fmt::print(
        "| Distance | Chunks | Faces | Read and lit | Assets | Meshed | In all | CPU | Memory | "
        "Inflating: zlib | libdeflate |\n"
        "|---|---|---|---|---|---|---|---|---|---|---|\n");
    for (const int distance : arguments.distances) {
        for (Figures& run : runs) run_apart([&] { time_drawing(arguments, distance, run); });
        const auto median = [&](double Figures::*figure) {
            std::ranges::sort(runs, {}, figure);
            return runs[runs.size() / 2].*figure;
        };
        const double total = median(&Figures::total), zlib = median(&Figures::zlib),
                     libdeflate = median(&Figures::libdeflate);
        fmt::print(
            "| {} | {} | {:.1f} M | {:.3f} s | {:.3f} s | {:.3f} s | {:.3f} s | {:.3f} s | {:.0f} "
            "MB | {:.3f} s ({:.1f}x) | {:.3f} s ({:.1f}x) |\n",
            distance, runs[0].chunks, runs[0].faces / 1e6, median(&Figures::read),
            median(&Figures::assets), median(&Figures::mesh), total, median(&Figures::cpu),
            median(&Figures::megabytes), zlib, total / zlib, libdeflate, total / libdeflate);
    }
    std::filesystem::remove_all(tiled);
}

/// Over the chunks that have stored light and eight neighbours.
void measure_light(const Arguments& arguments) {
    const Scene scene = scene_at(arguments, arguments.distances.front());
    World stored = build_world(scene), computed = build_world(scene);
    for (World* world : {&stored, &computed}) {
        const ivec2 middle = chunk_of(cell_of(scene.camera.position));
        world->move_to(middle - scene.render_distance, middle + scene.render_distance);
        std::vector<ivec2> places;
        for_each_place(world->first_chunk(), world->last_chunk(),
                       [&](const ivec2& place) { places.push_back(place); });
        ChunkLoader(regions_of(scene), shape_of(scene), *world)
            .read(places,
                  [&](const ivec2& place, Chunk chunk) { world->put(place, std::move(chunk)); });
    }
    forget_light(computed);
    light_world(computed);

    double chunks = 0, cells = 0, shaded = 0, wrong = 0;
    std::map<std::string, std::pair<int, ivec3>> wrong_by_block;
    for (const ivec2& place : stored.chunk_places()) {
        bool counts = stored.chunk(place)->is_lit;
        for_each_place(place - 1, place + 1, [&](const ivec2& beside) {
            counts = counts && stored.chunk(beside) != nullptr;
        });
        if (!counts) continue;
        ++chunks;
        const Chunk& chunk = *stored.chunk(place);
        for_each_cell({place.x * 16, chunk.lowest_level() + 16, place.y * 16},
                      {place.x * 16 + 15, chunk.highest_level() - 16, place.y * 16 + 15},
                      [&](const ivec3& cell) {
                          const Light light = stored.light_at(cell);
                          const bool differs = light != computed.light_at(cell);
                          ++cells;
                          shaded += differs || light.block > 0 || (light.sky > 0 && light.sky < 15);
                          if (!differs) return;
                          ++wrong;
                          ++wrong_by_block.try_emplace(stored.state_at(cell).type.name, 0, cell)
                                .first->second.first;
                      });
    }
    if (chunks == 0) throw Failure("no chunk there has stored light and eight neighbours");
    fmt::print(
        "{} chunks, {:.1f} M cells: {:.4f}% equal; {:.3f}% of the {:.2f} M in lamplight or partial "
        "shade\n",
        chunks, cells / 1e6, 100 * (1 - wrong / cells), 100 * (1 - wrong / shaded), shaded / 1e6);
    for (const auto& [block, found] : wrong_by_block) {
        const auto& [count, cell] = found;
        const Light was = stored.light_at(cell), is = computed.light_at(cell);
        fmt::print(
            "{:>9} in {}; at {},{},{} block and sky are {} {} as stored and {} {} as computed\n",
            count, block, cell.x, cell.y, cell.z, +was.block, +was.sky, +is.block, +is.sky);
    }
}

std::vector<BlockProperties> all_states(const BlockStates& choices) {
    std::vector<BlockProperties> states(1);
    for (const auto& [property, values] : choices) {
        std::vector<BlockProperties> more;
        for (const std::string_view value : split(values, ',')) {
            for (const BlockProperties& state : states)
                more.emplace_back(state).emplace(property, value);
        }
        states = std::move(more);
    }
    return states;
}

/// How every state of every block of a version is drawn.
void measure_blocks(const Arguments& arguments) {
    const Assets assets({arguments.world}, {});
    const Scene scene;
    const World world = build_world(scene);
    BlockLooks looks(scene, world, assets);
    std::map<std::string, std::map<std::string_view, int>> states_by_way;
    for (const std::string_view name : game_blocks()) {
        const BlockStates* choices = block_states(name, parse_version(arguments.minecraft));
        if (choices == nullptr) continue;
        for (BlockProperties& properties : all_states(*choices)) {
            const BlockState state = saved_block(name, std::move(properties));
            const BlockLook& look = looks.of(state);
            const bool has_quads = !look.first_quads().empty();
            const char* way = has_quads && !look.is_ours ? "by the game's model"
                              : !look.entity.empty()     ? "by our stand-in for a block entity"
                              : has_quads                ? "NOT: no model"
                              : state.facts.is_invisible ? "as nothing, being invisible"
                              : look.is_ours             ? "as a fluid"
                                             : "as nothing, the game's model being empty";
            ++states_by_way[way][name];
        }
    }
    for (const auto& [way, blocks] : states_by_way) {
        int states = 0;
        std::vector<std::string> names;
        for (const auto& [name, count] : blocks) {
            states += count;
            names.emplace_back(name);
        }
        fmt::print("{:>6} states drawn {}: {}\n", states, way, list_in_words(names, 40));
    }
    for (const auto& [name, reason] : looks.without_model())
        fmt::print("no model: {} {}\n", name, reason);
    for (const auto& [name, reason] : looks.without_texture())
        fmt::print("no texture: {} {}\n", name, reason);
}

}  // namespace
}  // namespace shaderpack

int main(int count, char** words) try {
    shaderpack::Arguments arguments;
    CLI::App app(
        "Times the reading, lighting and meshing of a save, or compares computed light with its "
        "own");
    app.add_option("measure", arguments.measure)
        ->required()
        ->check(CLI::IsMember({"speed", "light", "blocks"}));
    app.add_option("world", arguments.world, "For `blocks`, the game's jar")->required();
    app.add_option("--mc", arguments.minecraft, "For `blocks`, the jar's version");
    app.add_option("--dimension", arguments.dimension);
    app.add_option("--assets", arguments.assets);
    app.add_option("--at", arguments.at, "X,Z of the camera")->expected(2)->delimiter(',');
    app.add_option("--distance", arguments.distances, "Render distances")->delimiter(',');
    app.add_option("--tile", arguments.tile,
                   "Repeat the square of this many chunks around the camera");
    app.add_option("--runs", arguments.runs)->check(CLI::PositiveNumber);
    app.add_flag("--relight", arguments.relights, "Compute the light even where it is stored");
    CLI11_PARSE(app, count, words);
    if (arguments.measure == "speed") shaderpack::measure_speed(arguments);
    if (arguments.measure == "light") shaderpack::measure_light(arguments);
    if (arguments.measure == "blocks") shaderpack::measure_blocks(arguments);
} catch (const std::exception& failure) {
    std::fprintf(stderr, "error: %s\n", failure.what());
    return 2;
}
