#include "validator/coverage.h"

#include <map>
#include <set>

#include <fmt/core.h>

#include "compiler/pack/stage_file.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr std::string_view not_a_program = "not a name that Iris loads";

std::string_view reason_for(const Program& program, const Environment& environment) {
    if (program.is_incomplete()) return "an include is missing";
    if (program.name.starts_with("dh_") && !environment.has(Mod::DistantHorizons))
        return "compiled only with --mod distant_horizons";
    return "Iris draws nothing with them";
}

/// For a file in a dimension's folder that is not among its enabled programs.
std::string_view reason_for(std::string_view name, std::string_view extension,
                            const Environment& environment) {
    if (name.starts_with("clrwl_")) return "compiled only with --mod colorwheel";
    if (extension == "glsl" && name == "voxy_taa")
        return "only `taaOffset` in voxy.json is compiled";
    if (extension == "glsl" && (name == "voxy_opaque" || name == "voxy_translucent"))
        return environment.has(Mod::Voxy) ? "Voxy needs a voxy.json and OpenGL 4.6"
                                          : "compiled only with --mod voxy";
    const std::optional<Stage> stage = stage_of_file(extension);
    if (!stage) return "";
    if (environment.loader().later_with(Supply::Program, name))
        return "only later versions of the loader have them";
    return parse_program_name(name, *stage) ? "disabled or incomplete under these settings"
                                            : not_a_program;
}

class Census {
public:
    explicit Census(std::set<std::string> compiled) : compiled_(std::move(compiled)) {}

    void add(const Plan& plan) {
        for (const Setup& setup : plan.setups) {
            add_once(coverage_.profiles, setup.label());
            for (const auto& [folder, set] : setup.folders) {
                for (const Program& program : set.programs) add(program, plan.pack->environment);
            }
        }
        add_once(coverage_.targets, plan.pack->environment.target.name);
        if (const Loader& loader = plan.pack->environment.loader();
            loader.version != loader.modelled) {
            add_once(coverage_.not_checked,
                     fmt::format("{} {} itself: it is not modelled, so {} stood in, with the "
                                 "differences that are known",
                                 loader.name, version_text(loader.version),
                                 version_text(loader.modelled)));
        }
        for (const Dimension& dimension : plan.dimensions) {
            add_once(coverage_.dimensions, dimension.name);
            add_files(*plan.pack, dimension.folder);
        }
        for (const std::string& folder : plan.pack->files.other_roots)
            add_once(
                coverage_.not_checked,
                folder +
                    ": the zip has several `shaders` folders, and Iris comes upon another first");
        const std::optional<Dimension>& other = plan.pack->dimensions.other;
        if (other && plan.dimensions == plan.pack->dimensions.dimensions) {
            add_once(coverage_.not_checked,
                     fmt::format("the programs in {}: only dimensions that mods add use them; "
                                 "check with --dimension other",
                                 folder_prefix(other->folder)));
        }
    }

    Coverage finish() {
        std::map<std::string_view, std::vector<std::string>> by_reason;
        for (const auto& [name, reason] : reasons_) {
            if (!compiled_.contains(name)) by_reason[reason].push_back(name);
        }
        for (const auto& [reason, names] : by_reason) {
            coverage_.not_checked.push_back(fmt::format("{}: {}", list_in_words(names), reason));
        }
        return coverage_;
    }

private:
    void add(const Program& program, const Environment& environment) {
        if (program.is_incomplete() || program.patches.empty()) {
            reasons_[program.name] = reason_for(program, environment);
            return;
        }
        compiled_.insert(program.name);
        ++coverage_.programs;
        coverage_.stages += program.stages.size();
    }

    void add_files(const Pack& pack, std::string_view folder) {
        const std::string prefix = folder_prefix(folder);
        for (const std::string_view path :
             pack.files.below(std::string_view(prefix).substr(0, prefix.size() - 1))) {
            const std::string_view file = path.substr(prefix.size());
            const std::size_t dot = file.rfind('.');
            if (contains(file, '/') || dot == std::string_view::npos || file.starts_with('.'))
                continue;
            const std::string_view name = file.substr(0, dot);
            const std::string_view reason =
                reason_for(name, file.substr(dot + 1), pack.environment);
            const bool is_included = pack.graph.find(path) != nullptr && reason == not_a_program;
            if (!reason.empty() && !is_included) reasons_.try_emplace(std::string(name), reason);
        }
    }

    Coverage coverage_;
    std::set<std::string> compiled_;
    std::map<std::string, std::string_view> reasons_;
};

}  // namespace

Coverage describe_coverage(std::span<const Plan* const> plans,
                           const std::set<std::string>& swept_programs) {
    Census census(swept_programs);
    for (const Plan* plan : plans) census.add(*plan);
    return census.finish();
}

}  // namespace shaderpack
