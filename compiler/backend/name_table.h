#pragma once

#include <string_view>

#include "compiler/preprocess/symbol.h"
#include "compiler/source/text.h"

namespace shaderpack {

/// A table that is true for each of the names, which spaces separate.
inline SymbolMap<bool> name_table(std::string_view names) {
    SymbolMap<bool> table;
    for (const std::string_view name : split_words(names)) table[Symbol::intern(name)] = true;
    return table;
}

}  // namespace shaderpack
