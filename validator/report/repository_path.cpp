#include "validator/report/repository_path.h"

namespace shaderpack {

namespace fs = std::filesystem;

RepositoryPaths::RepositoryPaths(const fs::path& pack_folder) {
    if (pack_folder.empty()) return;
    const fs::path pack = fs::canonical(pack_folder);
    fs::path root = pack;
    std::error_code unreadable;
    while (!fs::exists(root / ".git", unreadable) && root.has_relative_path())
        root = root.parent_path();
    if (!fs::exists(root / ".git", unreadable)) root = fs::canonical(fs::current_path());
    const fs::path relative = pack.lexically_relative(root);
    if (!relative.empty() && *relative.begin() != "..") prefix_ = relative;
}

std::string RepositoryPaths::of(std::string_view file) const {
    return (prefix_ / file).lexically_normal().generic_string();
}

}  // namespace shaderpack
