#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_pack.h"

namespace shaderpack::testing {

/// The files of one program, from `header | code` as probes.txt describes it.
Files files_of_probe(std::string_view line);

/// What a target makes of a probe.
struct Judgement {
    /// The file's extension and the text that Iris gives the driver, for each stage. Empty if Iris
    /// itself refuses the program.
    std::vector<std::pair<std::string, std::string>> stages;
    std::string error;  ///< The first; empty if there is none.
};

Judgement judge(const Files& probe, const Target& target);

/// `iris`, less what every GPU has and llvmpipe lacks.
Target llvmpipe_target();

}  // namespace shaderpack::testing
