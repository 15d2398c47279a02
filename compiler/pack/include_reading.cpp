#include "compiler/pack/include_reading.h"

#include <algorithm>
#include <utility>

#include "compiler/source/parallel.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr std::string_view keyword = "#include";

/// The path of an include line: everything after the keyword, less two quotes.
std::string_view included_path(std::string_view line, const Loader& loader) {
    std::string_view path = trim(line.substr(std::min(line.size(), keyword.size() + 1)));
    consume(path, "\"");
    if (loader.can(Capability::TextAfterInclude)) return path.substr(0, path.find('"'));
    if (path.ends_with('"')) path.remove_suffix(1);
    return path;
}

}  // namespace

ReadFile read_source(const PackFiles& files, const std::string& path, const Loader& loader) {
    ReadFile file{std::make_unique<SourceFile>(path, files.read_text(path), Encoding::Utf8)};
    file.invalid_utf8 = find_invalid_utf8(file.source->text());
    const auto& lines = file.source->lines();
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string_view line = trim(lines[index]);
        if (!line.starts_with(keyword)) continue;
        file.includes.push_back({index, included_path(line, loader), nullptr});
        file.included_paths.push_back(resolve_include(
            path, file.includes.back().path, loader.can(Capability::IncludeThroughParent)));
    }
    return file;
}

ReadFiles read_ahead(std::span<const std::string> roots, const PackFiles& files,
                     const Loader& loader, unsigned threads) {
    constexpr std::size_t reads_worth_a_thread = 16;
    ReadFiles read;
    std::vector<ReadFiles::iterator> next;
    const auto want = [&](const std::string& path) {
        if (!read.contains(path) && files.has(path)) next.push_back(read.try_emplace(path).first);
    };
    std::for_each(roots.begin(), roots.end(), want);
    while (!next.empty()) {
        const std::vector<ReadFiles::iterator> layer = std::exchange(next, {});
        parallel_for(layer.size(),
                     std::min<std::size_t>(threads, layer.size() / reads_worth_a_thread + 1),
                     [&](std::size_t index, unsigned) {
                         layer[index]->second = read_source(files, layer[index]->first, loader);
                     });
        for (const auto& file : layer)
            std::for_each(file->second.included_paths.begin(), file->second.included_paths.end(),
                          want);
    }
    return read;
}

std::string resolve_include(std::string_view including_file, std::string_view path,
                            bool through_parent) {
    std::vector<std::string_view> parts = {"shaders"};
    if (!path.starts_with('/'))
        parts = split(including_file.substr(0, including_file.rfind('/')), '/');
    bool is_outside = false;
    for (const std::string_view part : split(path, '/')) {
        if (part == "." || part.empty()) continue;
        const bool comes_back = std::exchange(is_outside, part == ".." && parts.size() == 1) &&
                                through_parent && part == "shaders";
        if (part == ".." && parts.size() > 1) parts.pop_back();
        if (part != ".." && !comes_back) parts.push_back(part);
    }
    return join(std::vector<std::string>(parts.begin(), parts.end()), "/");
}

}  // namespace shaderpack
