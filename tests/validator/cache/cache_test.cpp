#include <chrono>
#include <future>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"
#include "validator/cache/memo_cache.h"
#include "validator/cache/program_cache.h"
#include "validator/cache/report_cache.h"
#include "validator/cache/sweep_cache.h"
#include "validator/check.h"

namespace shaderpack::testing {
namespace {

/// It has an error under one preset, and warnings that come from the facts about a program.
const Files cached_pack = with_vertex_stages({
    {"lib/settings.glsl",
     "#define FOG\n#define LEVEL 1 // [1 2]\n#ifdef FOG\nfloat fog;\n#endif\n"},
    {"composite.fsh",
     "#version 330\n#include \"lib/settings.glsl\"\nout vec4 c;\n"
     "void main() { fog = LEVEL; c = vec4(1); }\n"},
    {"final.fsh",
     "#version 330\nuniform float frameTimeCountr;\nuniform sampler2D colortex7;\nout vec4 c;\n"
     "/* const int colortex1Format = RGBA16F; */\n"
     "void main() { c = texture(colortex7, vec2(frameTimeCountr)); }\n"},
    {"lang/en_us.lang", "option.FOG=Fog\n"},
    {"shaders.properties", "screen = FOG LEVEL\n"},
    {"/profiles/low.toml", "[options]\nFOG = false\n"},
});

std::vector<std::filesystem::path> entries_in(const std::string& folder) {
    return {std::filesystem::directory_iterator(folder), std::filesystem::directory_iterator()};
}

TEST_CASE("a cached check says what a cold one says, after any edit", "[cache]") {
    const TemporaryFolder pack(cached_pack);
    const TemporaryFolder cache;
    write_file(pack / "saved/player.txt", "LEVEL=2\n");
    const auto replace = [&](const std::string& name, const std::string& from,
                             const std::string& to) {
        std::string text = read_file(pack / name);
        write_file(pack / name, text.replace(text.find(from), from.size(), to));
    };
    const std::vector<std::function<void()>> edits = {
        [] {},
        [&] { replace("shaders/lib/settings.glsl", "#ifdef", "// Moves what follows.\n#ifdef"); },
        [&] { replace("shaders/lib/settings.glsl", "float fog", "float fig"); },  // The same size.
        [&] { replace("shaders/lib/settings.glsl", "float fig", "float fog"); },
        [&] { replace("shaders/composite.fsh", "out vec4", "/* RENDERTARGETS: 7 */ out vec4"); },
        [&] { replace("shaders/lang/en_us.lang", "FOG", "FIG"); },
        [&] { replace("profiles/low.toml", "false", "true "); },
        [&] { replace("saved/player.txt", "LEVEL=2", "FOG=false\nGONE=1"); },
        [&] { write_file(pack / "shaders/deferred.vsh", "#version 330\n#define LEVEL 2 // [2]"); },
        [&] { write_file(pack / "shaderpack.toml", "[rules]\nunknown-uniform = \"error\"\n"); },
        [&] { std::filesystem::remove(pack / "shaders/lib/settings.glsl"); },
    };
    const std::vector<std::vector<std::string>> questions = {
        {},
        {"--format", "json"},
        {"--format", "sarif", "--sweep"},
        {"--target", "iris-macos", "--target", "optifine"},
        {"--settings", pack / "saved/player.txt"},
    };
    std::set<std::string> answers;
    for (const auto& edit : edits) {
        edit();
        for (std::vector<std::string> arguments : questions) {
            arguments.insert(arguments.begin(), {"check", pack.path()});
            const ToolRun cold = run(arguments);
            INFO(cold.out << cold.err);
            REQUIRE(cold.status != 2);
            CHECK(run(arguments, cache.path()) == cold);
            CHECK(run(arguments, cache.path()) == cold);
            answers.insert(cold.out);
        }
    }
    CHECK(answers.size() > 2 * edits.size());
}

TEST_CASE("an edit costs only the programs that include the file", "[cache]") {
    const TemporaryFolder folder;
    const CacheEntry entry(folder.path(), LastingKey::of(1));
    const auto recalled_then_checked = [&](const Files& files,
                                           const Environment& environment = {}) {
        const auto pack = load(files, environment);
        const Plan plan = make_plan(*pack, {.profiles = {"default"}});
        const Plan* const plans[] = {&plan};
        std::set<std::string> names;
        for (const auto& [program, outcome] : ProgramCache(entry, plans).recall())
            names.insert(program->name);
        check(plans, {.cache = entry});
        return Lines(names.begin(), names.end());
    };
    Files files = cached_pack;
    CHECK(recalled_then_checked(files).empty());
    CHECK(recalled_then_checked(files) == Lines{"composite", "final"});
    files["lib/settings.glsl"] += "float more;\n";
    CHECK(recalled_then_checked(files) == Lines{"final"});
    CHECK(recalled_then_checked(files, {load_target("iris-amd")}).empty());
}

TEST_CASE("after an edit, only the programs that include the file are swept", "[cache]") {
    const TemporaryFolder folder;
    const CacheEntry entry(folder.path(), LastingKey::of(1));
    const auto recalled_then_swept = [&](const Files& files) {
        const auto pack = load(files);
        const Plan plan = make_plan(*pack, {.profiles = {"default"}});
        const Plan* const plans[] = {&plan};
        BranchCensus branches;
        PlanSweep sweep(plan, plan.setups[0], SweepDepth::Values, branches);
        Findings findings;
        sweep_properties(sweep, findings);
        std::set<std::string> names;
        with_kept_memo(entry, [&](Memo& memo) {
            const SweepCache cache(sweep, memo);
            for (const ProgramSeed& seed : sweep.seeds) {
                if (cache.recall(seed, true)) names.insert(seed.program->name);
            }
        });
        check(plans, {.sweep = SweepDepth::Values, .sweep_cache = entry});
        return Lines(names.begin(), names.end());
    };
    Files files = cached_pack;
    CHECK(recalled_then_swept(files).empty());
    CHECK(recalled_then_swept(files) == Lines{"composite", "final"});
    files["lib/settings.glsl"] += "float more;\n";
    CHECK(recalled_then_swept(files) == Lines{"final"});
    files["shaders.properties"] = "screen = FOG\n";
    CHECK(recalled_then_swept(files).empty());
}

TEST_CASE("the commands that make SPIR-V give what a cold run gives, after any edit", "[cache]") {
    const auto fragment = [](const std::string& body) {
        return "#version 400\nuniform sampler2D colortex0; uniform sampler2DRect rectangle;\n"
               "in vec2 uv; out vec4 c;\n"
               "vec4 trace() { return texture(colortex0, uv); }\nvoid main() { " +
               body + " }\n";
    };
    const TemporaryFolder pack(with_vertex_stages(
        {{"composite.fsh", plain_fragment},
         {"final.fsh", ""},
         {"/shaderpack.toml", "[budgets]\nfetches = 1\ncompiled_out = ['trace']"}}));
    const TemporaryFolder cache;
    const auto everything = [&](const std::string& cache_folder) {
        std::filesystem::remove_all(pack / "out");
        const std::vector<ToolRun> runs = {
            run({"build", pack.path(), "-o", pack / "out/a.zip"}, cache_folder),
            run({"cost", pack.path(), "--format", "json"}, cache_folder),
            run({"compile", pack.path(), "--emit", "spirv", "-o", pack / "out"}, cache_folder)};
        std::map<std::string, std::string> files;
        for (const auto& file : std::filesystem::recursive_directory_iterator(pack / "out")) {
            if (file.is_regular_file()) files[file.path().string()] = read_file(file);
        }
        return std::pair(runs, files);
    };
    const std::pair<const char*, const char*> edits[] = {
        {"c = false ? trace() : texture(colortex0, uv);", "4 of 4 stages passed"},
        {"c = true ? trace() : texture(colortex0, uv);", "no zip was written"},
        {"c = texture(rectangle, uv);", "3 of 4 stages passed"},
    };
    for (const auto& [body, remark] : edits) {
        write_file(pack / "shaders/final.fsh", fragment(body));
        const auto cold = everything("");
        CHECK(has_text(cold.first[0].err, remark));
        CHECK((everything(cache.path()) == cold));
        CHECK((everything(cache.path()) == cold));
    }
}

TEST_CASE("a kept memo holds what its last work used", "[cache]") {
    const TemporaryFolder folder;
    const CacheEntry entry(folder.path(), LastingKey::of(1));
    with_kept_memo(entry, [](Memo& memo) {
        memo.add(LastingKey::of(1), "one");
        memo.add(LastingKey::of(2), "two");
    });
    with_kept_memo(entry, [](Memo& memo) {
        CHECK(memo.find(LastingKey::of(1)) != nullptr);
        memo.add(LastingKey::of(3), "three");
    });
    with_kept_memo(entry, [](Memo& memo) {
        for (const int key : {1, 2, 3}) memo.find(LastingKey::of(key));
        CHECK(memo.used() ==
              Memo::Results{{LastingKey::of(1), "one"}, {LastingKey::of(3), "three"}});
    });
}

TEST_CASE("a report is kept only for the bytes that the check saw", "[cache]") {
    const TemporaryFolder pack(cached_pack);
    const TemporaryFolder folder;
    int other_inputs = 0;
    const auto open = [&](PackFiles& files) {
        files = PackFiles::open(pack.path());
        return ReportCache({folder.path(), LastingKey::of(1)}, files,
                           [&] { return LastingKey::of(other_inputs); });
    };
    PackFiles files;
    const ReportCache first = open(files);
    const std::string seen = files.read("shaders/final.fsh");
    write_file(pack / "shaders/final.fsh", to_upper(seen));  // Saved while the check runs.
    first.keep({.pack_folder = "kept"});
    CHECK_FALSE(open(files).recall());
    write_file(pack / "shaders/final.fsh", seen);
    CHECK(open(files).recall().value_or(Report()).pack_folder == "kept");
    ++other_inputs;
    CHECK_FALSE(open(files).recall());
}

TEST_CASE("a damaged, shared or unusable cache changes no result", "[cache]") {
    const TemporaryFolder pack(cached_pack);
    const TemporaryFolder cache;
    const std::vector<std::string> arguments = {"check", pack.path()};
    const ToolRun cold = run({"check", pack.path(), "--no-cache"}, cache.path());
    CHECK(entries_in(cache.path()).empty());

    std::vector<std::future<ToolRun>> runs(4);
    for (auto& each : runs)
        each = std::async(std::launch::async, [&] { return run(arguments, cache.path()); });
    for (auto& each : runs) CHECK(each.get() == cold);
    REQUIRE(entries_in(cache.path()).size() == 2);

    const std::vector<std::function<void(std::string&)>> damages = {
        [](std::string& bytes) { bytes.clear(); },
        [](std::string& bytes) { bytes.resize(bytes.size() / 2); },
        [](std::string& bytes) { bytes.at(bytes.rfind("fog")) = 'd'; },
    };
    for (const auto& damage : damages) {
        for (const std::filesystem::path& entry : entries_in(cache.path())) {
            std::string bytes = read_file(entry);
            damage(bytes);
            write_file(entry, bytes);
        }
        CHECK(run(arguments, cache.path()) == cold);
    }
    CHECK(run(arguments, pack / "shaders/final.fsh/cache") == cold);
}

TEST_CASE("the cache drops its oldest entries, and nothing else, to stay in bounds", "[cache]") {
    const TemporaryFolder folder;
    const auto add_old = [&](const std::string& name, int hours) {
        write_file(folder / name, "");
        std::filesystem::resize_file(folder / name, CacheEntry::most_bytes * 2 / 3);
        last_write_time(std::filesystem::path(folder / name),
                        std::filesystem::file_time_type::clock::now() - std::chrono::hours(hours));
    };
    add_old("1.result", 1);
    add_old("2.result", 2);
    add_old("notes.txt", 3);
    CacheEntry(folder.path(), LastingKey::of(7)).write("new");
    CHECK(CacheEntry(folder.path(), LastingKey::of(7)).read() == "new");
    CHECK(std::filesystem::exists(folder / "1.result"));
    CHECK_FALSE(std::filesystem::exists(folder / "2.result"));
    CHECK(std::filesystem::exists(folder / "notes.txt"));
}

}  // namespace
}  // namespace shaderpack::testing
