#pragma once

#include <string>
#include <string_view>

#include "compiler/findings/diagnostic.h"

/// The edits that fixes are made of. A `\n` in one becomes the file's own line ending.
namespace shaderpack {

/// What a place covers, and the parts of its line on each side. They are views into its line.
std::string_view text_at(const Place& place);
std::string_view text_before(const Place& place);
std::string_view text_after(const Place& place);
std::string indentation_of(const Place& place);

/// The place of a view into the line of `place`.
Place on_line_of(const Place& place, std::string_view part);

Edit insert_before(const Place& place, std::string text);
Edit insert_after(const Place& place, std::string text);
/// The new line is indented as that of `place`, like the next.
Edit add_line_above(const Place& place, std::string_view line);
Edit add_line_below(const Place& place, std::string_view line);
/// With the blanks before it, unless they are the line's indentation.
Edit remove_word(const Place& place);
/// With its ending.
Edit remove_line(const Place& place);

/// For a fault at the start of a file.
void offer_without_byte_order_mark(Diagnostic& diagnostic);

/// The `\` that ends the line of `place`, with the blanks around it; empty if there is none.
std::string_view continuation_of(const Place& place);

}  // namespace shaderpack
