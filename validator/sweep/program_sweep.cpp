#include "validator/idle_programs.h"
#include "validator/sweep/plan_sweep.h"

namespace shaderpack {
namespace {

Observation observation_of(ParsedProgram parsed, Hash context) {
    Observation observation{.context = context};
    for (const auto& stage : parsed) observation.sources.push_back(stage->source);
    observation.stages = std::move(parsed);
    return observation;
}

class ProgramSweep {
public:
    ProgramSweep(PlanSweep& sweep, const ProgramSeed& seed, ProgramChecker& checker)
        : sweep_(sweep),
          seed_(seed),
          checker_(checker),
          from_start_(same_settings(seed.settings, sweep.start)) {}

    SweptProgram run(Shard shard, bool is_own) {
        if (!is_own && !from_start_) return {};
        for (const auto& source : observe(seed_.settings).sources) {
            if (from_start_)
                std::ranges::copy(source->options, std::back_inserter(swept_.read_at_start));
        }
        seen_facts_.insert(latest_->facts.hash());
        if (seed_.depth != SweepDepth::None) explore(shard, is_own);

        for (auto& [key, fault] : findings_.faults()) {
            for (Trigger& trigger : fault.triggers) {
                swept_.seen.push_back({std::move(trigger.diagnostic),
                                       sweep_.space.changes_in(trigger.settings), trigger.source,
                                       trigger.is_tentative});
            }
        }
        return std::move(swept_);
    }

private:
    void explore(Shard shard, bool is_own) {
        if (from_start_) swept_.start_result = for_frames(latest_);
        const Hash start_facts = latest_->facts.hash();
        // The checker's own trees do not last from run to run.
        Frontend frontend(true);
        const Configuration& configuration = seed_.setup->configuration;
        const Observation start =
            observation_of(frontend.parse(configuration, seed_.settings, *seed_.program),
                           program_context(configuration, *seed_.program));
        const MacroIndex* for_pairs = is_own ? sweep_.macros_for(seed_.depth) : nullptr;
        Explorer explorer(sweep_.space, for_pairs, seed_.settings, start,
                          [this](const Settings& settings) { return observe(settings); });

        checks_frames_ = !from_start_;
        const auto note_facts = [&](Change change, const ValueSet& values) {
            if (!from_start_ || !latest_ || latest_->facts.hash() == start_facts) return;
            seen_facts_.insert(latest_->facts.hash());
            swept_.changed_facts.push_back({change, values, for_frames(latest_)});
        };
        explorer.try_values(note_facts, from_start_ && for_pairs == nullptr ? shard : Shard());

        checks_frames_ = true;
        for (std::size_t i = 0; i < seed_.program->stages.size(); ++i) {
            const BranchSolutions solved =
                is_own ? solve_branches(*seed_.program->stages[i].file->lexed,
                                        configuration.glsl_macros, sweep_.space, seed_.settings)
                       : BranchSolutions();
            explorer.try_branches(i, solved);
            swept_.branches.emplace_back(explorer.reached()[i], solved.is_complete);
        }
        if (for_pairs != nullptr) explorer.try_pairs();
    }

    /// These are kept to the end of the sweep, and `sweep_frame` reads only some diagnostics.
    std::shared_ptr<const ProgramResult> for_frames(
        const std::shared_ptr<const ProgramResult>& result) {
        if (seed_.program->draws_to_shadows()) return result;
        auto& kept = results_for_frames_[result->facts.hash()];
        if (!kept) kept = std::make_shared<ProgramResult>(ProgramResult{{}, result->facts});
        return kept;
    }

    Observation observe(const Settings& settings) {
        latest_ = nullptr;
        const Setup& setup = sweep_.setups.find(settings);
        if (seen_setups_.insert(&setup).second)
            swept_.setups.push_back(sweep_.space.changes_in(settings));
        const Program* program = seed_.program_in(setup);
        if (program == nullptr) return {};

        ++swept_.runs;
        CheckedProgram checked = checker_.check(setup.configuration, settings, *program);
        const Sighting sighting = sweep_.sighting(Source::Program, settings, seed_.folder, program);
        const ResultOf result_of = [&](const Program& other) {
            swept_.read_other_programs = true;
            return results_under(checker_, setup.configuration, settings)(other);
        };
        findings_.add(soften_if_idle(checked.result->diagnostics, setup.configuration,
                                     setup.folders.at(*seed_.folder), *program, result_of),
                      sighting);
        // Checking others may have made the checker drop this program's trees.
        if (program->draws_to_shadows() && has_errors(checked.result->diagnostics))
            checked = checker_.check(setup.configuration, settings, *program);
        findings_.add(checked.of_directives, sighting);
        latest_ = checked.result;
        if (checks_frames_ && seen_facts_.insert(latest_->facts.hash()).second)
            check_frame_alone(setup, *program, sighting);
        return observation_of(std::move(checked.parsed),
                              program_context(setup.configuration, *program));
    }

