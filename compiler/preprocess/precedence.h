#pragma once

#include "compiler/preprocess/symbol.h"

namespace shaderpack {

/// How tightly a binary operator binds, from 1 for `||` to 11 for `*`; 0 for any other token.
constexpr int binary_precedence(Symbol sign) {
    switch (sign.id()) {
        case "*"_k.id():
        case "/"_k.id():
        case "%"_k.id(): return 11;
        case "+"_k.id():
        case "-"_k.id(): return 10;
        case "<<"_k.id():
        case ">>"_k.id(): return 9;
        case "<"_k.id():
        case ">"_k.id():
        case "<="_k.id():
        case ">="_k.id(): return 8;
        case "=="_k.id():
        case "!="_k.id(): return 7;
        case "&"_k.id(): return 6;
        case "^"_k.id(): return 5;
        case "|"_k.id(): return 4;
        case "&&"_k.id(): return 3;
        case "^^"_k.id(): return 2;
        case "||"_k.id(): return 1;
        default: return 0;
    }
}

}  // namespace shaderpack
