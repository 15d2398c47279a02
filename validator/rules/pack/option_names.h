#pragma once

#include <optional>
#include <string_view>

#include "compiler/pack/pack.h"

namespace shaderpack {

/// Whether Iris found the option, but dropped it for having two defaults. That has a rule of its
/// own.
bool is_dropped_option(const Pack& pack, std::string_view name);

/// Whether a finding already says why Iris does not see its declaration as an option.
bool is_unseen_option(const Diagnostics& diagnostics, std::string_view name);

/// Whether no GLSL has the word, even in a comment.
bool is_gone_from_code(const Pack& pack, std::string_view name);

/// Makes these edits the fix of an unknown-option finding that has no better advice.
void offer_to_drop(Diagnostic& diagnostic, const Pack& pack, std::string_view name,
                   std::vector<Edit> edits);

/// Takes a name off every screen.
std::vector<Edit> edits_to_hide(const Pack& pack, std::string_view name);

/// Empty unless a word of a list holds a tab or starts a comment.
std::string_view why_word_is_cut_wrongly(std::string_view word);

/// The unknown-option warning for `name`, a view into `list`. `effect` completes "`X` is not an
/// option, so ...".
Diagnostic describe_unknown_option(const Pack& pack, const LocatedText& list, std::string_view name,
                                   const char* effect);

/// The macros that the menu lets a player change, in the order of their declarations.
std::vector<const Option*> adjustable_options(const Pack& pack);

/// The text of `en_us.lang`, which every language falls back on. Empty if there is none.
std::string english_labels(const Pack& pack);

Fact quoted_options(std::span<const Option* const> options);

/// Points a diagnostic at the first option's declaration.
Diagnostic about_options(const Pack& pack, std::span<const Option* const> options,
                         Diagnostic diagnostic);

/// A line that declares a macro or a constant, read more loosely than Iris reads options.
struct LooseDeclaration {
    std::string_view name;
    std::string_view value;    ///< Empty for a switch.
    std::string_view comment;  ///< From its slashes.
    bool is_constant = false;
    bool is_commented_out = false;
};

std::optional<LooseDeclaration> read_loose_declaration(std::string_view line);

/// Why Iris does not take a declaration for an option, as a clause.
std::string why_not_an_option(const LooseDeclaration& declaration);

}  // namespace shaderpack
