#pragma once

#include <map>

#include "compiler/frontend.h"
#include "renderer/gl/context.h"

namespace shaderpack {

/// Makes the macros that a pack sees true of the driver: its extensions, and on the generic `iris`
/// target its vendor too.
void fit_to_driver(Environment& environment, const Driver& driver);

/// Compiles and links programs on the installed driver, each distinct text once.
class DriverCheck {
public:
    explicit DriverCheck(bool software_only) : context_(software_only) {}

    const Driver& driver() const { return context_.driver(); }

    /// The driver's errors for every way that Iris patches the program, placed in the author's
    /// files. Call it on the thread that made this object.
    Diagnostics check(const Configuration& configuration, const Program& program);

private:
    GlContext context_;
    Frontend frontend_;
    std::map<std::vector<Hash>, Diagnostics> verdicts_;
};

}  // namespace shaderpack
