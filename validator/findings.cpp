#include "validator/findings.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

bool is_in(const Sighting& sighting, const Dimension& dimension) {
    return sighting.folder == nullptr || *sighting.folder == dimension.folder;
}

void describe_first_sighting(Finding& finding, const std::vector<Sighting>& sightings) {
    const Sighting& first = sightings[0];
    const Pack& pack = *first.plan->pack;
    if (first.setup != nullptr) {
        if (!first.setup->profile.empty())
            finding.when.emplace_back("profile", first.setup->profile);
        for (const Setting& setting : first.plan->chosen)
            finding.when.emplace_back(setting.option.text(), setting.value.text());
    }
    const auto shows_in = [&](const Dimension& dimension) {
        return std::any_of(sightings.begin(), sightings.end(), [&](const Sighting& each) {
            return each.setup == first.setup && is_in(each, dimension);
        });
    };
    if (!std::all_of(pack.dimensions.dimensions.begin(), pack.dimensions.dimensions.end(), shows_in)) {
        finding.when.emplace_back("dimension", std::find_if(first.plan->dimensions.begin(),
                                                            first.plan->dimensions.end(), shows_in)
                                                   ->name);
    }
    for (const ModInfo& mod : mod_table) {
        if (pack.environment.has(mod.mod)) finding.when.emplace_back("mod", mod.name);
    }
}

}  // namespace

std::size_t Report::count(Severity severity) const {
    return std::count_if(findings.begin(), findings.end(),
                         [&](const Finding& finding) { return finding.severity == severity; });
}

void Findings::add(const Diagnostics& diagnostics, const Sighting& sighting) {
    for (const Diagnostic& diagnostic : diagnostics) {
        const Place& place = diagnostic.place;
        // One error can be worded with different types under different settings.
        const bool known_by_place = diagnostic.severity == Severity::Error && place.length > 0;
        Fault& fault = faults_[{diagnostic.severity, place.file, place.line, place.column,
                                diagnostic.rule, known_by_place ? "" : diagnostic.message}];
        if (fault.sightings.empty()) fault.diagnostic = diagnostic;
        fault.sightings.push_back(sighting);
    }
}

std::vector<Finding> Findings::finish() const {
    std::vector<Finding> findings;
    for (const auto& [key, fault] : faults_) {
        Finding& finding = findings.emplace_back(Finding{fault.diagnostic});
        describe_first_sighting(finding, fault.sightings);
        for (const Sighting& sighting : fault.sightings) {
            if (sighting.setup != nullptr) add_once(finding.profiles, sighting.setup->label());
            if (sighting.program != nullptr) add_once(finding.programs, sighting.program->name);
        }
        for (const Dimension& dimension : fault.sightings[0].plan->dimensions) {
            const bool shows = std::any_of(
                fault.sightings.begin(), fault.sightings.end(), [&](const Sighting& each) {
                    return each.setup != nullptr && is_in(each, dimension);
                });
            if (shows) finding.dimensions.push_back(dimension.name);
        }
        std::sort(finding.programs.begin(), finding.programs.end());
    }
    return findings;
}

}  // namespace shaderpack
