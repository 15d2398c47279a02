#include <set>

#include <fmt/core.h>

#include "compiler/backend/verifier.h"
#include "compiler/frontend.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

Files files_of_probe(std::string_view header, std::string_view code) {
    const auto words = split_words(header);
    std::string start = fmt::format("#version {} core\n", words[0]);
    for (const std::string_view extension : std::span(words).subspan(1))
        start += fmt::format("#extension GL_{} : require\n", extension);
    if (consume(code, "compute:")) return {{"composite.csh", start + std::string(code)}};
    const std::size_t at = code.find(" @ ");
    const bool has_vertex = at != std::string_view::npos;
    return {{"final.vsh", start + std::string(has_vertex ? code.substr(0, at) : "void main() {}")},
            {"final.fsh",
             start + "layout(location = 0) out vec4 o; uniform sampler2D s; uniform float u;\n" +
                 std::string(code.substr(has_vertex ? at + 3 : 0))}};
}

struct DriverProbe {
    std::string name;
    std::string mesa;  ///< "accepts", "rejects" or "not asked".
    std::string nvidia;
    Files files;
};

std::vector<DriverProbe> driver_probes() {
    const std::string text = read_text_file(SHADERPACK_SOURCE_DIR "/tests/drivers/probes.txt");
    std::vector<DriverProbe> probes;
    for (std::string_view line : split(text, '\n')) {
        if (line.starts_with('#')) continue;
        std::vector<std::string_view> fields;
        for (; fields.size() < 4; line.remove_prefix(line.find('|') + 1))
            fields.push_back(trim(line.substr(0, line.find('|'))));
        probes.push_back({std::string(fields[0]), std::string(fields[1]), std::string(fields[2]),
                          files_of_probe(fields[3], trim(line))});
    }
    return probes;
}

/// The names of the probes on which a target differs from a driver.
std::set<std::string> differing_probes(std::string_view target, std::string DriverProbe::*verdict) {
    const Environment environment{load_target(target)};
    std::set<std::string> names;
    for (const DriverProbe& probe : driver_probes()) {
        if (probe.*verdict == "not asked") continue;
        const bool rejects = check_files(probe.files, {}, environment).count(Severity::Error) > 0;
        if (probe.*verdict != (rejects ? "rejects" : "accepts")) names.insert(probe.name);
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

TEST_CASE("the default target gives Mesa's verdict on each probe", "[drivers]") {
    CHECK(differing_probes("iris", &DriverProbe::mesa) ==
          std::set<std::string>{// Limits of llvmpipe, which GPUs do not have.
                                "image-formatted-extension", "shared-memory-36k", "subgroup",
                                // The gaps that docs/targets.md lists.
                                "dead-call", "fold-array-size"});
}

TEST_CASE("the NVIDIA target gives NVIDIA's verdict on each probe", "[drivers]") {
    CHECK(differing_probes("iris-nvidia", &DriverProbe::nvidia) ==
          std::set<std::string>{// Iris adds a second output at the same location.
                                "location-types",
                                // The gaps that docs/targets.md lists.
                                "known-extensions", "uniform-types-unused"});
}

}  // namespace
}  // namespace shaderpack::testing
