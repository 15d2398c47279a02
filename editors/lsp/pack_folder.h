#pragma once

#include <filesystem>
#include <optional>

#include "compiler/package/snapshot.h"
#include "compiler/source/pack_files.h"

namespace shaderpack::lsp {

/// The nearest folder above a file whose `shaders` folder holds programs.
std::optional<std::filesystem::path> find_pack_root(const std::filesystem::path& file);

/// A pack's files on disk, each read once for as long as none changes.
class PackFolder {
public:
    explicit PackFolder(WatchedPaths paths);

    /// Looks at the disk again, and returns whether anything has changed.
    bool refresh();

    /// Throws if the folder cannot be listed.
    const PackFiles& files();

private:
    WatchedPaths paths_;
    Snapshot snapshot_;
    std::optional<PackFiles> files_;
};

}  // namespace shaderpack::lsp
