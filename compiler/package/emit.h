#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "compiler/selection.h"

namespace shaderpack {

enum class EmitKind : std::uint8_t { Preprocessed, Glsl };

/// `<profile>/<dimension>`, in names that suit every system.
std::filesystem::path emitted_folder(const Setup& setup, const Dimension& dimension);

/// Such as `composite2.frag`, for the stage at a position in the program.
std::string emitted_name(const Program& program, std::size_t stage);

/// Writes `<folder>/<profile>/<dimension>/<program>.<vert|frag|...>` for every stage that gets as
/// far as `kind`, and returns how many. A program that Iris patches in several ways is written in
/// its main one.
std::size_t emit_stages(const Plan& plan, EmitKind kind, const std::filesystem::path& folder,
                        unsigned threads);

}  // namespace shaderpack
