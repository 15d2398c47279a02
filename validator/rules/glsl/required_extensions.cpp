#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {
namespace {

/// Whether a condition around the line, in its own file, asks which GPU this is.
bool depends_on_gpu(const PackOutline& pack, Location line) {
    const LexedFile* file = pack.lexed(pack.sources.file_at(line));
    if (file == nullptr) return false;
    const auto names_gpu = [](const Token& token) {
        const std::string_view name = token.symbol.text();
        return name.starts_with("MC_GL_VENDOR_") || name.starts_with("MC_GL_RENDERER_");
    };
    std::vector<bool> open_conditions;
    for (const Step& step : file->steps) {
        if (!step.is_conditional() || line < step.location) continue;
        if (step.opens_condition()) open_conditions.push_back(false);
        if (open_conditions.empty()) continue;
        if (step.kind == Step::Kind::Endif) {
            open_conditions.pop_back();
        } else if (std::ranges::any_of(file->tokens_of(step), names_gpu)) {
            open_conditions.back() = true;
        }
    }
    return contains(open_conditions, true);
}

}  // namespace

void check_required_extensions(const StageView& stage, Diagnostics& diagnostics) {
    const Target& target = stage.target;
    for (const Extension& extension : stage.written.extensions) {
        const std::string_view name = extension.name.text();
        if (extension.behaviour != "require"_sym || name == "all" || target.has_extension(name))
            continue;
        const Place place = stage.pack.sources.place(extension.location, name.size());
        // A target that stands for every driver has no vendor, so it takes a branch that is
        // meant for some of them.
        if (target.warns_for_other_drivers && depends_on_gpu(stage.pack, extension.location)) {
            diagnostics.push_back(
                {Severity::Note, Rule::UnknownExtension,
                 Message("`{}` is required on some GPUs only, and not all have it", name), place,
                 "`--target all` checks each vendor's driver"});
            continue;
        }
        diagnostics.push_back(error(
            Rule::UnknownExtension, place,
            Message("the target {} does not have the required extension `{}`", target.name, name),
            fmt::format("check the spelling, or put this line and the code that needs it "
                        "under `#ifdef MC_{}`",
                        name)));
    }
}

}  // namespace shaderpack
