#include "cli/lsp/uri.h"

#include <algorithm>
#include <charconv>

#include "compiler/source/text.h"
#include "validator/report/plain_text.h"

namespace shaderpack::lsp {
namespace {

std::u8string percent_decode(std::string_view text) {
    std::u8string decoded;
    while (!text.empty()) {
        unsigned char byte = 0;
        const bool is_escape =
            text[0] == '%' && text.size() >= 3 &&
            std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
        decoded += static_cast<char8_t>(is_escape ? byte : text[0]);
        text.remove_prefix(is_escape ? 3 : 1);
    }
    return decoded;
}

}  // namespace

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
    if (!consume(uri, "file:")) return std::nullopt;
    if (uri.starts_with("///")) uri.remove_prefix(2);
    if (uri.starts_with("//localhost/")) consume(uri, "//localhost");
    std::u8string path = percent_decode(uri);
    const bool has_drive = path.size() > 3 && path[0] == '/' && path[2] == ':' && path[3] == '/';
    if (has_drive) path.erase(0, 1);
    return std::filesystem::path(path);
}

std::string folder_uri(std::string_view file_uri, std::string_view path) {
    for (auto parts = std::count(path.begin(), path.end(), '/') + 1; parts > 0; --parts)
        file_uri = file_uri.substr(0, file_uri.rfind('/'));
    return std::string(file_uri);
}

std::string file_uri(std::string_view folder_uri, std::string_view path) {
    return std::string(folder_uri) + '/' + percent_encode(path, [](char c) {
               return !is_word_character(c) && !contains(std::string_view("/.-~"), c);
           });
}

}  // namespace shaderpack::lsp
