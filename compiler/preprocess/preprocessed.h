#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/preprocess/lexed_file.h"

namespace shaderpack {

/// One use of a macro.
struct Expansion {
    Symbol macro;
    Location site;         ///< The macro's name where it is used.
    std::uint32_t parent;  ///< The expansion that the name itself came from, as in `Token`.
};

/// The tokens that one `#include` line gave.
struct Inclusion {
    const Step* line;
    std::uint32_t first_token;
    std::uint32_t end_token;
};

/// A step that is kept beside the tokens: `#version`, `#extension` or a comment that the loader
/// reads.
struct KeptStep {
    const LexedFile* file;
    const Step* step;
    std::uint32_t next_token;
};

/// Something that Iris logs or passes over while preprocessing, and then carries on.
struct Oddity {
    enum class Kind : std::uint8_t {
        ByteOrderMark,
        ErrorDirective,
        MalformedDirective,
        StrayDirective,  ///< `#else`, `#elif` or `#endif` with no open condition, or after `#else`.
        UnclosedCondition,
        BadOperand,
        DecimalInCondition,
        DivisionByZero,
        ExtraTokens,
        WrongArgumentCount,
        UnclosedArguments,
    };
    Kind kind;
    Token token;
};

/// The outcome of one `#if`, `#ifdef`, `#ifndef`, `#elif` or `#else` that was reached.
struct Condition {
    const Step* step;
    bool taken;
    std::vector<Symbol> options;  ///< Those that it read, directly or through macros.

    /// A token of an `#if` or `#elif` after expansion, and the option whose value it is part of.
    struct Operand {
        Symbol token;
        Symbol option;
    };
    std::vector<Operand> operands;  ///< Only if it read an option.
};

/// One stage or properties file after includes, conditions and macros.
struct Preprocessed {
    std::vector<Token> tokens;
    std::vector<Expansion> expansions;
    std::vector<Inclusion> inclusions;  ///< Inner ones come before the one that holds them.
    std::vector<KeptStep> header;  ///< `#version` and `#extension`, which Iris moves to the top.
    std::vector<KeptStep> comments;
    std::vector<Oddity> oddities;
    std::vector<Symbol> joined_macros;  ///< Those whose text was pasted or joined to another token.
    std::vector<Condition> conditions;  ///< Only when asked for.
    /// Every option that was read. Under settings that agree on these, the result is the same.
    std::vector<Symbol> options;

    /// Where a token stands in the text: at the outermost macro, if it came from one.
    Location site_of(const Token& token) const;
};

std::string_view comment_text(const KeptStep& comment);

/// The text that the loader's patcher would get, with only those comments that the loader reads.
std::string print_preprocessed(const Preprocessed& stage, const SourceMap& sources);

}  // namespace shaderpack
