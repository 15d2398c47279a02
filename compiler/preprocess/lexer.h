#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "compiler/preprocess/lexed_file.h"
#include "compiler/preprocess/scanner.h"

namespace shaderpack {

/// A line that the loader acts on as raw text before it preprocesses, so even inside a comment.
struct MarkedLine {
    enum class Kind : std::uint8_t { Include, Switch, Define, Constant };

    std::size_t line = 0;  ///< From 0.
    Kind kind = Kind::Include;
    /// A view into the file: the include's path, the option's value, or for a switch the line
    /// from `#define` on.
    std::string_view text;
    Symbol option;
};

/// Gives the lexed form of the file that a line includes, or null if it is missing. `open_comment`
/// is where the block comment around that line began, if there is one.
using IncludeLexer = std::function<const LexedFile*(const MarkedLine&, Location open_comment)>;

/// `marks` are in line order. `open_comment` is set if the file is included inside a comment.
std::unique_ptr<LexedFile> lex_glsl(const SourceFile& source,
                                    std::span<const MarkedLine> marks = {},
                                    const IncludeLexer& lex_include = {},
                                    Location open_comment = {});

std::unique_ptr<LexedFile> lex_properties(const SourceFile& source);

}  // namespace shaderpack
