#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace shaderpack::lsp {

/// The path of a `file:` URI, which may name a drive or a server. Empty for any other URI.
std::optional<std::filesystem::path> path_of_uri(std::string_view uri);

/// The URI of the folder that `path` starts from, given that of the file, in the editor's own
/// spelling: editors differ on `C:` and `c%3A`, and some do not know the other for the same file.
std::string folder_uri(std::string_view file_uri, std::string_view path);

std::string file_uri(std::string_view folder_uri, std::string_view path);

}  // namespace shaderpack::lsp
