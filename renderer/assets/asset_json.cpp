#include "renderer/assets/asset_json.h"

#include "compiler/source/text.h"
#include "renderer/assets/asset_limits.h"

namespace shaderpack {

AssetJson parse_asset_json(std::string_view text, std::string_view path) {
    if (text.size() > asset_limits::json_bytes)
        throw Failure("{} is over the limit of 4 MiB for one JSON file", path);
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (is_quoted && letter == '\\') ++at;
        if (letter == '"') is_quoted = !is_quoted;
        if (is_quoted) continue;
        // A quote in a comment must not hide what follows.
        if (text.substr(at, 2) == "//") at = std::min(text.find_first_of("\r\n", at), text.size());
        if (letter == '/' && text.substr(at, 2) == "/*")
            at = std::min(text.find("*/", at + 2), text.size()) + 1;
        depth +=
            (letter == '[' || letter == '{' ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0);
        if (depth > asset_limits::nesting)
            throw Failure("{} nests deeper than the limit of {}", path, asset_limits::nesting);
    }
    return AssetJson::parse(text, nullptr, true, true);
}

Failure json_failure(std::string_view path, const AssetJson::exception& error) {
    const std::string_view message = error.what();
    return Failure("{}: {}", path, printable(message.substr(message.find(']') + 2, 200)));
}

const AssetJson& member(const AssetJson& object, const char* key) {
    static const AssetJson nothing;
    const auto found = object.find(key);
    return found == object.end() ? nothing : *found;
}

}  // namespace shaderpack
