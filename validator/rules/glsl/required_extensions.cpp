#include <fmt/core.h>

#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {

void check_required_extensions(const StageView& stage, Diagnostics& diagnostics) {
    const Target& target = stage.target;
    const SourceMap& sources = stage.pack.sources;
    for (const Extension& extension : stage.written.extensions) {
        const std::string_view name = extension.name.text();
        if (extension.behaviour != "require"_sym || name == "all" || target.has_extension(name))
            continue;
        diagnostics.push_back(
            error("unknown-extension", sources.place(extension.location, name.size()),
                  fmt::format("the target {} does not have the required extension `{}`",
                              target.name, name),
                  fmt::format("check the spelling, or put this line and the code that needs it "
                              "under `#ifdef MC_{}`",
                              name)));
    }
}

}  // namespace shaderpack
