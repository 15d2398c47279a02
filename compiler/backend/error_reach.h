#pragma once

#include "compiler/backend/statement_filter.h"
#include "compiler/backend/whole_compile.h"

namespace shaderpack {

/// After an error glslang carries on, and what it makes of later text can depend on that error.
/// This is how far that goes beyond what the keys of the later text cover.
enum class Reach : std::uint8_t {
    Statement,  ///< Also for no errors. An excerpt then has the same errors as the whole stage.
    Function,
    Stage,
};

Reach reach_of(const StageErrors& result, const StageTree& tree);

/// The keys of those statements of a function that had no part in its errors.
std::vector<Hash> sound_statements(const Declaration& function,
                                   std::span<const FilteredFunction::Statement> statements,
                                   std::span<const CompilerError> errors);

}  // namespace shaderpack
