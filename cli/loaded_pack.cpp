#include "cli/loaded_pack.h"

#include "cli/cache_entries.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/budgets.h"
#include "validator/cache/memo_cache.h"
#include "validator/sweep/sweep.h"

namespace shaderpack {
namespace {

constexpr int most_threads = 1024;

SweepDepth parse_sweep(const std::string& depth) {
    if (depth.empty()) return SweepDepth::None;
    if (depth != "values" && depth != "pairs")
        throw Failure("--sweep takes `values` or `pairs`, not `{}`", depth);
    return depth == "pairs" ? SweepDepth::Pairs : SweepDepth::Values;
}

Shard parse_shard(const PackArguments& arguments) {
    if (arguments.shard.empty()) return {};
    if (arguments.sweep.empty()) throw Failure("--shard splits a sweep, so it needs --sweep");
    const auto parts = split(arguments.shard, '/');
    const auto index = parts.size() == 2 ? parse_integer(parts[0]) : std::nullopt;
    const auto count = parts.size() == 2 ? parse_integer(parts[1]) : std::nullopt;
    if (!index || !count || *index < 1 || *index > *count)
        throw Failure("--shard takes I/N with I from 1 to N, such as 2/4, not `{}`",
                      arguments.shard);
    return {static_cast<std::size_t>(*index - 1), static_cast<std::size_t>(*count)};
}

}  // namespace

LoadedPack::LoadedPack(const PackArguments& arguments, const PackFiles& files,
                       const Console& console) {
    if (arguments.threads < 0 || arguments.threads > most_threads)
        throw Failure("-j takes a number from 1 to {}", most_threads);
    baseline_ = arguments.baseline;
    has_budgets_ = arguments.has_budgets;
    budgets_cache_ = cache_entry(arguments, console, hash_of("budgets"));
    options_.threads = arguments.threads;
    options_.sweep = parse_sweep(arguments.sweep);
    options_.shard = parse_shard(arguments);
    options_.progress = [&console](std::size_t done, std::size_t total) {
        console.progress(done, total);
    };
    options_.cache = cache_entry(arguments, console, hash_of("programs"));

    Selection selection = arguments.selection;
    selection.with_modded_dimensions = options_.sweep != SweepDepth::None;
    for (const Environment& environment : environments(arguments, read_project(files))) {
        const Plan& added = plans_.add(files, environment, selection, options_.threads);
        if (options_.sweep == SweepDepth::None) continue;
        for (const Environment& modded : with_supported_mods(*added.pack))
            plans_.add(files, modded, selection, options_.threads);
    }
    if (!plan().ignored_settings.empty()) {
        console.remark(fmt::format("note: the game would ignore these in {}: {}",
                                   arguments.selection.settings_file,
                                   list_in_words(plan().ignored_settings)));
    }
}

Report LoadedPack::check(ProgramCheck further) const {
    CheckOptions options = options_;
    options.further = std::move(further);
    const Policy policy(pack(), baseline_);
    Report report = shaderpack::check(plans_.all(), options);
    if (has_budgets_) {
        with_kept_memo(budgets_cache_,
                       [&](Memo& memo) { check_budgets(plan(), options.threads, memo, report); });
    }
    return policy.apply(std::move(report));
}

}  // namespace shaderpack
