#pragma once

#include <string_view>
#include <vector>

#include "compiler/pack/pack.h"

/// What the rules on the several kinds of properties file have in common.
namespace shaderpack {

/// Whether `part` is inside a conditional branch that `other` is outside of. An entry that
/// overrides another only under a condition does so on purpose.
bool is_more_conditional(const LexedFile& file, Location part, Location other);

/// An entry, and the later one with the same key that replaces it.
struct Replacement {
    const Property* lost;
    const Property* kept;
};

/// The replacements that change the value. If the properties came from preprocessing `file`, those
/// that override on purpose are left out.
std::vector<Replacement> find_replacements(const Properties& properties,
                                           const LexedFile* file = nullptr);

/// The duplicate-key warning, at the entry that wins.
Diagnostic describe_replacement(const Replacement& replacement, const SourceMap& sources);

/// Whether the entry's line is not `key = value`. Java reads it as an entry all the same.
bool is_stray_line(const Property& entry, const SourceMap& sources);

/// A line that was meant to continue an entry.
struct StrayLine {
    const Property* line;
    const Property* owner;                 ///< The last entry before it.
    std::vector<const Property*> later{};  ///< The stray lines after it, up to the next entry.
};

/// The first line of each run of stray ones whose keys `is_known` does not accept.
std::vector<StrayLine> find_stray_lines(const Properties& properties, const SourceMap& sources,
                                        bool (*is_known)(std::string_view key));

/// The broken-continuation warning.
Diagnostic describe_stray_line(const StrayLine& stray, const SourceMap& sources);

/// For the place of a key that starts its line: offers to remove a `\` that joins it to the entry
/// above. Not across a directive, since other settings may need it there.
void offer_to_end_entry(Diagnostic& diagnostic, Location key, const SourceMap& sources);

/// The key as the file spells it, before any macro in it was expanded.
std::string_view written_key(const Property& entry, const SourceMap& sources);

/// For a key that is not as it was written.
std::string advice_on_expanded_key(std::string_view written);

}  // namespace shaderpack
