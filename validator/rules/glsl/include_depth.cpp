#include <set>

#include "validator/rules/glsl/preprocessor_rules.h"

namespace shaderpack {

void check_include_depth(const Pack& pack, Diagnostics& diagnostics) {
    const Loader& loader = pack.environment.loader();
    const int deepest = loader.limits.include_depth;
    if (deepest == 0) return;
    // The files that lie at the end of a chain of so many includes.
    std::set<const GraphFile*> level;
    for (const GraphFile& file : pack.graph.files()) level.insert(&file);
    for (int depth = 0; depth < deepest; ++depth) {
        std::set<const GraphFile*> next;
        for (const GraphFile* file : level) {
            for (const GraphFile::Include& include : file->includes) {
                if (include.target != nullptr) next.insert(include.target);
            }
        }
        level = std::move(next);
    }
    for (const GraphFile* file : level) {
        if (file->includes.empty()) continue;
        diagnostics.push_back(
            error(Rule::IncludeDepth, file->source->place_of(file->includes[0].path),
                  Message("this `#include` is nested more than {} deep, which {} refuses", deepest,
                          loader.name),
                  "include guards do not help: includes are followed before conditions are read"));
    }
}

}  // namespace shaderpack
