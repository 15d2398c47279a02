#include "compiler/package/contents.h"

#include <algorithm>

#include "compiler/pack/presets.h"
#include "compiler/package/file_kinds.h"
#include "compiler/package/loaded_files.h"
#include "compiler/package/path_patterns.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "compiler/source/zip_reader.h"

namespace shaderpack {

namespace {

/// Why a file stays out, and the start of its path that this is true of.
struct Objection {
    std::string reason;
    std::string_view subject;
};

class ContentsChooser {
public:
    explicit ContentsChooser(const Pack& pack)
        : shipped_(ship_patterns(pack.project)),
          excluded_(exclude_patterns(pack.project)),
          loaded_(pack),
          all_(pack.files) {
        add_files_to_ship(all_, pack.project);
    }

    Contents choose() const {
        for (const PathPattern& pattern : shipped_) {
            if (!covers_a_file(pattern))
                throw Failure("{}: `{}` is listed in `ship` but does not exist", project_file,
                              pattern.written);
        }
        Contents contents;
        contents.files.origin = all_.origin;
        for (const PathPattern& pattern : excluded_) {
            if (!covers_a_file(pattern)) contents.idle_exclusions.push_back(pattern.written);
        }
        for (const auto& [path, entry] : all_.entries()) {
            if (is_offered(path)) {
                require_exclusions_in_case(path);
                place(path, entry, contents);
            } else if (!contains(path, '/') && resembles_notice(path) &&
                       !any_covers(excluded_, path)) {
                contents.left_out.push_back(path +
                                            " (not a usual name for a notice; `ship` can add it)");
            }
        }
        return contents;
    }

private:
    bool covers_a_file(const PathPattern& pattern) const {
        return std::ranges::any_of(all_.entries(),
                                   [&](const auto& file) { return pattern.covers(file.first); });
    }

    bool is_offered(std::string_view path) const {
        return path.starts_with("shaders/") || is_notice(path) ||
               (!path.starts_with("../") &&
                (any_covers(shipped_, path) || loaded_.needed.contains(std::string(path))));
    }

    /// On Windows and macOS, an author has no reason to expect that case matters.
    void require_exclusions_in_case(std::string_view path) const {
        if (any_covers(excluded_, path)) return;
        for (PathPattern pattern : excluded_) {
            for (std::string& part : pattern.parts) part = to_lower(part);
            if (pattern.covers(to_lower(path)))
                throw Failure("{}: `{}` in `exclude` misses {} by letter case; add that spelling",
                              project_file, pattern.written, path);
        }
    }

    /// A loader's need, or a `ship` entry that goes as far as the name, outweighs what a name
    /// suggests.
    Objection object_to(std::string_view path, bool is_loaded) const {
        const std::vector<std::string_view> names = split(path, '/');
        for (std::size_t index = 0; index < names.size(); ++index) {
            const std::string_view name = names[index];
            const auto names_it = [&](const PathPattern& pattern) {
                return pattern.parts.back() != "**" && pattern.matched_parts(path) > index;
            };
            std::string_view reason = why_never_shipped(name);
            if (reason.empty() && !is_loaded && std::ranges::none_of(shipped_, names_it))
                reason = why_only_for_authors(name, index + 1 < names.size());
            if (!reason.empty())
                return {std::string(reason), {path.data(), name.data() + name.size()}};
        }
        return {any_covers(excluded_, path) ? "excluded by shaderpack.toml" : "", path};
    }

    Objection object_to_link(std::string_view path, std::string_view target, bool is_loaded) const {
        if (target == "..") return {"a link to outside the pack", path};
        std::string reason = object_to(target, is_loaded).reason;
        if (reason.empty() && !is_loaded && !is_offered(target) && !is_notice(path))
            reason = "not shipped itself";
        return {reason.empty() ? "" : fmt::format("a link to {}, {}", target, reason), path};
    }

    void place(const std::string& path, const PackFiles::Entry& entry, Contents& contents) const {
        const bool is_loaded = loaded_.has(path);
        Objection objection = object_to(path, is_loaded);
        if (objection.reason.empty() && !entry.linked_path.empty())
            objection = object_to_link(path, entry.linked_path, is_loaded);
        if (objection.reason.empty()) {
            contents.files.add(path, entry);
            if (!is_loaded) contents.extras.push_back(path);
        } else if (loaded_.needed.contains(path)) {
            contents.diagnostics.push_back(
                error(Rule::UnshippableFile, {path},
                      Message("the pack needs this file, but it is {}", objection.reason),
                      "give it an ordinary name and place under `shaders/`"));
        } else {
            std::string line = fmt::format("{} ({})", objection.subject, objection.reason);
            if (contents.left_out.empty() || contents.left_out.back() != line)
                contents.left_out.push_back(std::move(line));
        }
    }

    PathPatterns shipped_;
    PathPatterns excluded_;
    LoadedFiles loaded_;
    PackFiles all_;
};

void add_preset_lines(const Pack& pack, PackFiles& files) {
    std::string lines;
    for (const Profile& profile : pack.profiles) {
        // A zip that was built with its presets in it has the lines already.
        if (profile.is_preset && pack.raw_properties.find("profile." + profile.name) == nullptr)
            lines += profile_line(profile, pack.options) + '\n';
    }
    if (lines.empty()) return;
    // The blank line ends any entry that the file leaves continued.
    const std::string before =
        files.has(shader_properties_path) ? files.read_text(shader_properties_path) + "\n\n" : "";
    files.add_text(shader_properties_path, before + lines);
}

}  // namespace

void add_files_to_ship(PackFiles& files, const Project& project) {
    if (!files.is_folder) return;
    const PathPatterns patterns = ship_patterns(project);
    for (const PathPattern& pattern : patterns) {
        const std::string start = pattern.fixed_start();
        if (!start.empty() && exists_as_spelt(files.origin, start)) add_folder(files, start);
    }
    for (const auto& entry : std::filesystem::directory_iterator(files.origin)) {
        const std::string name = entry.path().filename().string();
        const auto may_reach_in = [&](const PathPattern& pattern) {
            return pattern.fixed_start().empty() && why_never_shipped(name).empty() &&
                   why_only_for_authors(name, true).empty() &&
                   PathPattern{"", {pattern.parts[0]}}.covers(name);
        };
        if (is_notice(name + '/') || std::ranges::any_of(patterns, may_reach_in))
            add_folder(files, name);
    }
}

void require_loadable(const std::filesystem::path& zip, const Pack& source) {
    const Pack zipped(read_zip(zip), source.environment, source.threads);
    for (const Diagnostic& fault : zipped.diagnostics) {
        const auto is_same = [&](const Diagnostic& old) {
            return old.rule == fault.rule && old.place.file == fault.place.file;
        };
        if (fault.severity == Severity::Error && std::ranges::none_of(source.diagnostics, is_same))
            throw Failure("the zip would not load, so it was not written: {}: {}", fault.place.file,
                          fault.message.text());
    }
}

Contents choose_contents(const Pack& pack) {
    Contents contents = ContentsChooser(pack).choose();
    add_preset_lines(pack, contents.files);
    return contents;
}

}  // namespace shaderpack
