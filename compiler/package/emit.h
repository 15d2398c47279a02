#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "compiler/selection.h"

namespace shaderpack {

enum class EmitKind : std::uint8_t { Preprocessed, Glsl };

/// Writes `<folder>/<profile>/<dimension>/<program>.<vert|frag|...>` for every stage that gets as
/// far as `kind`, and returns how many. A program that Iris patches in several ways is written in
/// its main one.
std::size_t emit_stages(const Plan& plan, EmitKind kind, const std::filesystem::path& folder,
                        unsigned threads);

}  // namespace shaderpack
