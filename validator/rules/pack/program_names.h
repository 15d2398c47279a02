#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/pack/pack.h"
#include "compiler/source/text.h"

namespace shaderpack {

/// Whether Iris, OptiFine or a mod has a program of this name, such as "composite2_a".
bool is_program_name(std::string_view name);

/// The program name that `name` most likely meant.
Suggestion suggest_program(std::string_view name);

/// Whether there is a file for a program's path without extension, such as "world0/composite2".
bool has_program_file(const Pack& pack, std::string_view path);

/// Whether `path` ends in the name of a program that the pack has in none of its folders.
bool is_absent_program(const Pack& pack, std::string_view path);

/// "world0/composite2", or "composite2" for the root.
std::string program_path(std::string_view folder, std::string_view name);

/// The warning, if one is due, for an entry that disables `path`, a view into `text`. `is_handled`
/// says whether some other entry takes care of a path.
std::optional<Diagnostic> check_disabled_path(
    const Pack& pack, const LocatedText& text, std::string_view path,
    const std::function<bool(const std::string&)>& is_handled);

}  // namespace shaderpack
