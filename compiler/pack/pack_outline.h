#pragma once

#include <vector>

#include "compiler/pack/pack.h"
#include "compiler/source/lasting_key.h"

namespace shaderpack {

/// All that checking one program may know about the rest of the pack. Results are kept between runs
/// under `key`, so whatever is added here must be added there. The pack must outlive it.
class PackOutline {
public:
    PackOutline(const Pack& pack)
        : environment(pack.environment), sources(pack.sources), pack_(pack) {}

    std::vector<Symbol> option_names() const;
    /// For one of the program's own files; null for the default vertex stage.
    const LexedFile* lexed(const SourceFile& file) const;

    LastingKey key() const;

    const Environment& environment;
    const SourceMap& sources;  ///< For the places of the program's own tokens.

private:
    const Pack& pack_;
};

}  // namespace shaderpack
