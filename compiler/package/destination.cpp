#include "compiler/package/destination.h"

#include <algorithm>

#include "compiler/pack/presets.h"
#include "compiler/package/file_kinds.h"
#include "compiler/package/path_patterns.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/links.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

/// `real_path` for as much of a path as exists, with the rest as written.
fs::path resolved(const fs::path& path) {
    if (!path.has_relative_path()) return path;
    if (fs::exists(path)) return real_path(path);
    const fs::path folder = resolved(path.parent_path());
    const fs::path name = path.filename();
    // Not `lexically_normal`, since MinGW's paths know nothing of network shares.
    const fs::path whole = name == ".."                  ? folder.parent_path()
                           : name.empty() || name == "." ? folder
                                                         : folder / name;
    // After a folder that is yet to be made, `..` can lead back to a link.
    return fs::exists(whole) ? real_path(whole) : whole;
}

bool is_source(const PackFiles& files, const fs::path& path) {
    const fs::path& root = files.origin;
    if (!files.is_folder) return is_at_or_below(path, root);
    const Project project = read_project(files);
    std::vector<fs::path> places = files.link_targets;
    for (const char* name : {"shaders", "tests", "scenes", project_file, baseline_file})
        places.push_back(root / name);
    if (const fs::path presets = root / presets_folder(project); !is_at_or_below(root, presets))
        places.push_back(presets);
    if (std::ranges::any_of(places,
                            [&](const fs::path& place) { return is_at_or_below(path, place); }))
        return true;
    if (!is_at_or_below(path, root)) return false;
    const std::string name =
        resolved(absolute(path)).lexically_relative(real_path(root)).generic_string();
    return is_notice(name) || (any_covers(ship_patterns(project), name) &&
                               !any_covers(exclude_patterns(project), name));
}

}  // namespace

bool is_at_or_below(const fs::path& file, const fs::path& place) {
    const fs::path real_place = resolved(absolute(place));
    std::error_code missing;
    for (fs::path path = resolved(absolute(file)); path.has_relative_path();
         path = path.parent_path()) {
        // On Windows two names of one file can differ in letter case.
        if (path == real_place || equivalent(path, real_place, missing)) return true;
    }
    return false;
}

void require_outside_sources(const PackFiles& files, const fs::path& path) {
    if (is_source(files, path))
        throw Failure("{} is part of the pack itself; write somewhere else", path.string());
}

void require_safe_output(const PackFiles& files, const fs::path& path, const OutputKind& kind) {
    require_outside_sources(files, path);
    if (!fs::is_regular_file(path)) return;
    // An empty file, as `mktemp` makes, has nothing to lose.
    const std::string old = read_file(path);
    if (!old.empty() && !(old.starts_with(kind.start) && has_text(old, kind.mark)))
        throw Failure(
            "{} exists and is not {}, so it was left alone; remove it, or write somewhere else",
            path.string(), kind.name);
}

fs::path zip_destination(const Pack& pack, const std::string& requested,
                         const std::string& variant) {
    const Project& project = pack.project;
    std::string name = project.name + (project.version.empty() ? "" : "-") + project.version +
                       (variant.empty() ? "" : "-") + variant + ".zip";
    std::replace_if(
        name.begin(), name.end(), [](char c) { return c == '/' || c == '\\' || c == ':'; }, '_');
    fs::path zip = requested.empty() ? fs::path("dist") / name : fs::path(requested);
    if (zip.extension() != ".zip")
        throw Failure("the game loads only a file that ends in .zip, not {}", zip.string());
    require_safe_output(pack.files, zip, zip_output);
    return zip;
}

}  // namespace shaderpack
