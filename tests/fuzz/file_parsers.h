#pragma once

#include <vector>

#include "tests/fuzz/parsers.h"

namespace shaderpack::testing {

/// For the files that commands read, each through its command.
std::vector<FuzzedParser> file_parsers();

}  // namespace shaderpack::testing
