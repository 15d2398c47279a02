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

/// Gives the lexed form of the file that a line includes, or null if it is missing.
using IncludeLexer = std::function<const LexedFile*(const MarkedLine&, bool in_comment)>;

/// `marks` are in line order. `in_comment` if the file is included inside a block comment.
std::unique_ptr<LexedFile> lex_glsl(const SourceFile& source,
                                    std::span<const MarkedLine> marks = {},
                                    const IncludeLexer& lex_include = {}, bool in_comment = false);

/// For an ID map, give the `macros` that it will be preprocessed with: see `IdRuns`.
std::unique_ptr<LexedFile> lex_properties(const SourceFile& source,
                                          const std::vector<Symbol>* macros = nullptr);

}  // namespace shaderpack
