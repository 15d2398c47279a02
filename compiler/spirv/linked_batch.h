#pragma once

#include <memory>
#include <vector>

#include "compiler/spirv/batch.h"
#include "compiler/spirv/translate.h"

namespace shaderpack {

struct SpirvStage {
    Interface interface;
    /// The valid module in the wanted language; null if the stage did not get that far.
    std::shared_ptr<const std::string> contents;
};

struct SpirvProgram {
    Interface interface;
    std::vector<SpirvStage> stages;
    Diagnostics notes;  ///< What could not be expressed.
};

/// Links, validates and translates compiled programs, doing equal work once. The result has an
/// entry for each program, null for those that have no stages.
std::vector<std::shared_ptr<const SpirvProgram>> link_programs(SpirvBatch::Programs programs,
                                                               Language language, unsigned threads,
                                                               Memo& memo);

}  // namespace shaderpack
