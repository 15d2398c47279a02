#include "editors/lsp/revision.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/parallel.h"

namespace shaderpack::lsp {
namespace {

/// The game may be running beside the editor.
constexpr unsigned most_check_threads = 4;

Request for_an_editor(Request request) {
    request.has_budgets = false;
    request.threads = static_cast<int>(std::min(thread_count(0), most_check_threads));
    // With none named, a check would cover them all.
    if (request.selection.profiles.empty()) request.selection.profiles = {default_profile_name};
    return request;
}

}  // namespace

Revision::Revision(const PackFiles& files, const Request& chosen)
    : request(for_an_editor(chosen)),
      pack(files, environments(request, read_project(files)).front()),
      plan(make_plan(pack, request.selection)) {}

std::string Revision::describe_settings() const {
    if (!plan.chosen.empty()) return "the chosen settings";
    return setup().profile.empty() ? "the default settings"
                                   : fmt::format("profile `{}`", setup().profile);
}

}  // namespace shaderpack::lsp
