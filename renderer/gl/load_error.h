#pragma once

#include "compiler/findings/diagnostic.h"

namespace shaderpack {

/// The pack cannot run on this driver, as it would not in the game. The renderer's entry points
/// catch it and hand back its diagnostics.
struct LoadError {
    Diagnostics diagnostics;
};

/// For a pack that asks for more than the driver has.
inline LoadError over_limit(Message message) {
    return {{error(Rule::DriverLimit, {}, std::move(message))}};
}

}  // namespace shaderpack
