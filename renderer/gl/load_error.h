#pragma once

#include "compiler/source/diagnostic.h"

namespace shaderpack {

/// The pack cannot run on this driver, as it would not in the game. The renderer's entry points
/// catch it and hand back its diagnostics.
struct LoadError {
    Diagnostics diagnostics;
};

/// For a pack that asks for more than the driver has.
inline LoadError over_limit(std::string message) {
    return {{error("driver-limit", {}, std::move(message))}};
}

}  // namespace shaderpack
