#include "validator/sweep/sweep.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "validator/cache/memo_cache.h"
#include "validator/cache/sweep_cache.h"
#include "validator/sweep/mod_effect.h"
#include "validator/sweep/plan_sweep.h"

namespace shaderpack {
namespace {

bool has_code_for(const Pack& pack, const ModInfo& mod) {
    const auto is_colorwheel_file = [](std::string_view path) { return has_text(path, "/clrwl_"); };
    const auto paths = pack.files.below("shaders");
    if (mod.mod == Mod::Colorwheel && std::any_of(paths.begin(), paths.end(), is_colorwheel_file))
        return true;
    const Symbol macro = Symbol::intern(mod.macro);
    const auto mentions_macro = [&](const LexedFile* file) {
        return file != nullptr &&
               std::any_of(file->tokens.begin(), file->tokens.end(),
                           [&](const Token& token) { return token.symbol == macro; });
    };
    for (const GraphFile& file : pack.graph.files()) {
        if (mentions_macro(file.lexed.get()) ||
            (mod.mod == Mod::DistantHorizons && has_text(file.source->path(), "/dh_")))
            return true;
    }
    return mentions_macro(pack.properties_file("shaders.properties")) ||
           mentions_macro(pack.properties_file("block.properties"));
}

/// Runs the steps of a sweep in parallel, with a checker and findings for each thread.
class Scheduler {
public:
    using Job = std::function<void(ProgramChecker&, Findings&)>;

    Scheduler(const CheckOptions& options, std::span<ProgramChecker> checkers)
        : options_(options), checkers_(checkers), findings_(checkers.size()) {}

    void add(Job job) { jobs_.push_back(std::move(job)); }

    /// Whether the next job to be shared out falls to this shard.
    bool is_dealt() { return shard().has(dealt_++); }
    Shard shard() const { return options_.shard; }

    void run() {
        std::mutex mutex;
        std::size_t done = 0;
        parallel_for(jobs_.size(), checkers_.size(), [&](std::size_t job, unsigned thread) {
            jobs_[job](checkers_[thread], findings_[thread]);
            const std::lock_guard lock(mutex);
            options_.hooks.advance(++done, jobs_.size());
        });
        jobs_.clear();
    }

