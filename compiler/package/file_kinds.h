#pragma once

#include <string_view>

/// What a file or folder is, going by its name alone.
namespace shaderpack {

/// Whether a path from the pack's root is a licence, notice, credits or readme file there, or lies
/// in a folder of licences. The whole name counts, so `credits-emails.csv` is none.
bool is_notice(std::string_view path);

/// Whether a name at the pack's root starts as a notice's does.
bool resembles_notice(std::string_view name);

/// Why a file or folder of this name is never shipped, such as "a dotfile"; empty if it can be.
std::string_view why_never_shipped(std::string_view name);

/// Why players have no use for a file or folder of this name, such as "an art source"; empty if
/// they may have.
std::string_view why_only_for_authors(std::string_view name, bool is_folder);

}  // namespace shaderpack
