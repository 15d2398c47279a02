#pragma once

#include <list>

#include "renderer/pipeline/driver_compiler.h"

namespace shaderpack {

/// A program of the pack, patched for one use and linked on the driver.
struct LinkedProgram {
    const Program* source;
    Patch patch;
    GlProgram gl;
    std::string name;  ///< Of the pass; for a stand-in, that of the program that the pack lacks.
    std::vector<int> targets;
    Directives directives;  ///< Its own, such as `workGroups`.
    bool is_stand_in = false;

    /// The file of its last stage; none for a stand-in.
    Place place() const {
        return is_stand_in ? Place() : Place{source->stages.back().file->source->path()};
    }
};

/// The programs of one dimension, each linked when it is first asked for. Everything here throws
/// `LoadError` for a fault that would stop the game loading the pack.
class PackPrograms {
public:
    PackPrograms(const Configuration& configuration, std::string_view folder, bool checks_loops);
    ~PackPrograms();

    const ProgramSet& set() const { return set_; }
    /// The pack-wide `const` settings.
    const Directives& directives() const { return directives_; }
    const std::list<LinkedProgram>& linked() const { return linked_; }
    double seconds_spent() const { return seconds_; }

    /// A full-screen or compute program.
    const LinkedProgram& for_pass(const Program& program);

    /// Follows fallbacks, and ends at a stand-in that draws as the plain game does.
    const LinkedProgram& for_draw(const Draw& draw);

private:
    struct StandIn;

    const LinkedProgram& link(DriverCompiler& compiler, const Program& program, const Patch& patch,
                              std::string_view name);

    const Configuration& configuration_;
    ProgramSet set_;
    Directives directives_;
    DriverCompiler compiler_;
    std::list<LinkedProgram> linked_;
    std::unique_ptr<StandIn> stand_in_;
    double seconds_ = 0;
};

}  // namespace shaderpack
