#pragma once

#include <optional>

#include "compiler/pack/include_graph.h"
#include "compiler/pack/loader.h"

namespace shaderpack {

/// All that can be learnt of a GLSL file without the others.
struct ReadFile {
    std::unique_ptr<SourceFile> source;
    std::optional<std::size_t> invalid_utf8;  ///< The offset of the first such byte.
    std::vector<GraphFile::Include> includes;
    std::vector<std::string> included_paths;  ///< For each of those, from the pack's root.
};

using ReadFiles = std::map<std::string, ReadFile>;

ReadFile read_source(const PackFiles& files, const std::string& path, const Loader& loader);

/// Reads what `roots` reach, a layer of includes at a time.
ReadFiles read_ahead(std::span<const std::string> roots, const PackFiles& files,
                     const Loader& loader, unsigned threads);

/// The path from the pack's root. `..` stops at `shaders/`, unless the path may come back
/// `through_parent`, as `/../shaders/a.glsl` does.
std::string resolve_include(std::string_view including_file, std::string_view path,
                            bool through_parent);

}  // namespace shaderpack
