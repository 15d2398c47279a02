#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/findings/diagnostic.h"
#include "compiler/syntax/stage_tree.h"
#include "compiler/syntax/value_type.h"

namespace shaderpack {

/// Makes edits to the author's text behind one declaration of a stage. Each gives none where a
/// token comes from a macro or from the loader, since the text there serves other code too.
struct WrittenCode {
    std::optional<Place> place_of(std::uint32_t token) const;

    std::vector<Edit> replace(std::uint32_t token, std::string text) const;
    std::vector<Edit> remove(std::uint32_t token) const;
    std::vector<Edit> append_to(std::uint32_t token, std::string text) const;
    /// For the token that names an `out` parameter.
    std::vector<Edit> make_inout(std::uint32_t parameter) const;
    /// For a function: makes these its first statements, a line each.
    std::vector<Edit> start_with(std::span<const std::string> statements) const;
    /// Gives an expression another type: `1` becomes `1.0`, and `i` becomes `float(i)`.
    std::vector<Edit> convert(Node value, std::string_view type) const;

    const StageTree& tree;
    std::uint32_t item;
    const SourceMap& sources;
};

/// `textureLod` for `texture2DLod`.
std::string core_lookup_name(std::string_view name);
/// Offers that, if the diagnostic is at the old name.
void offer_core_lookup(Diagnostic& diagnostic, std::string_view name);

/// Where the diagnostic is at a name that is reserved, offers to change it everywhere.
void offer_free_name(Diagnostic& diagnostic);

/// As "vec3(0.0)". Empty for an array, a structure or an opaque type.
std::string zero_of(const ValueType& type);

}  // namespace shaderpack
