#pragma once

#include <vector>

#include "editors/lsp/analysis.h"

/// Names in properties, language files and presets. These are read by line, so that inactive
/// branches and repeated keys count too.
namespace shaderpack::lsp {

/// What a word names, going by where it stands.
enum class Subject : std::uint8_t {
    Nothing,  ///< It is in a comment or a label's text.
    Name,     ///< An option or a uniform.
    Screen,
    Profile,
};

/// `before` is its line up to the word.
Subject subject_after(std::string_view before, FileKind kind);

/// The key of a properties line, if the cursor is in it.
std::string_view key_at(const Cursor& cursor);

struct Mention {
    Span span;
    /// The key of a screen, a profile or a custom uniform, or a preset's file.
    bool is_definition;
};

std::vector<Mention> find_mentions(Analysis& analysis, Subject subject, std::string_view name);

}  // namespace shaderpack::lsp
