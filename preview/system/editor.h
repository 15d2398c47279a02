#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/source/source_map.h"

namespace shaderpack::preview {

/// The words that open a place of the pack in `folder`. `editor` is a command, in which {file},
/// {line} and {column} are filled in. Without those, they are added as that editor takes them.
std::vector<std::string> editor_command(std::string_view editor,
                                        const std::filesystem::path& folder, const Place& place);

/// An empty `editor` means that of VISUAL or EDITOR, or else the first usual one that is installed.
/// Throws `Failure`.
void open_in_editor(const std::string& editor, const std::filesystem::path& pack,
                    const Place& place);

}  // namespace shaderpack::preview
