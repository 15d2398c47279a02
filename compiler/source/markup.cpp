#include "compiler/source/markup.h"

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack {

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        const bool is_special = c == '<' || c == '>' || c == '&' || c == '"' || c == '\'';
        escaped += is_special ? fmt::format("&#{};", int(c)) : std::string(1, c);
    }
    return escaped;
}

}  // namespace shaderpack
