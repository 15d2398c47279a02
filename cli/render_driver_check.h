#pragma once

#include "cli/render_arguments.h"
#include "validator/check.h"

namespace shaderpack {

/// `check --driver`.
struct DriverArguments {
    void add(Command& command);

    /// Empty without `--driver`. Otherwise opens the driver, and makes `arguments` load the pack
    /// with the macros that are true of it. Throws `Failure` if there is no driver.
    ProgramCheck open(DrawingArguments& arguments, const Console& console) const;

    bool enabled = false;
};

}  // namespace shaderpack
