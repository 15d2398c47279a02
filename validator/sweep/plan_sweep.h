#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "validator/check.h"
#include "validator/findings.h"
#include "validator/program_checker.h"
#include "validator/sweep/branch_census.h"
#include "validator/sweep/explorer.h"
#include "validator/sweep/setup_cache.h"

namespace shaderpack {

/// What the sweep of one program gave.
struct SweptProgram {
    /// One of the simplest triggers of a fault.
    struct Seen {
        Diagnostic diagnostic;
        std::vector<Change> changes;  ///< From the defaults.
        Source source;
        bool is_tentative;
    };
    /// What the frame rules need under a change, and under the values that it stands for.
    struct Facts {
        Change change;
        ValueSet values;
        std::shared_ptr<const ProgramResult> result;
    };

    std::vector<Seen> seen;
    /// These three only if it was swept from the settings that the whole sweep starts from.
    std::shared_ptr<const ProgramResult> start_result;
    std::vector<Facts> changed_facts;
    std::vector<Symbol> read_at_start;
    std::vector<TakenBranches> branches;  ///< By stage.
    /// For each setup that it was tried in, settings that give it.
    std::vector<std::vector<Change>> setups;
    std::size_t runs = 0;
    bool read_other_programs = false;
};

/// A program of one folder, patched one way, and the settings to sweep it from: the simplest under
/// which the properties give it that form.
struct ProgramSeed {
    const std::string* folder;
    const Setup* setup;
    const Program* program;
    Settings settings;
    SweepDepth depth;
    SweptProgram swept;

    /// The same program under other settings; null if they leave it out, or some of its stages.
    const Program* program_in(const Setup& other) const;
};

/// What the steps of one plan's sweep share. They run in the order of the functions below.
struct PlanSweep {
    PlanSweep(const Plan& swept, const Setup& first, SweepDepth sweep_depth,
              BranchCensus& all_branches);

    const Plan& plan;
    SweepDepth depth;
    const Settings& start;
    PlayerChoices choices;
    OptionSpace space;
    std::optional<MacroIndex> macros;  ///< Only for pairs.
    SetupCache setups;
    BranchCensus& branches;
    std::atomic<std::size_t> runs = 0;

    std::deque<ProgramSeed> seeds;
    std::map<Hash, ProgramSeed*> seeds_by_context;
    /// The single changes that alter the properties or some program's facts.
    std::set<Change> frame_changes;
    /// The options that some program reads under the settings that the sweep starts from.
    std::set<Symbol> read_at_start;
    std::mutex mutex;  ///< For those two.

    /// Where something was seen under settings that the sweep tried.
    Sighting sighting(Source source, const Settings& settings, const std::string* folder = nullptr,
                      const Program* program = nullptr) const {
        return {
            &plan, nullptr, folder, program, source, &settings, choices.need_a_profile(settings)};
    }

    const MacroIndex* macros_for(SweepDepth wanted) const {
        return wanted == SweepDepth::Pairs ? &*macros : nullptr;
    }
};

/// Sweeps shaders.properties, and fills in the seeds.
void sweep_properties(PlanSweep& sweep, Findings& findings);
void sweep_id_maps(PlanSweep& sweep, Findings& findings);

/// Seeds of one plan may be swept at the same time. Every shard tries the values of its own
/// options, and the one that owns the seed does the rest.
SweptProgram sweep_program(PlanSweep& sweep, const ProgramSeed& seed, ProgramChecker& checker,
                           Shard shard, bool is_own);
/// Takes in what that gave, in this run or an earlier one.
void add_swept(PlanSweep& sweep, ProgramSeed& seed, const SweptProgram& swept, Findings& findings);
/// Runs the frame rules in every folder under one of `frame_changes`.
void sweep_frame(PlanSweep& sweep, Change change, ProgramChecker& checker, Findings& findings);

/// Notes the options that no sweep from the defaults saw read at its start.
void note_dormant_options(const std::deque<PlanSweep>& sweeps, Findings& findings);

}  // namespace shaderpack
