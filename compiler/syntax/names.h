#pragma once

#include "compiler/syntax/declaration.h"

namespace shaderpack {

/// The variable that an expression such as `a.b[i].xy` is a part of; false if it is none.
inline Node variable_of(Node expression) {
    while (expression.kind() == NodeKind::Member || expression.kind() == NodeKind::Index ||
           expression.kind() == NodeKind::Group)
        expression = expression.first();
    return expression.kind() == NodeKind::Name ? expression : Node();
}

/// The token must be an identifier.
inline const Name& name_at(const Declaration& declaration, std::uint32_t token) {
    return declaration.names_in({token, token + 1}).front();
}

}  // namespace shaderpack
