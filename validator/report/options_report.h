#pragma once

#include <string>

#include "compiler/pack/pack.h"

namespace shaderpack {

/// A pack's options and profiles, with the values that `settings` give them.
std::string options_as_text(const Pack& pack, const Settings& settings);
std::string options_as_json(const Pack& pack, const Settings& settings);

}  // namespace shaderpack
