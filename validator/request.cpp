#include "validator/request.h"

#include "compiler/backend/glslang.h"
#include "compiler/source/text.h"
#include "compiler/spirv/tools.h"

namespace shaderpack {

std::vector<Environment> environments(const Request& request, const Project& project) {
    std::vector<std::string> names;
    for (const std::string& name : request.targets.empty() ? project.targets : request.targets) {
        for (const std::string& each : name == "all" ? target_names() : std::vector{name})
            add_once(names, each);
    }
    if (names.empty()) names = {"iris"};

    std::vector<Environment> result;
    for (const std::string& name : names) {
        Environment& environment = result.emplace_back(Environment{load_target(name)});
        environment.target.choose_versions(request.iris, request.minecraft);
        for (const std::string& mod : request.mods) environment.mods.push_back(parse_mod(mod));
        if (request.adjust_environment) request.adjust_environment(environment);
    }
    return result;
}

std::optional<CacheEntry> cache_entry(const Request& request, const PackFiles& files,
                                      LastingKey kind) {
    // What a driver says can change at any time, so a run that asks one keeps nothing.
    if (request.adjust_environment || request.cache_folder.empty()) return std::nullopt;
    const auto& [profiles, settings_file, assignments, dimensions, modded] = request.selection;
    kind.add(request.tool_build, glslang_version(), spirv_tools_version());
    kind.add(absolute(files.origin).lexically_normal().string(), request.targets, request.minecraft,
             request.iris, request.mods);
    kind.add(profiles, settings_file, assignments, dimensions);
    return CacheEntry(request.cache_folder, kind);
}

}  // namespace shaderpack
