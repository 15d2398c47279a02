#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/pack/configuration.h"
#include "compiler/pack/program_table.h"

namespace shaderpack {

struct ProgramStage {
    Stage stage;
    const GraphFile* file;
};

/// The stages that Iris links together. A compute file is a program of its own.
struct Program : ProgramName {
    std::string name;                  ///< Such as "composite2" or "composite2_a".
    std::vector<ProgramStage> stages;  ///< In pipeline order.
    /// The distinct ways that Iris patches it, the main one first. Empty if Iris loads the program,
    /// and reads its directives, but draws nothing with it.
    std::vector<Patch> patches;

    bool is_compute() const { return stages[0].stage == Stage::Compute; }
    bool is_voxys() const { return !patches.empty() && patches[0].family == Patch::Family::Voxy; }
    /// Its outputs go to `shadowcolor` buffers, not `colortex`.
    bool draws_to_shadows() const { return pass == Pass::Shadow || pass == Pass::ShadowComposite; }
    /// A missing include, already reported, keeps it from being compiled.
    bool is_incomplete() const;
};

/// The enabled programs of one dimension's folder.
struct ProgramSet {
    /// By pass and number, each with its computes first; geometry programs in the order of their
    /// table.
    std::vector<Program> programs;

    /// A program that is not a compute; null if it is absent or disabled.
    const Program* find(std::string_view name) const;
    /// As `find`, but following fallbacks.
    const Program* resolve(std::string_view name) const;
};

ProgramSet list_programs(const Configuration& configuration, std::string_view folder);

/// The alpha test for a draw that `program` serves, after the pack's override.
AlphaTest alpha_test_for(const Draw& draw, const Program& program,
                         const Configuration& configuration);

/// How `program` is patched for a draw that it serves.
Patch patch_for(const Draw& draw, const Program& program, const Configuration& configuration);

}  // namespace shaderpack
