#include "editors/lsp/pack_folder.h"

#include "compiler/pack/dimensions.h"

namespace shaderpack::lsp {
namespace {

namespace fs = std::filesystem;

/// Directly, or in the folder of a dimension. A folder of many packs may be called `shaders` too.
bool holds_programs(const fs::path& shaders) {
    std::error_code unreadable;
    PackFiles names;
    for (fs::recursive_directory_iterator entry(
             shaders, fs::directory_options::follow_directory_symlink, unreadable);
         entry != fs::recursive_directory_iterator(); entry.increment(unreadable)) {
        if (entry.depth() == 1) entry.disable_recursion_pending();
        names.add("shaders/" + entry->path().filename().string(), {});
    }
    return !program_files(names, "").empty();
}

}  // namespace

std::optional<fs::path> find_pack_root(const fs::path& file) {
    for (fs::path folder = file; folder.has_relative_path();) {
        folder = folder.parent_path();
        if (holds_programs(folder / "shaders")) return folder;
    }
    return std::nullopt;
}

PackFolder::PackFolder(WatchedPaths paths)
    : paths_(std::move(paths)), snapshot_(take_snapshot(paths_)) {}

bool PackFolder::refresh() {
    Snapshot now = take_snapshot(paths_);
    if (now == snapshot_) return false;
    snapshot_ = std::move(now);
    files_.reset();
    return true;
}

const PackFiles& PackFolder::files() {
    if (!files_) files_ = PackFiles::open(paths_.pack);
    return *files_;
}

}  // namespace shaderpack::lsp