    /// Several changes can take one program past a limit. The other programs' facts under these
    /// settings are not at hand, so only errors count, and only once they are seen again in full.
    void check_frame_alone(const Setup& setup, const Program& program, Sighting sighting) {
        const ProgramSet& set = setup.folders.at(*seed_.folder);
        std::vector<const ProgramFacts*> facts(set.programs.size());
        facts[&program - set.programs.data()] = &latest_->facts;
        FrameDiagnostics diagnostics;
        check_frame_rules({setup.configuration, set, facts}, diagnostics);
        sighting.source = Source::Frame;
        sighting.is_tentative = true;
        for (const auto& [about, diagnostic] : diagnostics) {
            if (about == &program && diagnostic.severity == Severity::Error)
                findings_.add(diagnostic, sighting);
        }
    }

    PlanSweep& sweep_;
    const ProgramSeed& seed_;
    ProgramChecker& checker_;
    Findings findings_;
    SweptProgram swept_;
    bool from_start_;
    bool checks_frames_ = false;
    std::shared_ptr<const ProgramResult> latest_;
    std::set<Hash> seen_facts_;
    std::set<const Setup*> seen_setups_;
    std::map<Hash, std::shared_ptr<const ProgramResult>> results_for_frames_;
};

/// A program's result under one change, if its own sweep recorded it.
std::shared_ptr<const ProgramResult> recorded_result(const PlanSweep& sweep, Hash context,
                                                     Change change) {
    const auto found = sweep.seeds_by_context.find(context);
    if (found == sweep.seeds_by_context.end()) return nullptr;
    for (const SweptProgram::Facts& facts : found->second->swept.changed_facts) {
        if (facts.change.option == change.option && facts.values.has(change.value))
            return facts.result;
    }
    return found->second->swept.start_result;
}

}  // namespace

const Program* ProgramSeed::program_in(const Setup& other) const {
    for (const Program& each : other.folders.at(*folder).programs) {
        if (each.stages.back().file == program->stages.back().file && each.name == program->name)
            return each.stages.size() == program->stages.size() ? &each : nullptr;
    }
    return nullptr;
}

SweptProgram sweep_program(PlanSweep& sweep, const ProgramSeed& seed, ProgramChecker& checker,
                           Shard shard, bool is_own) {
    SweptProgram swept = ProgramSweep(sweep, seed, checker).run(shard, is_own);
    checker.end_group();
    return swept;
}

void add_swept(PlanSweep& sweep, ProgramSeed& seed, const SweptProgram& swept, Findings& findings) {
    for (const SweptProgram::Seen& seen : swept.seen) {
        const Settings settings = sweep.space.with({}, seen.changes);
        findings.add(seen.diagnostic, {&sweep.plan, nullptr, seed.folder, seed.program, seen.source,
                                       &settings, seen.is_tentative});
    }
    for (std::size_t i = 0; i < swept.branches.size(); ++i)
        sweep.branches.add(*sweep.plan.pack, *seed.program->stages[i].file->lexed,
                           swept.branches[i]);
    sweep.runs += swept.runs;

    const std::lock_guard lock(sweep.mutex);
    sweep.read_at_start.insert(swept.read_at_start.begin(), swept.read_at_start.end());
    for (const SweptProgram::Facts& facts : swept.changed_facts)
        sweep.frame_changes.insert(facts.change);
    seed.swept = {.start_result = swept.start_result, .changed_facts = swept.changed_facts};
}

void sweep_frame(PlanSweep& sweep, Change change, ProgramChecker& checker, Findings& findings) {
    const Configuration configuration(*sweep.plan.pack,
                                      sweep.space.with(sweep.start, {&change, 1}));
    for (const auto& [folder, set] : sweep.setups.find(configuration).folders) {
        std::vector<std::shared_ptr<const ProgramResult>> results;
        std::vector<const ProgramFacts*> facts;
        for (const Program& program : set.programs) {
            auto& result = results.emplace_back(
                recorded_result(sweep, program_context(configuration, program), change));
            if (!result && !program.is_incomplete())
                result = checker.check(configuration, configuration.settings, program).result;
            facts.push_back(result ? &result->facts : nullptr);
        }
        FrameDiagnostics diagnostics;
        check_frame_rules({configuration, set, facts}, diagnostics);
        // A change to another program can bring the shadow map that makes these count.
        const ResultOf result_of = [&results, first = set.programs.data()](const Program& other) {
            return results[&other - first];
        };
        for (const Program& program : set.programs) {
            if (!program.draws_to_shadows() || !result_of(program)) continue;
            findings.add(
                soften_if_idle(result_of(program)->diagnostics, configuration, set, program,
                               result_of),
                sweep.sighting(Source::Program, configuration.settings, &folder, &program));
        }
        for (const auto& [program, diagnostic] : diagnostics) {
            findings.add(diagnostic,
                         sweep.sighting(Source::Frame, configuration.settings, &folder, program));
        }
    }
}

}  // namespace shaderpack
