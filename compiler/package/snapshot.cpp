#include "compiler/package/snapshot.h"

#include "compiler/pack/presets.h"
#include "compiler/package/contents.h"
#include "compiler/package/file_kinds.h"
#include "compiler/package/path_patterns.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

/// As much of a pack's folder as can be listed. The command itself reports why the rest cannot.
PackFiles list_sources(const fs::path& pack, PathPatterns& shipped) {
    PackFiles files;
    try {
        files = PackFiles::open(pack);
        if (fs::exists(files.origin / "scenes")) add_folder(files, "scenes");
        files = with_preset_files(files);
        const Project project = read_project(files);
        shipped = ship_patterns(project);
        add_files_to_ship(files, project);
    } catch (const std::runtime_error&) {
        return files;
    }
    return files;
}

/// Other files at the root, such as a log of this very command, must not set off a run.
bool is_source(const std::string& name, const PathPatterns& shipped) {
    if (!contains(name, '/'))
        return name == project_file || name == baseline_file || is_notice(name) ||
               any_covers(shipped, name);
    return why_never_shipped(fs::path(name).filename().string()).empty();
}

}  // namespace

Snapshot take_snapshot(const WatchedPaths& paths) {
    Snapshot snapshot;
    const auto stamp = [&](const std::string& name, const fs::path& path) {
        std::error_code missing;
        for (const std::string& output : paths.outputs) {
            if (fs::equivalent(path, output, missing)) return;
        }
        if (const std::optional<FileStamp> now = stamp_of(path)) snapshot[name] = *now;
    };
    for (const std::string& input : paths.inputs) stamp(input, input);
    stamp(paths.pack.string(), paths.pack);
    if (std::error_code missing; !fs::is_directory(paths.pack, missing)) return snapshot;

    PathPatterns shipped;
    const PackFiles files = list_sources(paths.pack, shipped);
    for (const auto& [name, entry] : files.entries()) {
        if (is_source(name, shipped)) stamp(name, files.origin / name);
    }
    return snapshot;
}

std::vector<std::string> changes_between(const Snapshot& before, const Snapshot& after) {
    std::vector<std::string> names;
    for (const auto& [name, stamp] : after) {
        const auto old = before.find(name);
        if (old == before.end() || old->second != stamp) names.push_back(name);
    }
    for (const auto& [name, stamp] : before) {
        if (!after.contains(name)) names.push_back(name);
    }
    return names;
}

}  // namespace shaderpack
