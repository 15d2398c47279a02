#include "cli/lsp/pack_folder.h"

#include <memory>
#include <mutex>

#include "compiler/pack/dimensions.h"
#include "compiler/source/intercept_reads.h"
#include "compiler/source/limits.h"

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

/// The checks on both threads read through one of these.
class ReadFiles {
public:
    std::string read(const std::string& path, const PackFiles::Entry& entry) {
        if (entry.size > limits::source_bytes) return entry.read();
        const std::lock_guard lock(mutex_);
        const auto known = bytes_.find(path);
        return known != bytes_.end() ? known->second : bytes_[path] = entry.read();
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::string> bytes_;
};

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
    if (files_) return *files_;
    PackFiles& files = files_.emplace(PackFiles::open(paths_.pack));
    intercept_reads(files, std::bind_front(&ReadFiles::read, std::make_shared<ReadFiles>()));
    return files;
}

}  // namespace shaderpack::lsp
