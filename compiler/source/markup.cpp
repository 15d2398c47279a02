#include "compiler/source/markup.h"

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack {

std::string escape_markup(std::string_view text) {
    std::string escaped;
    std::string shown = printable(text);
    // U+FFFE and U+FFFF are no characters to XML. U+FFFD differs from them in its last byte.
    for (std::size_t at = 0; (at = shown.find("\xEF\xBF", at)) != std::string::npos; at += 3) {
        if (shown[at + 2] == '\xBE' || shown[at + 2] == '\xBF') shown[at + 2] = '\xBD';
    }
    for (const char c : shown) {
        const bool is_special = c == '<' || c == '>' || c == '&' || c == '"' || c == '\'';
        escaped += is_special ? fmt::format("&#{};", int(c)) : std::string(1, c);
    }
    return escaped;
}

}  // namespace shaderpack
