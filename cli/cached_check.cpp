#include "cli/cached_check.h"

#include "compiler/backend/glslang.h"
#include "compiler/pack/presets.h"
#include "compiler/source/disk.h"
#include "validator/cache/report_cache.h"

namespace shaderpack {

/// Written by cmake/build_digest.cmake.
std::string_view build_digest();

namespace {

CacheEntry entry_for(Hash key, const Console& console) {
    key = hash_of(build_digest(), hash_of(SHADERPACK_VERSION, key));
    return {console.cache_folder, hash_of(glslang_version(), key)};
}

/// What a driver says can change at any time, so a run that asks one keeps nothing.
bool uses_cache(const PackArguments& arguments, const Console& console) {
    return !arguments.no_cache && !arguments.adjust_environment && !console.cache_folder.empty();
}

Hash hash_of_lists(std::initializer_list<std::vector<std::string>> lists) {
    Hash hash = 0;
    for (const std::vector<std::string>& list : lists) {
        hash = combine(hash, list.size());
        for (const std::string& text : list) hash = hash_of(text, hash);
    }
    return hash;
}

/// Of the arguments that choose programs. Each program's key is complete without it; it only keeps
/// different uses from replacing each other's entry.
Hash hash_of_selection(const PackArguments& arguments) {
    const auto& [profiles, settings_file, assignments, dimensions, modded] = arguments.selection;
    const std::string pack = std::filesystem::weakly_canonical(arguments.path).string();
    return hash_of_lists({{pack, arguments.minecraft, arguments.iris, settings_file},
                          arguments.targets,
                          arguments.mods,
                          profiles,
                          assignments,
                          dimensions});
}

/// Of every argument that a report depends on. A new one stops this compiling until it is named.
Hash hash_of_question(const PackArguments& arguments) {
    const auto& [path, targets, minecraft, iris, mods, format, threads, no_cache, has_budgets,
                 selection, baseline, sweep, shard, adjust_environment] = arguments;
    const Hash flags = (has_budgets ? 1 : 0) + (baseline.ignore ? 2 : 0);
    return combine(combine(hash_of_selection(arguments), flags),
                   hash_of_lists({{path, baseline.file, sweep, shard}}));
}

Hash hash_of_other_inputs(const PackArguments& arguments, const PackFiles& files) {
    Hash hash = 0;
    for (const auto& [name, text] : read_presets(read_project(files), files))
        hash = hash_of(text, hash_of(name, hash));
    for (const std::string& file : {arguments.selection.settings_file, arguments.baseline.file}) {
        if (!file.empty()) hash = hash_of(read_text_file(file), hash);
    }
    return hash;
}

}  // namespace

std::optional<CacheEntry> program_cache_entry(const PackArguments& arguments,
                                              const Console& console) {
    if (!uses_cache(arguments, console)) return std::nullopt;
    return entry_for(hash_of_selection(arguments), console);
}

Report cached_check(const PackArguments& arguments, const Console& console, ProgramCheck further) {
    if (!uses_cache(arguments, console) || further || arguments.baseline.write)
        return LoadedPack(arguments, console).check(std::move(further));

    PackFiles files = PackFiles::open(arguments.path);
    const ReportCache cache(entry_for(hash_of_question(arguments), console), files,
                            [&] { return hash_of_other_inputs(arguments, files); });
    if (std::optional<Report> report = cache.recall()) return *std::move(report);
    const LoadedPack loaded(arguments, files, console);
    Report report = loaded.check();
    // The remark about ignored settings comes from loading.
    if (loaded.plan().ignored_settings.empty()) cache.keep(report);
    return report;
}

}  // namespace shaderpack
