#include "compiler/pack/id_maps.h"
#include "compiler/pack/program_switch.h"
#include "compiler/source/text.h"
#include "validator/sweep/plan_sweep.h"

namespace shaderpack {
namespace {

/// Sweeps shaders.properties, or the ID maps together.
void explore(PlanSweep& sweep, std::span<const LexedFile* const> files,
             const std::shared_ptr<const Predefined>& macros, const Explorer::Run& run,
             const Explorer::OnValues& on_values) {
    const Observation start = run(sweep.start);
    Explorer explorer(sweep.space, sweep.macros_for(sweep.depth), sweep.start, start, run);
    explorer.try_values(on_values);
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (files[i] == nullptr) continue;
        const BranchSolutions solved = solve_branches(*files[i], macros, sweep.space, sweep.start);
        explorer.try_branches(i, solved);
        sweep.branches.add(*sweep.plan.pack, *files[i],
                           {explorer.reached()[i], solved.is_complete});
    }
    if (sweep.depth == SweepDepth::Pairs) explorer.try_pairs();
}

class PropertiesSweep {
public:
    PropertiesSweep(PlanSweep& sweep, Findings& findings)
        : sweep_(sweep), pack_(*sweep.plan.pack), findings_(findings) {}

    void run() {
        const LexedFile* const files[] = {pack_.properties_file("shaders.properties")};
        explore(
            sweep_, files, pack_.properties_macros,
            [this](const Settings& settings) { return observe(settings); },
            [this](Change change, const ValueSet&) { sweep_.frame_changes.insert(change); });
        // Opening one can reveal more.
        std::size_t opened = 0;
        while (opened < closed_switches_.size())
            open_switch(ClosedSwitch(closed_switches_[opened++]));
    }

private:
    struct ClosedSwitch {
        std::string condition;
        Settings settings;
    };

    Observation observe(const Settings& settings) {
        ++sweep_.runs;
        Configuration configuration(pack_, settings);
        Diagnostics diagnostics = configuration.diagnostics;
        check_configuration_rules(configuration, diagnostics);
        findings_.add(diagnostics, sweep_.sighting(Source::Properties, settings));

        const Setup& setup = sweep_.setups.find(configuration);
        if (seen_setups_.insert(&setup).second) add_seeds(setup, settings);
        for (const auto& [path, condition] : configuration.properties.program_switches) {
            if (configuration.disabled_programs.contains(path) &&
                seen_switches_.insert(condition).second)
                closed_switches_.push_back({condition, settings});
        }
        configuration.preprocessed.options = configuration.options_read;
        return {{std::make_shared<Preprocessed>(std::move(configuration.preprocessed))}};
    }

    void add_seeds(const Setup& setup, const Settings& settings) {
        const bool is_start = seen_setups_.size() == 1;
        for (const auto& [folder, set] : setup.folders) {
            for (const Program& program : set.programs) {
                if (program.is_incomplete()) continue;
                ProgramSeed*& seed =
                    sweep_.seeds_by_context[program_context(setup.configuration, program)];
                if (seed != nullptr) continue;
                // One change is already spent on getting here, but a new program has had no sweep
                // at all.
                const bool is_new = !program.patches.empty() &&
                                    seen_files_.insert(program.stages.back().file).second;
                const SweepDepth depth = is_start ? sweep_.depth
                                         : is_new || sweep_.depth == SweepDepth::Pairs
                                             ? SweepDepth::Values
                                             : SweepDepth::None;
                seed = &sweep_.seeds.emplace_back(
                    ProgramSeed{&folder, &setup, &program, settings,
                                program.patches.empty() ? SweepDepth::None : depth});
            }
        }
    }

    /// Tries the fewest flips that make `program.<name>.enabled` true.
    void open_switch(const ClosedSwitch& closed) {
        constexpr std::size_t most_switches = 12;
        std::vector<std::uint32_t> options;
        evaluate_program_switch(closed.condition, [&](std::string_view name) {
            const Option* option = pack_.options.find(name);
            if (option == nullptr || !option->is_boolean || options.size() == most_switches)
                return true;
            const std::uint32_t position = *sweep_.space.find(option->name);
            if (!sweep_.space.axes()[position].is_fixed) add_once(options, position);
            return true;
        });
        std::optional<Settings> best;
        int fewest = most_switches + 1;
        for (unsigned flips = 1; flips < 1U << options.size(); ++flips) {
            if (std::popcount(flips) >= fewest) continue;
            std::vector<Change> changes;
            for (std::size_t i = 0; i < options.size(); ++i) {
                if ((flips >> i & 1) != 0)
                    changes.push_back(
                        {options[i],
                         sweep_.space.value_in(closed.settings, options[i]) == 0 ? 1U : 0U});
            }
            Settings settings = sweep_.space.with(closed.settings, changes);
            if (!is_program_enabled(closed.condition, pack_.options, settings)) continue;
            best = std::move(settings);
            fewest = std::popcount(flips);
        }
        if (best) observe(*best);
    }

    PlanSweep& sweep_;
    const Pack& pack_;
    Findings& findings_;
    std::set<const Setup*> seen_setups_;
    std::set<const GraphFile*> seen_files_;
    std::set<std::string> seen_switches_;
    std::vector<ClosedSwitch> closed_switches_;
};

}  // namespace

void sweep_properties(PlanSweep& sweep, Findings& findings) {
    PropertiesSweep(sweep, findings).run();
}

void sweep_id_maps(PlanSweep& sweep, Findings& findings) {
    const Pack& pack = *sweep.plan.pack;
    std::vector<const LexedFile*> files;
    for (const char* name : {"block.properties", "item.properties", "entity.properties"}) {
        if (const LexedFile* file = pack.properties_file(name)) files.push_back(file);
    }
    Preprocessor preprocessor;
    std::set<Hash> checked;
    const auto observe = [&](const Settings& settings) {
        ++sweep.runs;
        Observation observation;
        Hash text = 0;
        for (const LexedFile* file : files) {
            observation.sources.push_back(std::make_shared<Preprocessed>(
                preprocessor.run({*file, pack.id_map_macros, settings, true})));
            text = hash_of(std::span(observation.sources.back()->tokens), text);
        }
        Diagnostics diagnostics;
        if (checked.insert(text).second) check_id_map_rules(pack, settings, diagnostics);
        findings.add(diagnostics, sweep.sighting(Source::IdMaps, settings));
        return observation;
    };
    explore(sweep, files, pack.id_map_macros, observe, {});
}

}  // namespace shaderpack
