#pragma once

#include <map>
#include <optional>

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

    /// Where the driver disagrees with what has been `found` in a program: its own errors if there
    /// are none, and otherwise a note on each if it accepts the program. Call it on the thread that
    /// made this object.
    Diagnostics check(const Configuration& configuration, const Program& program,
                      const Diagnostics& found);

private:
    /// The driver's errors for every way that Iris patches the program, placed in the author's
    /// files. Nothing if Iris itself refuses it.
    std::optional<Diagnostics> ask(const Configuration& configuration, const Program& program);

    GlContext context_;
    Frontend frontend_;
    std::map<std::vector<Hash>, Diagnostics> verdicts_;
};

}  // namespace shaderpack