    void finish(Findings& findings) {
        for (Findings& own : findings_) findings.merge(std::move(own));
    }

private:
    const CheckOptions& options_;
    std::span<ProgramChecker> checkers_;
    std::vector<Findings> findings_;
    std::vector<Job> jobs_;
    std::size_t dealt_ = 0;
};

/// A seed, and what may spare the work of sweeping it. Those two may be null.
struct SeedJob {
    PlanSweep* sweep;
    ProgramSeed* seed;
    const SweepCache* cache;
    const ModEffect* mod;
};

/// For the seeds of one program in one folder. Those without a mod come before their twins.
void sweep_seeds(std::span<const SeedJob> jobs, Shard shard, bool is_own, ProgramChecker& checker,
                 Findings& findings) {
    std::vector<SweptProgram> done;
    for (const auto& [sweep, seed, cache, mod] : jobs) {
        std::optional<SweptProgram> swept;
        for (std::size_t i = 0; mod != nullptr && !swept && i < done.size(); ++i) {
            if (jobs[i].sweep == &mod->without())
                swept = mod->borrow(*seed, *jobs[i].seed, done[i]);
        }
        if (!swept && cache != nullptr) swept = cache->recall(*seed, is_own);
        if (!swept) {
            swept = sweep_program(*sweep, *seed, checker, shard, is_own);
            if (cache != nullptr) cache->keep(*seed, is_own, *swept);
        }
        add_swept(*sweep, *seed, done.emplace_back(*std::move(swept)), findings);
    }
}

/// `memo` may be null.
void sweep_programs(std::deque<PlanSweep>& sweeps, Scheduler& scheduler, Memo* memo) {
    std::deque<SweepCache> caches;
    std::deque<ModEffect> effects;
    std::map<std::tuple<std::string_view, std::string_view, SweepDepth>, std::vector<SeedJob>>
        by_program;
    for (PlanSweep& each : sweeps) {
        const SweepCache* cache = memo != nullptr ? &caches.emplace_back(each, *memo) : nullptr;
        PlanSweep& plain = *std::ranges::find_if(sweeps, [&](const PlanSweep& other) {
            return other.plan.pack->environment.target.name ==
                       each.plan.pack->environment.target.name &&
                   same_settings(other.start, each.start);
        });
        const ModEffect* mod = &plain != &each ? &effects.emplace_back(plain, each) : nullptr;
        for (ProgramSeed& seed : each.seeds)
            by_program[{seed.program->name, *seed.folder, seed.depth}].push_back(
                {&each, &seed, cache, mod});
    }
    std::vector<std::span<const SeedJob>> groups;
    groups.reserve(by_program.size());
    for (const auto& [program, group] : by_program) groups.emplace_back(group);
    // The longest first, so that no thread is left with one at the end.
    std::ranges::stable_sort(groups, std::greater(), [](std::span<const SeedJob> group) {
        const ProgramSeed& seed = *group.front().seed;
        return std::pair(seed.depth, seed.program->stages.back().file->lexed->pasted_bytes);
    });
    for (const std::span<const SeedJob> group : groups) {
        scheduler.add([group, shard = scheduler.shard(), is_own = scheduler.is_dealt()](
                          ProgramChecker& checker, Findings& findings) {
            sweep_seeds(group, shard, is_own, checker, findings);
        });
    }
    scheduler.run();
}

SweepCoverage describe(const std::deque<PlanSweep>& sweeps, const CheckOptions& options,
                       const BranchCensus& branches) {
    SweepCoverage coverage{.has_pairs = options.sweep == SweepDepth::Pairs};
    if (options.shard.count > 1)
        coverage.shard = fmt::format("{}/{}", options.shard.index + 1, options.shard.count);
    for (const OptionSpace::Axis& axis : sweeps.front().space.axes()) {
        if (axis.is_fixed) {
            coverage.fixed_options.emplace_back(axis.name.text());
        } else {
            ++coverage.options;
            coverage.values += axis.values.size();
        }
    }
    for (const PlanSweep& each : sweeps) {
        coverage.runs += each.runs;
        for (const ModInfo& mod : mod_table) {
            const auto has_it = [&](const PlanSweep& in) {
                return in.plan.pack->environment.has(mod.mod);
            };
            if (has_it(each) && !has_it(sweeps.front())) add_once(coverage.mods, mod.name);
        }
    }
    branches.describe(coverage);
    return coverage;
}

}  // namespace

PlanSweep::PlanSweep(const Plan& swept, const Setup& first, SweepDepth sweep_depth,
                     BranchCensus& all_branches)
    : plan(swept),
      depth(sweep_depth),
      start(first.configuration.settings),
      choices(swept),
      space(*swept.pack, choices, start),
      setups(swept),
      branches(all_branches) {
    if (depth == SweepDepth::Pairs) macros.emplace(*plan.pack);
}

std::vector<Environment> with_supported_mods(const Pack& pack) {
    std::vector<Environment> environments;
    for (const ModInfo& mod : mod_table) {
        if (!pack.environment.target.can(Capability::Mods) || pack.environment.has(mod.mod) ||
            !has_code_for(pack, mod))
            continue;
        environments.emplace_back(pack.environment).mods.push_back(mod.mod);
    }
    return environments;
}

SweepCoverage sweep(std::span<const Plan* const> plans, const CheckOptions& options,
                    std::span<ProgramChecker> checkers, Findings& findings,
                    std::set<std::string>& programs) {
    BranchCensus branches;
    std::deque<PlanSweep> sweeps;
    Scheduler scheduler(options, checkers);
    for (const Plan* plan : plans) {
        for (std::size_t start = 0; start < plan->starts; ++start)
            sweeps.emplace_back(*plan, plan->setups[start], options.sweep, branches);
    }
    for (PlanSweep& each : sweeps) {
        if (each.plan.pack->unsupported) continue;
        // Every shard needs the seeds.
        scheduler.add([&each](ProgramChecker&, Findings& own) { sweep_properties(each, own); });
        if (scheduler.is_dealt())
            scheduler.add([&each](ProgramChecker&, Findings& own) { sweep_id_maps(each, own); });
    }
    scheduler.run();
    if (options.hooks.is_swept) {
        for (PlanSweep& each : sweeps)
            std::erase_if(each.seeds, [&](const ProgramSeed& seed) {
                return !options.hooks.is_swept(*seed.program);
            });
    }
    with_kept_memo(options.sweep_cache, [&](Memo& memo) {
        sweep_programs(sweeps, scheduler, options.sweep_cache ? &memo : nullptr);
    });
    for (PlanSweep& each : sweeps) {
        for (const ProgramSeed& seed : each.seeds) {
            if (!seed.program->patches.empty()) programs.insert(seed.program->name);
        }
        for (const Change change : each.frame_changes) {
            // A frame needs every program, so these are shared out by option.
            if (!options.shard.has(each.space.axes()[change.option].turn) || options.hooks.is_swept)
                continue;
            scheduler.add([&each, change](ProgramChecker& checker, Findings& own) {
                sweep_frame(each, change, checker, own);
            });
        }
    }
    scheduler.run();
    scheduler.finish(findings);
    if (options.shard.has(0) && !options.hooks.is_swept) note_dormant_options(sweeps, findings);
    return describe(sweeps, options, branches);
}

}  // namespace shaderpack
