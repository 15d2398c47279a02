#include "compiler/source/links.h"

namespace shaderpack {

bool may_be_link(const std::filesystem::directory_entry& entry) {
    return entry.is_symlink();
}

std::filesystem::path real_path(const std::filesystem::path& path) {
    return std::filesystem::canonical(path);
}

}  // namespace shaderpack
