#include <fstream>
#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "compiler/backend/built_ins/trimming.h"
#include "compiler/backend/verifier.h"
#include "compiler/frontend.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/drivers/generator.h"
#include "tests/drivers/probe.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

const std::filesystem::path drivers_folder = SHADERPACK_SOURCE_DIR "/tests/drivers";

struct DriverProbe {
    std::string name;
    bool mesa_accepts;
    bool nvidia_accepts;
    Files files;
};

std::vector<DriverProbe> driver_probes() {
    const std::string text = read_text_file(drivers_folder / "probes.txt");
    std::vector<DriverProbe> probes;
    for (std::string_view line : split(text, '\n')) {
        if (line.starts_with('#')) continue;
        std::vector<std::string_view> fields;
        for (; fields.size() < 3; line.remove_prefix(line.find('|') + 1))
            fields.push_back(trim(line.substr(0, line.find('|'))));
        probes.push_back({std::string(fields[0]), fields[1] == "accepts", fields[2] == "accepts",
                          files_of_probe(line)});
    }
    return probes;
}

/// The names of the probes on which a target differs from a driver.
std::set<std::string> differing_probes(const Target& target, bool DriverProbe::*accepts) {
    std::set<std::string> names;
    for (const DriverProbe& probe : driver_probes()) {
        if (judge(probe.files, target).error.empty() != probe.*accepts) names.insert(probe.name);
    }
    return names;
}

TEST_CASE("one verifier agrees with a whole compile on every probe and target", "[drivers]") {
    ProofLog proofs;
    Verifier verifier(proofs);
    // The laxest goes first, so that its proofs would show if they leaked to the others.
    for (const char* target : {"iris-nvidia", "iris", "iris-macos"}) {
        const Environment environment{load_target(target)};
        for (const DriverProbe& probe : driver_probes()) {
            CAPTURE(target, probe.name);
            const auto pack = load(probe.files, environment);
            const Configuration configuration(*pack, {});
            const Program program = list_programs(configuration, "").programs.at(0);
            Frontend frontend;
            Diagnostics diagnostics;
            const std::vector<StageTree> stages =
                frontend.lower_for_glslang(frontend.parse(configuration, program), configuration,
                                           program, program.patches[0], diagnostics);
            if (!stages.empty()) CHECK(verifier.verify(stages) == compile_program(stages));
        }
    }
}

// The exceptions are among the gaps that docs/targets.md lists.

TEST_CASE("the default target gives Mesa's verdict on each probe", "[drivers]") {
    CHECK(differing_probes(llvmpipe_target(), &DriverProbe::mesa_accepts) ==
          std::set<std::string>{"subroutine"});
}

TEST_CASE("the NVIDIA target gives NVIDIA's verdict on each probe", "[drivers]") {
    CHECK(differing_probes(load_target("iris-nvidia"), &DriverProbe::nvidia_accepts) ==
          std::set<std::string>{"known-extensions", "length-without-call", "subroutine"});
}

/// A file that ask_driver.py wrote: the seed, then a letter for each program.
struct Verdicts {
    explicit Verdicts(const std::string& driver) {
        const std::string text = read_text_file(drivers_folder / (driver + ".verdicts"));
        for (std::string_view line : split(text, '\n')) {
            if (consume(line, "seed ")) {
                seed = static_cast<std::uint32_t>(*parse_integer(line));
            } else if (!line.starts_with('#')) {
                letters += line;
            }
        }
    }

    std::uint32_t seed = 0;
    std::string letters;
};

/// Interning their words first spares glslang from setting up its built-ins again for each new one.
std::vector<DrawnProgram> drawn(std::uint32_t seed, std::size_t count) {
    std::vector<DrawnProgram> programs = draw_programs(seed, count, drivers_folder / "stages");
    for (const DrawnProgram& program : programs) {
        for (const auto& [name, text] : program.files) for_each_word(text, Symbol::intern);
    }
    return programs;
}

TEST_CASE("each target agrees with its driver on 99.5% of generated programs", "[generated]") {
    const std::string driver = GENERATE("mesa", "nvidia");
    const Target target = driver == "mesa" ? llvmpipe_target() : load_target("iris-nvidia");
    const Verdicts verdicts(driver);
    const std::vector<DrawnProgram> programs = drawn(verdicts.seed, verdicts.letters.size());
    std::size_t asked = 0;
    Lines differing;
    for (std::size_t index = 0; index < programs.size(); ++index) {
        if (verdicts.letters[index] == '-') continue;
        ++asked;
        const std::string error = judge(programs[index].files, target).error;
        if (error.empty() != (verdicts.letters[index] == 'a'))
            differing.push_back(fmt::format("{} {}: {}", programs[index].family, index, error));
    }
    INFO(driver << '\n' << join(differing, "\n"));
    CHECK(asked >= 5000);
    CHECK(differing.size() * 200 <= asked);
}

TEST_CASE("write programs.jsonl for ask_driver.py", "[.draw]") {
    const Target target = load_target("iris");
    std::ofstream file("programs.jsonl");
    for (const auto& [family, files] : drawn(Catch::rngSeed(), 10'000)) {
        file << nlohmann::json{{"seed", Catch::rngSeed()},
                               {"family", family},
                               {"stages", judge(files, target).stages}}
             << '\n';
    }
    CHECK(file.flush());
}

}  // namespace
}  // namespace shaderpack::testing
