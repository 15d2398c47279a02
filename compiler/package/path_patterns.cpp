#include "compiler/package/path_patterns.h"

#include <algorithm>
#include <filesystem>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {

namespace {

bool has_wildcard(std::string_view part) {
    return part.find_first_of("*?") != std::string_view::npos;
}

/// MinGW has no `fnmatch`.
bool name_matches(std::string_view pattern, std::string_view name) {
    // Whether the pattern so far matches each start of the name.
    std::vector<bool> reached(name.size() + 1);
    reached[0] = true;
    for (const char wanted : pattern) {
        std::vector<bool> next(reached.size());
        next[0] = wanted == '*' && reached[0];
        for (std::size_t at = 0; at < name.size(); ++at) {
            const bool continues_character = character_count(name.substr(at, 1)) == 0;
            next[at + 1] = wanted == '*'   ? next[at] || reached[at + 1]
                           : wanted == '?' ? (continues_character ? next[at] : reached[at])
                                           : reached[at] && wanted == name[at];
        }
        reached = std::move(next);
    }
    return reached.back();
}

PathPatterns read_patterns(const std::vector<std::string>& list, std::string_view key) {
    PathPatterns patterns;
    for (const std::string& written : list) {
        std::string slashed = written;
        std::replace(slashed.begin(), slashed.end(), '\\', '/');
        const std::filesystem::path path = std::filesystem::path(slashed).lexically_normal();
        if (path.empty() || path.has_root_path() || *path.begin() == ".." || *path.begin() == ".") {
            throw Failure("{}: `{}` takes files and folders inside the pack, not `{}`",
                          project_file, key, written);
        }
        PathPattern& pattern = patterns.emplace_back(PathPattern{written});
        for (const std::filesystem::path& part : path) {
            if (!part.empty()) pattern.parts.push_back(part.string());
        }
    }
    return patterns;
}

}  // namespace

std::size_t PathPattern::matched_parts(std::string_view path) const {
    const std::vector<std::string_view> names = split(path, '/');
    std::vector<std::size_t> ends = {0};
    for (const std::string& part : parts) {
        std::vector<std::size_t> next;
        if (part == "**") {
            for (std::size_t end = ends[0]; end <= names.size(); ++end) next.push_back(end);
        } else {
            for (const std::size_t end : ends) {
                if (end < names.size() && name_matches(part, names[end])) next.push_back(end + 1);
            }
        }
        if (next.empty()) return 0;
        ends = std::move(next);
    }
    return ends.back();
}

std::string PathPattern::fixed_start() const {
    return join({parts.begin(), std::ranges::find_if(parts, has_wildcard)}, "/");
}

PathPatterns ship_patterns(const Project& project) {
    return read_patterns(project.ship, "ship");
}

PathPatterns exclude_patterns(const Project& project) {
    PathPatterns patterns = read_patterns(project.exclude, "exclude");
    for (auto& [written, parts] : patterns) {
        if (parts.size() == 1 && has_wildcard(parts[0])) parts.insert(parts.begin(), "**");
    }
    return patterns;
}

bool any_covers(const PathPatterns& patterns, std::string_view path) {
    return std::ranges::any_of(patterns,
                               [&](const PathPattern& each) { return each.covers(path); });
}

}  // namespace shaderpack
