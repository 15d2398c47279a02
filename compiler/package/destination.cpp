#include "compiler/package/destination.h"

#include <algorithm>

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

fs::path zip_destination(const Pack& pack, const std::string& requested,
                         const std::string& variant) {
    const Project& project = pack.project;
    std::string name = project.name + (project.version.empty() ? "" : "-") + project.version +
                       (variant.empty() ? "" : "-") + variant + ".zip";
    std::replace_if(
        name.begin(), name.end(), [](char c) { return c == '/' || c == '\\' || c == ':'; }, '_');
    fs::path zip = requested.empty() ? fs::path("dist") / name : fs::path(requested);
    if (to_lower(zip.extension().string()) != ".zip")
        throw Failure("the game loads only a file that ends in .zip, not {}", zip.string());
    const fs::path& origin = pack.files.origin;
    std::vector<fs::path> sources{pack.files.is_folder ? origin / "shaders" : origin};
    for (const std::string& shipped : project.ship) sources.push_back(origin / shipped);
    for (const fs::path& source : sources) {
        if (is_at_or_below(zip, source))
            throw Failure("{} is part of the pack itself; write the zip somewhere else",
                          zip.string());
    }
    return zip;
}

}  // namespace shaderpack
