#pragma once

#include "renderer/debug/fault_search.h"

namespace shaderpack {

/// Where and when a fault was seen.
struct FaultContext {
    const std::string& pass;
    int frame;
    std::span<const StageTree> lowered;
    const SourceMap& sources;
    Symbol uniform;  ///< Behind a loss of precision, or behind a NaN that no operation made.
};

/// Its message holds only what stays the same from run to run. The rest is in its help.
Diagnostic word_fault(const ProvenFault& fault, const FaultContext& context);

}  // namespace shaderpack
