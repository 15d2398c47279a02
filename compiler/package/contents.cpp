#include "compiler/package/contents.h"

#include <algorithm>

#include "compiler/pack/presets.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr std::string_view properties_path = "shaders/shaders.properties";

bool is_listed(std::string_view path, const std::vector<std::string>& list) {
    return std::any_of(list.begin(), list.end(), [&](std::string_view entry) {
        if (entry.ends_with('/')) entry.remove_suffix(1);
        std::string_view rest = path;
        return consume(rest, entry) && (rest.empty() || rest[0] == '/');
    });
}

/// Empty if there is none.
std::string_view reason_to_leave_out(std::string_view path, const PackFiles::Entry& entry,
                                     const Project& project) {
    for (const std::string_view part : split(path, '/')) {
        if (part.starts_with('.')) return "a dotfile";
        if (is_litter(part)) return "left by an editor or the system";
    }
    if (entry.outside_pack) return "a link to outside the pack";
    return is_listed(path, project.exclude) ? "excluded by shaderpack.toml" : "";
}

/// The pack's files with those of the `ship` list, which opening a folder does not look at.
PackFiles candidates(const Pack& pack) {
    PackFiles files = pack.files;
    for (const std::string& wanted : pack.project.ship) {
        const std::filesystem::path path = std::filesystem::path(wanted).lexically_normal();
        if (path.empty() || path.has_root_path() || *path.begin() == ".." || *path.begin() == ".") {
            throw Failure("{}: `ship` takes files and folders inside the pack, not `{}`",
                          project_file, wanted);
        }
        const std::string name = (path.has_filename() ? path : path.parent_path()).generic_string();
        if (files.is_folder && exists_as_spelt(files.origin, name)) add_folder(files, name);
        if (!files.has(name) && files.below(name).empty()) {
            throw Failure("{}: `{}` is listed in `ship` but does not exist", project_file, wanted);
        }
    }
    return files;
}

/// Compares files and not their names, which on Windows can differ in letter case.
bool is_at_or_below(const std::filesystem::path& file, const std::filesystem::path& place) {
    std::error_code missing;
    for (auto path = weakly_canonical(absolute(file)); path.has_relative_path();
         path = path.parent_path()) {
        if (equivalent(path, place, missing)) return true;
    }
    return false;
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
        files.has(properties_path) ? files.read_text(properties_path) + "\n\n" : "";
    files.add_text(std::string(properties_path), before + lines);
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
    const PackFiles all = candidates(pack);
    for (const auto& [path, entry] : all.entries()) {
        if (!path.starts_with("shaders/") && !is_legal_or_readme(path) &&
            !is_listed(path, pack.project.ship))
            continue;
        const std::string_view reason = reason_to_leave_out(path, entry, pack.project);
        if (reason.empty()) {
            contents.files.add(path, entry);
        } else if (is_needed(pack, path)) {
            contents.diagnostics.push_back(
                error("unshippable-file", {path},
                      fmt::format("the pack needs this file, but it is {}", reason),
                      "give it an ordinary name and place under `shaders/`"));
        } else {
            contents.left_out.push_back(fmt::format("{} ({})", path, reason));
        }
    }
    add_preset_lines(pack, contents.files);
    return contents;
}

std::filesystem::path zip_destination(const Pack& pack, const std::string& requested,
                                      const std::string& variant) {
    namespace fs = std::filesystem;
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
