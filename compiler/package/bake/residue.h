#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/package/bake/knowledge.h"

namespace shaderpack {

/// A part of a file that is left once every condition that can be settled has been.
struct Piece {
    enum class Kind : std::uint8_t {
        Text,
        Comment,  ///< One that the loader reads.
        Define,
        Undef,
        If,
        Elif,
        Else,
        Endif,
        Directive,  ///< `#version`, `#extension` or `#error`.
    };

    Kind kind;
    const LexedFile* file;
    const Step* step;
    /// For a directive, those after its name. A value option has its frozen value and not its name.
    std::span<const Token> tokens;
    /// Of a macro that is defined or undefined, or of the function that text is part of.
    Symbol name;
};

using Residue = std::vector<Piece>;

/// Follows a file and its includes with the options frozen. Macros are not expanded, and
/// conditions that depend on the player's installation stay, with all their branches.
Residue specialize(const LexedFile& file, Knowledge& knowledge);

/// The line for a piece that is a directive, without a line ending. It never reads as an option.
std::string directive_line(const Piece& piece, const MacroOwners& owners);

}  // namespace shaderpack
