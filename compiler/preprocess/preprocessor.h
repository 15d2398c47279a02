#pragma once

#include <memory>
#include <span>

#include "compiler/preprocess/macro_table.h"
#include "compiler/preprocess/preprocessed.h"

namespace shaderpack {

struct PreprocessInput {
    const LexedFile& file;
    const std::shared_ptr<const Predefined>& predefined;
    std::span<const Setting> settings;
    bool record_conditions = false;
};

/// Runs lexed files with the semantics of Iris. It keeps its tables from run to run, so use one
/// per thread. Throws `Failure` past the limits on input.
class Preprocessor {
public:
    Preprocessed run(const PreprocessInput& input);

private:
    MacroTable macros_;
    std::vector<Token> token_buffer_;
};

}  // namespace shaderpack
