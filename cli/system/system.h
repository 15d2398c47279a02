#pragma once

#include "cli/console.h"

/// What the commands need that differs between Linux and Windows.
namespace shaderpack {

/// The standard streams, which from now on carry bytes unchanged. `color` and `interactive` say
/// whether each is a terminal that obeys escape codes.
Console open_standard_streams();

}  // namespace shaderpack
