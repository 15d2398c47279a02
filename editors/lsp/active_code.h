#pragma once

#include <set>
#include <vector>

#include "editors/lsp/revision.h"

namespace shaderpack::lsp {

/// From the last token of a branch's directive to the directive that ends it.
struct InactiveBranch {
    Location opening;
    Location closing;
};

/// What the chosen profile uses of some files, over all its programs and dimensions.
class ActiveCode {
public:
    /// Throws `Failure` past the limits on input. The revision must outlive it.
    ActiveCode(const Revision& revision, std::span<const std::string> paths);

    bool uses(const LexedFile& file) const { return used_.contains(file.source); }
    /// The outermost branches that nothing takes.
    std::vector<InactiveBranch> inactive_branches(const LexedFile& file) const;

private:
    void add(const LexedFile& file, const Preprocessed& run);

    std::set<const SourceFile*> used_;
    std::set<Location> taken_;
};

/// A GLSL or properties file that the loader preprocesses; otherwise null.
const LexedFile* lexed_file(const Pack& pack, std::string_view path);

}  // namespace shaderpack::lsp
