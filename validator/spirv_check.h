#pragma once

#include "compiler/spirv/linked_batch.h"
#include "validator/finding.h"

namespace shaderpack {

/// Each stage counts once for each profile and folder.
struct SpirvTally {
    std::size_t valid = 0;
    std::size_t stages = 0;
};

/// Validates every program of a plan as SPIR-V, and adds a note for each construct that cannot be
/// expressed.
SpirvTally check_spirv(const Plan& plan, unsigned threads, Memo& memo, Report& report);

/// `linked` is what `link_programs` made of `programs`.
void add_spirv_notes(const Plan& plan, SpirvBatch::Programs programs,
                     std::span<const std::shared_ptr<const SpirvProgram>> linked, Report& report);

}  // namespace shaderpack
