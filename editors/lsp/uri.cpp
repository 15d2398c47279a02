#include "editors/lsp/uri.h"

#include <algorithm>

#include "compiler/source/text.h"
#include "validator/report/uri.h"

namespace shaderpack::lsp {

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
    if (!consume(uri, "file:")) return std::nullopt;
    if (uri.starts_with("///")) uri.remove_prefix(2);
    if (uri.starts_with("//localhost/")) consume(uri, "//localhost");
    const std::string bytes = unescape_uri(std::string(uri));
    std::u8string path(bytes.begin(), bytes.end());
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
    return std::string(folder_uri) + '/' + uri_path(path);
}

}  // namespace shaderpack::lsp
