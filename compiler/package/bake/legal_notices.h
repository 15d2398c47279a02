#pragma once

#include <span>
#include <string>

#include "compiler/pack/include_graph.h"

namespace shaderpack {

inline constexpr const char* legal_notices_path = "shaders/NOTICES.txt";

/// The comments of the graphs' files that speak of a copyright or a licence, each once, under the
/// names of its files. Baking drops comments, and many licences require these to stay.
std::string gather_legal_notices(std::span<const IncludeGraph* const> graphs);

}  // namespace shaderpack
