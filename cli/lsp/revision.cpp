#include "cli/lsp/revision.h"

#include <fmt/core.h>

namespace shaderpack::lsp {
namespace {

/// With none named, `check` would cover them all.
PackArguments with_a_profile(PackArguments arguments) {
    if (arguments.selection.profiles.empty()) arguments.selection.profiles = {default_profile_name};
    return arguments;
}

}  // namespace

Revision::Revision(const PackFiles& files, const PackArguments& chosen)
    : arguments(with_a_profile(chosen)),
      targets(environments(arguments, read_project(files))),
      pack(files, targets.front()),
      plan(make_plan(pack, arguments.selection)) {}

std::string Revision::describe_settings() const {
    if (!plan.chosen.empty()) return "the chosen settings";
    return setup().profile.empty() ? "the default settings"
                                   : fmt::format("profile `{}`", setup().profile);
}

}  // namespace shaderpack::lsp
