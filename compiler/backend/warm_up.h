#pragma once

#include <future>

#include "compiler/source/pack_files.h"

namespace shaderpack {

/// Has glslang set up the built-ins of the pack's commonest GLSL version on another thread, which
/// takes about as long as loading the pack. Keep the result until the pack is checked.
std::future<void> warm_up_glslang(const PackFiles& files);

}  // namespace shaderpack
