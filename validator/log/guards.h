#pragma once

#include <string>
#include <vector>

#include "compiler/pack/pack.h"
#include "compiler/pack/programs.h"

namespace shaderpack {

/// Something that a log does not tell, and that may bring code into a program.
struct UnloggedSetting {
    std::string name;
    std::string value;  ///< For an option. Empty for a macro that only a mod can define.

    bool operator==(const UnloggedSetting&) const = default;
};

/// What the conditions around each mention of `name` in a program depend on, each option with the
/// other values that are worth trying.
std::vector<UnloggedSetting> guards_of(Symbol name, const Program& program,
                                       const Configuration& configuration);

}  // namespace shaderpack
