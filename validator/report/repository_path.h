#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace shaderpack {

/// The nearest folder at or above an absolute path that has `.git`.
std::optional<std::filesystem::path> repository_root(std::filesystem::path folder);

/// Gives a pack's files the paths that a code host knows them by.
class RepositoryPaths {
public:
    /// The root is the nearest folder at or above the pack that has `.git`. Failing that it is the
    /// current folder, if the pack is inside it, and otherwise the pack. `pack_folder` is empty for
    /// a zip.
    explicit RepositoryPaths(const std::filesystem::path& pack_folder);

    /// `file` is from the pack's root. The result has `/` between folders.
    std::string of(std::string_view file) const;

private:
    std::filesystem::path prefix_;
};

}  // namespace shaderpack
