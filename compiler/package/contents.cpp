#include "compiler/package/contents.h"

#include <algorithm>

#include "compiler/pack/presets.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using PathList = std::vector<std::string>;

/// The `ship` or `exclude` list, with its paths spelt as those of a pack's files are.
PathList paths_in(const PathList& list, std::string_view key) {
    PathList paths;
    for (const std::string& written : list) {
        std::string slashed = written;
        std::replace(slashed.begin(), slashed.end(), '\\', '/');
        const std::filesystem::path path = std::filesystem::path(slashed).lexically_normal();
        if (path.empty() || path.has_root_path() || *path.begin() == ".." || *path.begin() == ".") {
            throw Failure("{}: `{}` takes files and folders inside the pack, not `{}`",
                          project_file, key, written);
        }
        paths.push_back((path.has_filename() ? path : path.parent_path()).generic_string());
    }
    return paths;
}

bool is_listed(std::string_view path, const PathList& list) {
    return std::any_of(list.begin(), list.end(), [&](std::string_view entry) {
        std::string_view rest = path;
        return consume(rest, entry) && (rest.empty() || rest[0] == '/');
    });
}

bool has_file_or_folder(const PackFiles& files, const std::string& path) {
    return files.has(path) || !files.below(path).empty();
}

/// Empty if there is none.
std::string_view reason_to_leave_out(std::string_view path, const PackFiles::Entry& entry,
                                     const PathList& excluded) {
    for (const std::string_view part : split(path, '/')) {
        if (part.starts_with('.')) return "a dotfile";
        if (is_litter(part)) return "left by an editor or the system";
    }
    if (entry.outside_pack) return "a link to outside the pack";
    return is_listed(path, excluded) ? "excluded by shaderpack.toml" : "";
}

/// The pack's files with those of the `ship` list, which opening a folder does not look at.
PackFiles candidates(PackFiles files, const PathList& shipped) {
    for (const std::string& path : shipped) {
        if (files.is_folder && exists_as_spelt(files.origin, path)) add_folder(files, path);
        if (!has_file_or_folder(files, path))
            throw Failure("{}: `{}` is listed in `ship` but does not exist", project_file, path);
    }
    return files;
}

bool is_needed(const Pack& pack, const std::string& path) {
    std::string_view name = path;
    consume(name, "shaders/");
    const auto names_it = [&](const Property& entry) {
        const auto words = split_words(entry.value.text());
        return contains(words, name) || contains(words, '/' + std::string(name));
    };
    // Without preprocessing, a texture is seen whichever branch names it.
    const Properties& raw = pack.raw_properties;
    return pack.graph.find(path) != nullptr || pack.properties_file(name) != nullptr ||
           std::any_of(raw.entries.begin(), raw.entries.end(), names_it) ||
           std::any_of(raw.replaced.begin(), raw.replaced.end(), names_it);
}

void add_preset_lines(const Pack& pack, PackFiles& files) {
    std::string lines;
    for (const Profile& profile : pack.profiles) {
        if (profile.is_preset) lines += profile_line(profile, pack.options) + '\n';
    }
    if (lines.empty()) return;
    // The blank line ends any entry that the file leaves continued.
    const std::string before =
        files.has(shader_properties_path) ? files.read_text(shader_properties_path) + "\n\n" : "";
    files.add_text(shader_properties_path, before + lines);
}

}  // namespace

bool is_legal_or_readme(std::string_view path) {
    constexpr std::string_view stems[] = {"license", "licence", "copying",  "notice",
                                          "readme",  "credits", "unlicense"};
    const std::string name = to_lower(path);
    return !contains(name, '/') &&
           std::any_of(std::begin(stems), std::end(stems),
                       [&](std::string_view stem) { return name.starts_with(stem); });
}

bool is_litter(std::string_view part) {
    constexpr std::string_view endings[] = {"~",     ".swp", ".swo", ".bak",
                                            ".orig", ".rej", ".tmp", ".kate-swp"};
    constexpr std::string_view names[] = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx",
                                          "__pycache__"};
    const std::string name = to_lower(part);
    return contains(names, name) || (name.starts_with('#') && name.ends_with('#')) ||
           std::any_of(std::begin(endings), std::end(endings),
                       [&](std::string_view end) { return name.ends_with(end); });
}

Contents choose_contents(const Pack& pack) {
    Contents contents;
    contents.files.origin = pack.files.origin;
    const PathList shipped = paths_in(pack.project.ship, "ship");
    const PathList excluded = paths_in(pack.project.exclude, "exclude");
    const PackFiles all = candidates(pack.files, shipped);
    for (const std::string& path : excluded) {
        if (!has_file_or_folder(all, path)) contents.idle_exclusions.push_back(path);
    }
    for (const auto& [path, entry] : all.entries()) {
        if (!path.starts_with("shaders/") && !is_legal_or_readme(path) && !is_listed(path, shipped))
            continue;
        const std::string_view reason = reason_to_leave_out(path, entry, excluded);
        if (reason.empty()) {
            contents.files.add(path, entry);
        } else if (is_needed(pack, path)) {
            contents.diagnostics.push_back(
                error(Rule::UnshippableFile, {path},
                      Message("the pack needs this file, but it is {}", reason),
                      "give it an ordinary name and place under `shaders/`"));
        } else {
            contents.left_out.push_back(fmt::format("{} ({})", path, reason));
        }
    }
    add_preset_lines(pack, contents.files);
    return contents;
}

}  // namespace shaderpack
