#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/selection.h"
#include "compiler/source/hash.h"
#include "validator/finding.h"

namespace shaderpack {

/// Which step of a check made a diagnostic, and so which to repeat to see it again.
enum class Source : std::uint8_t { Elsewhere, Properties, IdMaps, Program, Frame, Budget };

/// Where a diagnostic was seen. Parts that do not apply are null.
struct Sighting {
    const Plan* plan = nullptr;
    const Setup* setup = nullptr;
    const std::string* folder = nullptr;
    const Program* program = nullptr;
    Source source = Source::Elsewhere;
    /// In a sweep, the settings that were tried, in place of a setup's.
    const Settings* trial = nullptr;
    /// It was seen with facts from different runs, or with only part of a profile. So it counts
    /// only if settings that a player can have show it again.
    bool is_tentative = false;
};

/// One set of settings that shows a fault.
struct Trigger {
    const Plan* plan = nullptr;
    Settings settings;
    std::string profile;
    Source source = Source::Elsewhere;
    bool is_tentative = false;
    std::set<std::string> folders;  ///< Empty if it does not depend on the dimension.
    /// Where it was first seen, and in what words.
    std::string folder;
    std::string program;
    Diagnostic diagnostic;
    /// For a fault that was seen in a picture.
    std::string dimension;
    std::string state;
};

struct Fault {
    std::vector<Trigger> triggers;  ///< The simplest few, simplest first.
    std::set<const Plan*> plans;
    std::set<const Setup*> setups;
    std::set<std::string> folders;
    std::set<std::string> programs;
};

/// What makes two diagnostics the same fault.
Hash fault_key(const Diagnostic& diagnostic);

/// Merges the sightings of each fault into one finding. Their order makes no difference.
class Findings {
public:
    void add(const Diagnostics& diagnostics, const Sighting& sighting);
    void add(const Diagnostic& diagnostic, const Sighting& sighting);
    void merge(Findings&& other);

    std::unordered_map<Hash, Fault>& faults() { return faults_; }

    /// Errors first, then by place.
    std::vector<Finding> finish() const;

private:
    std::unordered_map<Hash, Fault> faults_;
};

}  // namespace shaderpack
