#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "compiler/findings/diagnostic.h"
#include "compiler/pack/construct.h"
#include "compiler/pack/program_table.h"
#include "compiler/preprocess/preprocessed.h"
#include "compiler/syntax/syntax_store.h"

namespace shaderpack {

struct Extension {
    Symbol name;
    Symbol behaviour;
    Location location;
};

/// The syntax of one stage, as written or after lowering. Its declarations belong to a
/// `SyntaxStore`.
struct StageTree {
    Stage stage = Stage::Vertex;
    int version = 0;
    Symbol profile;  ///< May be empty.
    Location version_location;
    Keywords keywords = Keywords::All;
    std::vector<Extension> extensions;
    /// What the driver lets through in this stage although glslang objects.
    Constructs tolerated;
    /// The loader writes the text anew, with an `f` on every decimal, before the driver sees it.
    bool is_reprinted = false;
    bool keeps_unused_functions = false;  ///< Its loader does not delete them.
    std::vector<Item> items;
    std::shared_ptr<const Preprocessed> source;
    const SourceFile* file = nullptr;  ///< The program's own file for this stage.

    /// Of the stage, version, extensions and what is tolerated.
    Hash header_hash() const;
    /// Of all that a compiler would see.
    Hash hash() const;
};

/// Whether an `#extension` line turns this one on.
bool enables(const StageTree& tree, Symbol extension);

/// A token of a stage.
struct Site {
    std::uint32_t item = no_index;
    std::uint32_t token = 0;

    auto operator<=>(const Site&) const = default;
};

/// Parses a preprocessed stage. Where Iris would refuse its syntax or its `#version`, this reports
/// the first fault and returns nothing.
std::optional<StageTree> parse_stage(std::shared_ptr<const Preprocessed> source, Stage stage,
                                     const SourceFile& file, SyntaxStore& store,
                                     const SourceMap& sources, Diagnostics& diagnostics);

/// Points a diagnostic at the author's text behind a token, with its macro and include chains. For
/// text that the loader added, and for no site, it points at the stage's own file.
void point_at(Diagnostic& diagnostic, const StageTree& tree, Site site, const SourceMap& sources);

/// Where `point_at` would point.
Place place_of(const StageTree& tree, Site site, const SourceMap& sources);

/// The functions whose name appears nowhere else in the stage, sorted. Iris deletes them in one
/// pass, so one that only dead code calls is kept.
std::vector<Symbol> unused_function_names(const StageTree& tree);

/// Where a stage first declares a global; `item` is `no_index` if it does not.
Site find_declaration(const StageTree& tree, Symbol name);

}  // namespace shaderpack
