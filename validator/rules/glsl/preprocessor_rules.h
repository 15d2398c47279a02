#pragma once

#include "compiler/pack/pack.h"
#include "compiler/pack/pack_outline.h"
#include "compiler/preprocess/preprocessed.h"

namespace shaderpack {

enum class TextKind : std::uint8_t { Glsl, Properties };

/// Reports what the preprocessor passed over. Iris only logs these; under OptiFine the driver
/// preprocesses GLSL, so there they are errors.
void report_oddities(const Preprocessed& text, TextKind kind, const PackOutline& pack,
                     Diagnostics& diagnostics);

/// Whether the condition of the first oddity only compares options with numbers, and goes the same
/// way without the fractions for every value that a player can choose.
bool has_harmless_decimals(std::span<const Oddity> oddities, const Preprocessed& text,
                           const SourceMap& sources);

/// Finds the names in conditions, taken or not, that nothing in the pack or the loader defines.
void check_unknown_macros(const Pack& pack, Diagnostics& diagnostics);

/// The `\` of each line comment, in a view of a file's text, that takes a line of code with it.
std::vector<Place> swallowing_comments(const SourceFile& file, std::string_view part);
void check_swallowed_lines(const Pack& pack, Diagnostics& diagnostics);

/// The `Diagnostic::cause` of whatever follows from one line.
std::string cause_at(const Place& place);

/// OptiFine follows includes only so deep.
void check_include_depth(const Pack& pack, Diagnostics& diagnostics);

}  // namespace shaderpack
