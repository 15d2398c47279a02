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

const Program* same_program(const ProgramSet& set, const Program& wanted) {
    for (const Program& program : set.programs) {
        if (program.stages.back().file == wanted.stages.back().file && program.name == wanted.name)
            return &program;
    }
    return nullptr;
}

class ProgramSweep {
public:
    ProgramSweep(PlanSweep& sweep, ProgramSeed& seed, ProgramChecker& checker, Findings& findings)
        : sweep_(sweep),
          seed_(seed),
          checker_(checker),
          findings_(findings),
          from_start_(same_settings(seed.settings, sweep.start)) {}

    /// With `only_values`, just the single changes of that shard's options.
    void run(std::optional<Shard> only_values = {}) {
        for (const auto& source : observe(seed_.settings).sources) {
            const std::lock_guard lock(sweep_.mutex);
            if (from_start_)
                sweep_.read_at_start.insert(source->options.begin(), source->options.end());
        }
        const auto start_result = latest_;
        seen_facts_.insert(start_result->facts.hash());
        if (seed_.depth == SweepDepth::None) return;

        // The checker's own trees do not last from run to run.
        Frontend frontend(true);
        const Configuration& configuration = seed_.setup->configuration;
        const Observation start =
            observation_of(frontend.parse(configuration, seed_.settings, *seed_.program),
                           program_context(configuration, *seed_.program));
        Explorer explorer(sweep_.space, only_values ? nullptr : sweep_.macros_for(seed_.depth),
                          seed_.settings, start,
                          [this](const Settings& settings) { return observe(settings); });

        checks_frames_ = !from_start_;
        const auto note_facts = [&](Change change, const ValueSet& values) {
            if (!from_start_ || !latest_ || latest_->facts.hash() == start_result->facts.hash())
                return;
            seen_facts_.insert(latest_->facts.hash());
            seed_.changed_facts.push_back({change.option, values, latest_});
            const std::lock_guard lock(sweep_.mutex);
            sweep_.frame_changes.insert(change);
        };
        explorer.try_values(note_facts, only_values.value_or(Shard()));
        if (from_start_) seed_.start_result = start_result;
        if (only_values) return;

        checks_frames_ = true;
        for (std::size_t i = 0; i < seed_.program->stages.size(); ++i) {
            const LexedFile& file = *seed_.program->stages[i].file->lexed;
            const BranchSolutions solved =
                solve_branches(file, configuration.glsl_macros, sweep_.space, seed_.settings);
            explorer.try_branches(i, solved);
            sweep_.branches.add(*sweep_.plan.pack, file, explorer.reached()[i], solved.is_complete);
        }
        if (seed_.depth == SweepDepth::Pairs) explorer.try_pairs();
    }

private:
    Observation observe(const Settings& settings) {
        latest_ = nullptr;
        const Setup& setup = sweep_.setups.find(settings);
        const Program* program = same_program(setup.folders.at(*seed_.folder), *seed_.program);
        if (program == nullptr || program->stages.size() != seed_.program->stages.size()) return {};

        ++sweep_.runs;
        CheckedProgram checked = checker_.check(setup.configuration, settings, *program);
        const Sighting sighting = sweep_.sighting(Source::Program, settings, seed_.folder, program);
        findings_.add(soften_if_idle(checked.result->diagnostics, setup.configuration,
                                     setup.folders.at(*seed_.folder), *program,
                                     results_under(checker_, setup.configuration, settings)),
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
    ProgramSeed& seed_;
    ProgramChecker& checker_;
    Findings& findings_;
    bool from_start_;
    bool checks_frames_ = false;
    std::shared_ptr<const ProgramResult> latest_;
    std::set<Hash> seen_facts_;
};

/// A program's result under one change, if its own sweep recorded it.
std::shared_ptr<const ProgramResult> recorded_result(const PlanSweep& sweep, Hash context,
                                                     Change change) {
    const auto found = sweep.seeds_by_context.find(context);
    if (found == sweep.seeds_by_context.end()) return nullptr;
    for (const ProgramSeed::Facts& facts : found->second->changed_facts) {
        if (facts.option == change.option && facts.values.has(change.value)) return facts.result;
    }
    return found->second->start_result;
}

}  // namespace

void sweep_program(PlanSweep& sweep, ProgramSeed& seed, ProgramChecker& checker,
                   Findings& findings) {
    ProgramSweep(sweep, seed, checker, findings).run();
    checker.end_group();
}

void survey_program(PlanSweep& sweep, ProgramSeed& seed, ProgramChecker& checker, Shard shard) {
    if (!same_settings(seed.settings, sweep.start)) return;
    Findings reported_elsewhere;
    ProgramSweep(sweep, seed, checker, reported_elsewhere).run(shard);
    checker.end_group();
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
