#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <set>

#include "compiler/selection.h"

namespace shaderpack {

enum class EmitKind : std::uint8_t { Preprocessed, Glsl };

using WrittenFiles = std::set<std::filesystem::path>;

/// `<profile>/<dimension>`, in names that suit every system.
std::filesystem::path emitted_folder(const Setup& setup, const Dimension& dimension);

/// Such as `composite2.frag`, for the stage at a position in the program.
std::string emitted_name(const Program& program, std::size_t stage);

/// Throws `Failure` if the folders for a plan below `folder` would be among the pack's sources, or
/// if two profiles would share one.
void require_safe_folders(const Plan& plan, const std::filesystem::path& folder);

/// Removes the stages with this further extension, such as ".spv", that an earlier run left in the
/// plan's folders. Their programs no longer compile, or are gone.
void remove_stale_stages(const Plan& plan, const std::filesystem::path& folder,
                         std::string_view extension, const WrittenFiles& current);

/// Writes `<folder>/<profile>/<dimension>/<program>.<vert|frag|...>` for every stage that gets as
/// far as `kind`, and returns their paths. A program that Iris patches in several ways is written
/// in its main one.
WrittenFiles emit_stages(const Plan& plan, EmitKind kind, const std::filesystem::path& folder,
                         unsigned threads);

}  // namespace shaderpack
