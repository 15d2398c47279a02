#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/pack/pack.h"
#include "compiler/pack/program_table.h"

namespace shaderpack {

struct BakeRoot {
    const GraphFile* file;
    /// Empty for a file that this installation's loader does not read.
    std::optional<Stage> stage;
};

/// The files that some loader or mod may start from: the enabled programs of every folder that a
/// dimension can have, and the files beside them that are for mods or other versions of Iris.
class BakeRoots {
public:
    BakeRoots(const Pack& pack, const PackFiles& contents,
              const std::set<std::string, std::less<>>& disabled);

    const std::vector<BakeRoot>& all() const { return roots_; }
    /// Between them they hold every file that the roots include.
    std::array<const IncludeGraph*, 2> graphs() const { return {&pack_.graph, &wider_graph_}; }
    const std::vector<std::string>& remarks() const { return remarks_; }

private:
    void add_programs(const std::string& folder,
                      const std::set<std::string, std::less<>>& disabled);
    void add_foreign_files(const std::vector<std::string>& paths, const PackFiles& contents);

    const Pack& pack_;
    SourceMap wider_sources_;
    IncludeGraph wider_graph_;
    std::vector<BakeRoot> roots_;
    std::vector<std::string> remarks_;
};

/// Whether a file's extension is one that packs give to GLSL.
bool is_shader_source(std::string_view path);

}  // namespace shaderpack
