#include "renderer/testing/unit_tests.h"

#include "compiler/preprocess/lexer.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/gl/loop_guard.h"
#include "renderer/glsl/glsl.h"
#include "renderer/scene/scene_file.h"

namespace shaderpack {
namespace {

/// Each test has a column of the picture: its verdict at the bottom, then three values.
constexpr int result_rows = 4;
/// Large enough for buffers that are a fraction of the screen.
constexpr int least_side = 64;

/// Includes cannot leave `shaders`, so the tests' folder is mounted inside it.
constexpr std::string_view mount = "shaders/.";

constexpr std::string_view assertions[] = {"assert_true", "assert_near",    "assert_equal",
                                           "assert_less", "assert_between", "assert_finite"};

struct TestSource {
    std::string text;  ///< With its line number as the first argument of every assertion.
    std::vector<std::string> tests;
    bool has_version = false;
    std::string file;  ///< From the pack's root.
};

/// Iris gives `__LINE__` no useful value, so the lines are written into the text.
TestSource scan_tests(std::string_view text) {
    consume(text, "\xEF\xBB\xBF");
    const SourceFile file("", std::string(text), Encoding::Utf8);
    const auto lexed = lex_glsl(file);
    TestSource source{std::string(text)};
    source.has_version = std::ranges::any_of(
        lexed->steps, [](const Step& step) { return step.kind == Step::Kind::VersionLine; });

    const std::vector<Token>& tokens = lexed->tokens;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const Symbol previous = tokens[at - 1].symbol;
        const std::string_view word = tokens[at].symbol.text();
        if (previous == "void"_k && word.starts_with("test_")) add_once(source.tests, word);
        if (word != "(" || !contains(assertions, previous.text())) continue;
        const std::string_view rest =
            file.text().substr(tokens[at].location.offset - file.start().offset);
        source.text.insert(source.text.size() - rest.size() + 1,
                           fmt::format("{}, ", file.place_of(rest).line));
    }
    return source;
}

std::string runner_text(const TestSource& source) {
    std::string calls;
    for (std::size_t column = 0; column < source.tests.size(); ++column) {
        calls += fmt::format("    if (pixel.x == {}) {}();\n", column, source.tests[column]);
    }
    return fmt::format(R"({}{}
#include "/.{}"
/* RENDERTARGETS: 15 */
/*
const int colortex15Format = RGBA32F;
const vec4 colortex15ClearColor = vec4(0.0, 0.0, 0.0, 0.0);
*/
layout(location = 0) out vec4 shaderpack_result;
void main() {{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (pixel.y >= {}) discard;
{}    shaderpack_result = pixel.y == 0 ? shaderpack_verdict : shaderpack_values[max(pixel.y - 1, 0)];
}}
)",
                       source.has_version ? "" : "#version 330 compatibility\n",
                       renderer_glsl_named("assertions"), source.file, result_rows, calls);
}

/// The pack with a pass added for each of some files, under names that it does not use itself.
class TestBench {
public:
    /// Takes as many of `sources` as there are names for.
    TestBench(Studio& studio, std::span<const TestSource> sources, const TestOptions& options)
        : studio_(studio), options_(options) {
        const Pack& original = studio.pack(options.base);
        const std::string& dimension = options.base.request.dimension;
        folder_ = original.dimensions.find(dimension.empty() ? "overworld" : dimension).folder;
        PackFiles files = original.files;
        mount_tests(files);
        for (int number = 99; number > 0 && runners_.size() < sources.size(); --number) {
            const std::string name = fmt::format("composite{}", number);
            const std::string stem = folder_prefix(folder_) + name;
            const bool is_last_chance = number == 1 && runners_.empty();
            if (files.has(stem + ".fsh") && !is_last_chance) continue;
            files.add_text(
                stem + ".vsh",
                "#version 330 compatibility\nvoid main() { gl_Position = ftransform(); }\n");
            files.add_text(stem + ".fsh", runner_text(sources[runners_.size()]));
            runners_.push_back(name);
        }
        open_ = studio.load(std::move(files), original.environment);
        const Pack& pack = open_->pack;
        is_unspoilt_ = has_errors(pack.diagnostics) == has_errors(original.diagnostics) &&
                       std::ranges::all_of(original.options.all(), [&](const Option& option) {
                           return pack.options.find(option.name.text()) != nullptr;
                       });
    }

    std::size_t size() const { return runners_.size(); }

    /// False if one file would harm the others: by a missing include, or by declaring an option
    /// again.
    bool is_unspoilt() const { return is_unspoilt_; }

