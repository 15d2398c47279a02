#include "tests/support/test_pack.h"

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/check.h"

namespace shaderpack::testing {

PackFiles files_in_memory(const Files& files) {
    PackFiles result;
    for (const auto& [path, text] : files)
        result.add_text(path.starts_with('/') ? path.substr(1) : "shaders/" + path, text);
    return result;
}

Files with_vertex_stages(Files files) {
    for (const auto& [path, text] : Files(files)) {
        if (path.ends_with(".fsh"))
            files.try_emplace(path.substr(0, path.size() - 3) + "vsh", plain_vertex);
    }
    return files;
}

Environment installation(std::string_view iris, std::string_view minecraft,
                         std::string_view target) {
    Environment environment{load_target(target)};
    environment.target.choose_versions(iris, minecraft);
    return environment;
}

std::unique_ptr<Pack> load(const Files& files, const Environment& environment) {
    return std::make_unique<Pack>(files_in_memory(files), environment);
}

Report check_files(const Files& files, const Selection& selection, const Environment& environment) {
    const auto pack = load(with_vertex_stages(files), environment);
    const Plan plan = make_plan(*pack, selection);
    const Plan* const plans[] = {&plan};
    return check(plans);
}

std::vector<std::string> brief(const Report& report, Severity severity) {
    std::vector<std::string> lines;
    for (const Finding& finding : report.findings) {
        std::string_view file = finding.place.file;
        consume(file, "shaders/");
        if (finding.severity == severity)
            lines.push_back(
                fmt::format("{} {}:{}", rule_name(finding.rule), file, finding.place.line));
    }
    return lines;
}

std::vector<std::string> errors_in(const Files& files) {
    return brief(check_files(files));
}

}  // namespace shaderpack::testing
