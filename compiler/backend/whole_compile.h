#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "compiler/backend/glslang.h"

namespace shaderpack {

/// An error of glslang's, placed in a lowered program.
struct CompilerError {
    enum class Phase : std::uint8_t { Header, Compile, Link };

    Phase phase = Phase::Compile;
    Stage stage = Stage::Vertex;
    /// For the header, `token` is the line: 0 for `#version`, then each extension.
    Site site;
    std::string subject;
    std::string text;

    bool operator==(const CompilerError&) const = default;
};

struct StageErrors {
    std::vector<CompilerError> errors;
    bool stopped_early = false;
};

/// Whether glslang can safely go past the first error in a stage.
bool can_carry_on(const StageTree& tree);

/// Shows glslang all of one stage, and links it alone.
StageErrors compile_stage(const StageTree& tree);

struct PlacedToken {
    Symbol symbol;
    Site site;  ///< Empty if it is not from the stage.
};

/// Shows glslang some tokens of a stage, and does not link.
StageErrors compile_part(const StageTree& tree, std::span<const PlacedToken> tokens);

/// Shows glslang all of a program and links it, with no shortcut. Every faster check must agree
/// with this.
std::vector<CompilerError> compile_program(std::span<const StageTree> stages);

}  // namespace shaderpack
