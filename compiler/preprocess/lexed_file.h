#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "compiler/preprocess/token.h"

namespace shaderpack {

struct LexedFile;

/// A run of text, a comment that the loader reads, or one directive.
struct Step {
    enum class Kind : std::uint8_t {
        Text,
        Verbatim,     ///< Text in which macros make no difference.
        Comment,      ///< `begin` and `end` are offsets in the file's text.
        OptionValue,  ///< The value in a `const` option's line. Has no tokens inside a comment.
        Include,
        Define,
        Undef,
        If,
        Ifdef,
        Ifndef,
        Elif,
        Else,
        Endif,
        VersionLine,
        Extension,
        Error,
        Dropped,    ///< `#pragma`, `#line` and `#warning`.
        Malformed,  ///< An unknown directive, or a `#define` that cannot be read.
    };

    Kind kind = Kind::Text;
    Location location;
    std::uint32_t begin = 0;  ///< Tokens; for a directive, those after its name.
    std::uint32_t end = 0;
    /// For a branch: the step that ends it, or 0 if that is not certain to be in this file.
    std::uint32_t branch_end = 0;
    std::uint32_t bytes = 0;  ///< About the length of its text.
    Symbol name;              ///< The directive's name, or the option's.
    const Macro* macro = nullptr;
    const LexedFile* included = nullptr;

    bool opens_condition() const { return kind >= Kind::If && kind <= Kind::Ifndef; }
    bool is_conditional() const { return kind >= Kind::If && kind <= Kind::Endif; }
};

/// A file as a list of steps for the preprocessor. It is the same under every setting, so each file
/// is lexed once however often it is included.
struct LexedFile {
    const SourceFile* source = nullptr;
    std::vector<Token> tokens;
    std::vector<Step> steps;
    std::deque<Macro> macros;
    /// Where a block comment that is still open at the end began; the file's start if it was
    /// included inside that comment.
    Location open_comment;
    bool stray_byte_order_mark = false;  ///< It has one, and was not included inside a comment.
    /// Every condition that it or its includes open is closed in the same file.
    bool balanced = true;
    std::uint64_t pasted_bytes = 0;  ///< With every include pasted in, active or not.

    std::span<const Token> tokens_of(const Step& step) const {
        return std::span(tokens).subspan(step.begin, step.end - step.begin);
    }
};

}  // namespace shaderpack
