#include "cli/cache_entries.h"

#include "compiler/backend/glslang.h"
#include "compiler/spirv/tools.h"

namespace shaderpack {

/// Written by cmake/build_digest.cmake.
std::string_view build_digest();

Hash hash_of_lists(std::initializer_list<std::vector<std::string>> lists) {
    Hash hash = 0;
    for (const std::vector<std::string>& list : lists) {
        hash = combine(hash, list.size());
        for (const std::string& text : list) hash = hash_of(text, hash);
    }
    return hash;
}

std::optional<CacheEntry> cache_entry(const PackArguments& arguments, const Console& console,
                                      Hash kind) {
    // What a driver says can change at any time, so a run that asks one keeps nothing.
    if (arguments.no_cache || arguments.adjust_environment || console.cache_folder.empty())
        return std::nullopt;
    const auto& [profiles, settings_file, assignments, dimensions, modded] = arguments.selection;
    const std::string pack = std::filesystem::weakly_canonical(arguments.path).string();
    const Hash key = hash_of_lists({{SHADERPACK_VERSION, std::string(build_digest()),
                                     glslang_version(), spirv_tools_version()},
                                    {pack, arguments.minecraft, arguments.iris, settings_file},
                                    arguments.targets,
                                    arguments.mods,
                                    profiles,
                                    assignments,
                                    dimensions});
    return CacheEntry(console.cache_folder, combine(key, kind));
}

}  // namespace shaderpack
