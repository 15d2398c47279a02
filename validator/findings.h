#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "compiler/selection.h"
#include "validator/finding.h"

namespace shaderpack {

/// Where a diagnostic was seen. Parts that do not apply are null.
struct Sighting {
    const Plan* plan = nullptr;
    const Setup* setup = nullptr;
    const std::string* folder = nullptr;
    const Program* program = nullptr;
};

/// Merges the sightings of each fault into one finding. The first sighting gives its wording.
class Findings {
public:
    void add(const Diagnostics& diagnostics, const Sighting& sighting);
    std::vector<Finding> finish() const;

private:
    struct Fault {
        Diagnostic diagnostic;
        std::vector<Sighting> sightings;
    };
    using Key =
        std::tuple<Severity, std::string, std::uint32_t, std::uint32_t, std::string, std::string>;

    std::map<Key, Fault> faults_;
};

}  // namespace shaderpack
