#include "cli/cached_check.h"

#include "cli/cache_entries.h"
#include "cli/loaded_pack.h"
#include "compiler/pack/presets.h"
#include "compiler/source/disk.h"
#include "validator/cache/report_cache.h"

namespace shaderpack {
namespace {

/// Of the arguments that a report depends on, beyond those in every entry's key. A new one stops
/// this compiling until it is named.
Hash hash_of_question(const PackArguments& arguments) {
    const auto& [path, targets, minecraft, iris, mods, format, threads, no_cache, has_budgets,
                 selection, baseline, sweep, shard, adjust_environment] = arguments;
    const Hash flags = (has_budgets ? 1 : 0) + (baseline.ignore ? 2 : 0);
    return combine(flags, hash_of_lists({{path, baseline.file, sweep, shard}}));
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

Report cached_check(const PackArguments& arguments, const Console& console, ProgramCheck further) {
    const auto entry = cache_entry(arguments, console, hash_of_question(arguments));
    if (!entry || further || arguments.baseline.write)
        return LoadedPack(arguments, console).check(std::move(further));

    PackFiles files = PackFiles::open(arguments.path);
    const ReportCache cache(*entry, files, [&] { return hash_of_other_inputs(arguments, files); });
    if (std::optional<Report> report = cache.recall()) return *std::move(report);
    const LoadedPack loaded(arguments, files, console);
    Report report = loaded.check();
    // The remark about ignored settings comes from loading.
    if (loaded.plan().ignored_settings.empty()) cache.keep(report);
    return report;
}

}  // namespace shaderpack
