#include "tests/drivers/probe.h"

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "compiler/syntax/printer.h"
#include "validator/program_checker.h"

namespace shaderpack::testing {
namespace {

std::string directives_of(std::string_view header) {
    const auto words = split_words(header);
    std::string_view profile = "core";
    std::string extensions;
    for (std::string_view word : std::span(words).subspan(1)) {
        if (word == "none" || word == "compatibility") {
            profile = word == "none" ? "" : word;
            continue;
        }
        const bool is_optional = word.ends_with('?');
        word.remove_suffix(is_optional ? 1 : 0);
        extensions +=
            fmt::format("#extension GL_{} : {}\n", word, is_optional ? "enable" : "require");
    }
    return fmt::format("#version {} {}\n{}", words[0], profile, extensions);
}

/// With the texts between backticks moved to the start, each once.
std::string hoisted(std::string_view code) {
    std::vector<std::string> globals;
    std::string rest;
    bool is_global = false;
    for (const std::string_view part : split(code, '`')) {
        if (is_global) add_once(globals, part);
        if (!is_global) rest += part;
        is_global = !is_global;
    }
    return join(globals, " ") + rest;
}

}  // namespace

Files files_of_probe(std::string_view line) {
    const std::string start = directives_of(line.substr(0, line.find('|')));
    std::string_view code = trim(line.substr(line.find('|') + 1));
    if (consume(code, "compute:")) return {{"composite.csh", start + hoisted(code)}};
    const std::size_t at = code.find(" @ ");
    const bool has_vertex = at != std::string_view::npos;
    return {{"final.vsh", start + std::string(has_vertex ? code.substr(0, at) : "void main() {}")},
            {"final.fsh",
             start + "layout(location = 0) out vec4 o; uniform sampler2D s; uniform float u;\n" +
                 hoisted(code.substr(has_vertex ? at + 3 : 0))}};
}

Judgement judge(const Files& probe, const Target& target) {
    const auto pack = load(probe, {target});
    const Configuration configuration(*pack, {});
    const Program program = list_programs(configuration, "").programs.at(0);
    ProofLog proofs;
    ProgramChecker checker(proofs, false);
    const CheckedProgram checked = checker.check(configuration, {}, program);

    Judgement judgement;
    const Diagnostics& found = checked.result->diagnostics;
    const auto first = std::ranges::find(found, Severity::Error, &Diagnostic::severity);
    if (first != found.end()) judgement.error = first->message.text();
    Frontend frontend;
    Diagnostics refusals;
    for (const StageTree& tree :
         frontend.lower(checked.parsed, configuration, program, program.patches[0], refusals))
        judgement.stages.emplace_back(info(tree.stage).glslang_extension, print_glsl(tree));
    return judgement;
}

Target llvmpipe_target() {
    Target target = load_target("iris");
    std::erase(target.extensions, "KHR_shader_subgroup");
    std::erase(target.extensions, "EXT_shader_image_load_formatted");
    target.limits.shared_memory = 32768;
    return target;
}

}  // namespace shaderpack::testing