    Rendering run(std::size_t index, const TestSource& source) const {
        Scene scene = load_scene("empty");
        scene.frames = 1;
        RenderRequest request = options_.base.request;
        request.checks_values = false;
        request.size = {std::max<int>(least_side, std::ssize(source.tests)), least_side};
        request.probes = {{"colortex15", runners_[index]}};
        Rendering rendering =
            render_still(studio_.session(), open_, only(runners_[index]), scene, request);
        for (Diagnostic& diagnostic : rendering.diagnostics) {
            if (diagnostic.rule == Rule::LoopLimit) {
                diagnostic.place = {source.file};
                diagnostic.message = Message(
                    "its loops pass {} turns, after which llvmpipe ends them early; split the "
                    "test, or run it on a GPU",
                    llvmpipe_loop_turns);
            }
            if (diagnostic.place.file.starts_with(mount))
                diagnostic.place.file.erase(0, mount.size());
        }
        return rendering;
    }

private:
    void mount_tests(PackFiles& files) const {
        const std::filesystem::path& root = options_.pack_root;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root / "tests")) {
            if (!entry.is_regular_file() || to_lower(entry.path().extension().string()) != ".glsl")
                continue;
            files.add_text(
                std::string(mount) + entry.path().lexically_relative(root).generic_string(),
                scan_tests(read_text_file(entry.path())).text);
        }
    }

    /// With no other program, and none of the keys that would change how this one draws.
    Configuration only(const std::string& runner) const {
        Configuration configuration = configure(open_->pack, options_.base.selection);
        configuration.disabled_programs.clear();
        for (const std::string& path : program_files(open_->pack.files, folder_)) {
            const std::filesystem::path program = path.substr(std::string_view("shaders/").size());
            if (program.stem() != runner)
                configuration.disabled_programs.insert(
                    (program.parent_path() / program.stem()).generic_string());
        }
        ShaderProperties& properties = configuration.properties;
        properties.buffer_sizes.erase(15);
        properties.blends.clear();
        properties.scales.clear();
        properties.flips.clear();
        return configuration;
    }

    Studio& studio_;
    const TestOptions& options_;
    std::string folder_;
    std::vector<std::string> runners_;
    std::shared_ptr<OpenPack> open_;
    bool is_unspoilt_;
};

std::string describe_failure(const FloatImage& results, int column) {
    const vec4 verdict = results.at(column, results.height - 1);
    const int kind = glm::clamp(static_cast<int>(verdict.z), 0, 5);
    const auto value = [&](int row, int count) {
        const vec4 stored = results.at(column, results.height - 1 - row);
        if (assertions[kind] == "assert_equal")
            return fmt::format("{:.0f}", 65536.0 * stored.x + stored.y);
        std::vector<std::string> numbers(count);
        for (int lane = 0; lane < count; ++lane) numbers[lane] = fmt::format("{}", stored[lane]);
        return count == 1 ? numbers[0] : '(' + join(numbers, ", ") + ')';
    };
    // In the order of `assertions`.
    constexpr const char* wordings[] = {
        "the condition is false",       "got {0}, expected {1} within {2}",
        "got {0}, expected {1}",        "got {0}, expected less than {1}",
        "got {0}, expected {1} to {2}", "got {0}, expected finite numbers"};
    const int count = glm::clamp(static_cast<int>(verdict.w), 1, 4);
    return fmt::format(fmt::runtime(wordings[kind]), value(1, count), value(2, count), value(3, 1));
}

TestResult judge(const Rendering& rendering, const TestSource& source, int column) {
    const std::string& file = source.file;
    TestResult result{file, source.tests[column]};
    result.seconds = rendering.stats.total / static_cast<double>(source.tests.size());
    result.add_failures(rendering.diagnostics, {Rule::GlError});
    if (!result.passed()) return result;
    const FloatImage& picture = rendering.pictures.front();
    const vec4 verdict = picture.at(column, picture.height - 1);
    if (verdict.x == 0) {
        result.failures.push_back(file + ": the test ran no assertion");
    } else if (verdict.y != 0) {
        result.failures.push_back(
            fmt::format("{}:{}: {}", file, verdict.y, describe_failure(picture, column)));
    }
    return result;
}

void run_sources(Studio& studio, std::span<const TestSource> sources, const TestOptions& options,
                 const TestListener& listener) {
    if (sources.empty()) return;
    TestBench bench(studio, sources, options);
    if (!bench.is_unspoilt() && sources.size() > 1) {
        for (const TestSource& source : sources)
            run_sources(studio, {&source, 1}, options, listener);
        return;
    }
    for (std::size_t index = 0; index < bench.size(); ++index) {
        const TestSource& source = sources[index];
        options.on_start(source.file, "");
        const Rendering rendering = bench.run(index, source);
        // llvmpipe counts the turns of neighbouring pixels together, so each test then gets a run
        // of its own.
        const bool is_cut_short =
            std::ranges::count(rendering.diagnostics, Rule::LoopLimit, &Diagnostic::rule) > 0;
        if (is_cut_short && source.tests.size() > 1) {
            std::vector<TestSource> singles(source.tests.size(), source);
            for (std::size_t test = 0; test < singles.size(); ++test)
                singles[test].tests = {source.tests[test]};
            run_sources(studio, singles, options, listener);
            continue;
        }
        for (int column = 0; column < std::ssize(source.tests); ++column)
            listener(judge(rendering, source, column));
    }
    run_sources(studio, sources.subspan(bench.size()), options, listener);
}

}  // namespace

void run_unit_tests(Studio& studio, std::span<const std::string> files, const TestOptions& options,
                    const TestListener& listener) {
    std::vector<TestSource> sources;
    for (const std::string& file : files) {
        TestSource source = scan_tests(read_text_file(options.pack_root / file));
        if (source.tests.empty()) {
            throw Failure(
                "{} has no `void test_...()` function; shared code belongs in tests/include", file);
        }
        source.file = file;
        std::erase_if(source.tests,
                      [&](const std::string& name) { return !options.selects(file, name); });
        if (!source.tests.empty()) sources.push_back(std::move(source));
    }
    run_sources(studio, sources, options, listener);
}

}  // namespace shaderpack
