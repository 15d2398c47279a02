#pragma once

#include "compiler/frontend.h"
#include "renderer/gl/program.h"

namespace shaderpack {

/// Throws a `LoadError` with the driver's messages, placed in the author's files.
GlProgram link_on_driver(const Program& program, std::span<const StageTree> lowered,
                         const SourceMap& sources);

/// Takes the programs of one configuration from their files to the driver. Everything here throws
/// a `LoadError` that points into the author's files.
class DriverCompiler {
public:
    /// Throws if the pack or its shaders.properties has an error.
    explicit DriverCompiler(const Configuration& configuration, bool checks_loops = false);

    /// Those of the fragment or compute stage.
    StageDirectives directives(const Program& program);

    GlProgram link(const Program& program, const Patch& patch);

private:
    ParsedProgram parse(const Program& program);

    const Configuration& configuration_;
    bool checks_loops_;
    Frontend frontend_;
};

}  // namespace shaderpack
