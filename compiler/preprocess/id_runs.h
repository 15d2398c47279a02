#pragma once

#include <span>
#include <string_view>

#include <tsl/robin_set.h>

#include "compiler/preprocess/token.h"
#include "compiler/source/hash.h"

namespace shaderpack {

/// An ID map lists thousands of names in lower case. This finds runs of them that no macro can
/// touch, which preprocess to the same text as one token.
class IdRuns {
public:
    explicit IdRuns(std::span<const Symbol> macros);

    /// For one that the file defines.
    void add(const Macro& macro);

    /// How much of the rest of a line is such a run, in whole words. Call it in the file's order.
    std::size_t length(std::string_view rest);

private:
    void add_name(Symbol macro);

    tsl::robin_set<Hash> lower_case_macros_;
    /// Arguments are cut at commas and can be pasted, so then nothing is joined.
    bool has_parameters_ = false;
    const char* scanned_to_ = nullptr;
};

}  // namespace shaderpack
