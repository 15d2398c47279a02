#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "compiler/pack/pack.h"

namespace shaderpack {

/// Whether writing `file` would replace `place` or add to it, through any links. Neither need
/// exist.
bool is_at_or_below(const std::filesystem::path& file, const std::filesystem::path& place);

/// What a command is asked to write.
struct OutputKind {
    std::string_view name;  ///< Such as "a PNG".
    /// What every such file starts with, or else holds somewhere.
    std::string_view start;
    std::string_view mark;
};

inline constexpr OutputKind zip_output{"a zip", "PK"};
inline constexpr OutputKind png_output{"a PNG", "\x89PNG"};
inline constexpr OutputKind webp_output{"a WebP", "RIFF", "WEBP"};
inline constexpr OutputKind pfm_output{"a PFM picture", "PF\n"};

/// Throws `Failure` if writing at or below `path` would replace or add to what an author keeps: the
/// pack's shaders, tests, scenes, presets and settings, and all that its zip would hold.
void require_outside_sources(const PackFiles& files, const std::filesystem::path& path);

/// As `require_outside_sources`, and also throws if `path` is a file of another kind.
void require_safe_output(const PackFiles& files, const std::filesystem::path& path,
                         const OutputKind& kind);

/// `requested`, or by default dist/<name>-<version>[-<variant>].zip. Throws `Failure` for a place
/// that is not safe.
std::filesystem::path zip_destination(const Pack& pack, const std::string& requested,
                                      const std::string& variant = {});

}  // namespace shaderpack
