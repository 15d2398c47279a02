#include <set>

#include <fmt/core.h>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

Files files_of_probe(std::string_view header, std::string_view code) {
    const auto words = split_words(header);
    std::string start = fmt::format("#version {} core\n", words[0]);
    for (const std::string_view extension : std::span(words).subspan(1)) start += fmt::format("#extension GL_{} : require\n", extension);
    if (consume(code, "compute:")) return {{"final.csh", start + std::string(code)}};
    const std::size_t at = code.find(" @ ");
    const bool has_vertex = at != std::string_view::npos;
    return {{"final.vsh", start + std::string(has_vertex ? code.substr(0, at) : "void main() {}")},
            {"final.fsh", start + "layout(location = 0) out vec4 o; uniform sampler2D s; uniform float u;\n" + std::string(code.substr(has_vertex ? at + 3 : 0))}};
}

/// The names of the probes on which a target differs from the driver in a column of the file.
std::set<std::string> differing_probes(std::string_view target, std::size_t column) {
    const std::string text = read_text_file(SHADERPACK_SOURCE_DIR "/tests/drivers/probes.txt");
    const Environment environment{load_target(target)};
    std::set<std::string> names;
    for (std::string_view line : split(text, '\n')) {
        if (line.starts_with('#')) continue;
        std::vector<std::string_view> fields;
        for (; fields.size() < 4; line.remove_prefix(line.find('|') + 1)) fields.push_back(trim(line.substr(0, line.find('|'))));
        const bool rejects = check_files(files_of_probe(fields[3], trim(line)), {}, environment).count(Severity::Error) > 0;
        if (rejects != (fields[column] == "rejects")) names.emplace(fields[0]);
    }
    return names;
}

TEST_CASE("the default target gives Mesa's verdict on each probe", "[drivers]") {
    CHECK(differing_probes("iris", 1) == std::set<std::string>{
        // Limits of llvmpipe, which GPUs do not have.
        "image-formatted-extension", "shared-memory-36k", "subgroup",
        // The gaps that docs/targets.md lists.
        "dead-call", "fold-array-size"});
}

TEST_CASE("the NVIDIA target gives NVIDIA's verdict on each probe", "[drivers]") {
    CHECK(differing_probes("iris-nvidia", 2) == std::set<std::string>{
        // Iris adds a second output at the same location.
        "location-types",
        // The gaps that docs/targets.md lists.
        "known-extensions", "uniform-types-unused"});
}

}  // namespace
}  // namespace shaderpack::testing
