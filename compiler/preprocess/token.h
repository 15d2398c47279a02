#pragma once

#include <cstdint>
#include <vector>

#include "compiler/preprocess/symbol.h"
#include "compiler/source/source_map.h"

namespace shaderpack {

struct Token {
    Symbol symbol;
    /// Where it is spelt: in a macro's definition, if that is where it is from.
    Location location;
    /// The expansion that produced it, from 1, in `Preprocessed::expansions`; 0 for plain text.
    std::uint32_t expansion : 30 = 0;
    std::uint32_t space_before : 1 = 0;
    std::uint32_t starts_line : 1 = 0;
};

/// A definition, built once when its file is lexed: running `#define` only stores a pointer.
struct Macro {
    enum class Form : std::uint8_t { Object, Function, Variadic };
    /// An option's line is read as the setting says, and only once something uses the macro.
    enum class Option : std::uint8_t { None, SwitchOn, SwitchOff, Value };

    Symbol name;
    Location location;
    Form form = Form::Object;
    Option option = Option::None;
    bool pastes = false;  ///< The body has `##`.
    std::vector<Symbol> parameters;
    std::vector<Token> body;
};

}  // namespace shaderpack
