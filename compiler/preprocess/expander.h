#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/preprocess/macro_table.h"
#include "compiler/preprocess/preprocessed.h"

namespace shaderpack {

/// Expands macros as Iris's preprocessor (jcpp) does, for one run. Throws `Failure` past the
/// limits on nesting and size.
class Expander {
public:
    Expander(MacroTable& macros, Preprocessed& result, const SourceFile& stage)
        : macros_(macros), result_(result), stage_(stage) {}

    /// Appends to the result's tokens. Iris writes tokens back as text, so those that a macro
    /// leaves touching are read again as one: `SIZE.0` is a number.
    void expand_text(std::span<const Token> text);

    /// The tokens of a condition with each `defined` replaced by 0 or 1. Valid until the next call.
    std::span<const Token> expand_condition(std::span<const Token> condition);

    /// Counts text towards the limit on the size of a stage.
    void spend(std::size_t bytes);

private:
    /// Tokens still to be read from the text, an argument or a macro's body.
    struct Frame {
        std::span<const Token> rest;
        const Macro* macro = nullptr;
        std::uint32_t expansion = 0;  ///< Given to its tokens, unless 0.
        std::vector<Token> storage;
    };
    using Argument = std::vector<Token>;

    void expand_into(std::span<const Token> input, std::vector<Token>& output, bool is_condition);
    const Token* peek();
    std::optional<Token> take();
    bool try_expand(const Token& name);
    bool read_arguments(const Token& name, const Macro& macro, std::vector<Argument>& arguments);
    std::vector<Token> substitute(const Macro& macro, const std::vector<Argument>& arguments,
                                  std::uint32_t expansion);
    Token read_defined(const Token& keyword);
    Token with_pending_space(Token token);
    void emit_joined(const Token& token);
    void join(std::vector<Token>& output, const Token& right);
    void push(Frame frame);

    MacroTable& macros_;
    Preprocessed& result_;
    const SourceFile& stage_;
    std::vector<Frame> frames_;
    std::size_t floor_ = 0;  ///< Reading stops at the end of this frame.
    Token pending_;          ///< Holds the spacing of a macro's name for the first token after it.
    std::vector<Token> condition_;
    std::uint64_t bytes_spent_ = 0;
    int counter_ = 0;
};

}  // namespace shaderpack
