#include "validator/report/repository_path.h"

namespace shaderpack {

namespace fs = std::filesystem;

std::optional<fs::path> repository_root(fs::path folder) {
    for (std::error_code unreadable; !fs::exists(folder / ".git", unreadable);
         folder = folder.parent_path()) {
        if (!folder.has_relative_path()) return std::nullopt;
    }
    return folder;
}

RepositoryPaths::RepositoryPaths(const fs::path& pack_folder) {
    if (pack_folder.empty()) return;
    const fs::path pack = fs::canonical(pack_folder);
    const fs::path root = repository_root(pack).value_or(fs::canonical(fs::current_path()));
    const fs::path relative = pack.lexically_relative(root);
    if (!relative.empty() && *relative.begin() != "..") prefix_ = relative;
}

std::string RepositoryPaths::of(std::string_view file) const {
    return (prefix_ / file).lexically_normal().generic_string();
}

}  // namespace shaderpack
