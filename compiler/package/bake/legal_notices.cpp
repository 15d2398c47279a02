#include "compiler/package/bake/legal_notices.h"

#include <algorithm>
#include <map>

#include "compiler/source/text.h"

namespace shaderpack {

namespace {

/// Comments on adjacent lines count as one.
std::vector<std::string_view> comments_in(std::string_view text) {
    std::vector<std::string_view> comments;
    std::size_t end = 0;
    for (std::size_t at = text.find('/'); at != std::string_view::npos;
         at = text.find('/', std::max(at + 1, end))) {
        const bool is_block = text.substr(at).starts_with("/*");
        if (!is_block && !text.substr(at).starts_with("//")) continue;
        const std::string_view gap = text.substr(end, at - end);
        const std::size_t close =
            is_block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
        end = close == std::string_view::npos ? text.size() : close + (is_block ? 2 : 0);
        if (comments.empty() || !trim(gap).empty() || std::ranges::count(gap, '\n') > 1)
            comments.push_back(text.substr(at, 0));
        comments.back() = {comments.back().data(), text.data() + end};
    }
    return comments;
}

bool is_legal(std::string_view comment) {
    constexpr std::string_view marks[] = {"copyright", "license",         "licence",
                                          "\xC2\xA9",  "rights reserved", "permission is"};
    return std::ranges::any_of(marks, [lower = to_lower(comment)](std::string_view mark) {
        return has_text(lower, mark);
    });
}

}  // namespace

std::string gather_legal_notices(std::span<const IncludeGraph* const> graphs) {
    std::map<std::string_view, std::vector<std::string_view>> by_file;
    for (const IncludeGraph* graph : graphs) {
        for (const GraphFile& file : graph->files())
            by_file[file.source->path()] = comments_in(file.source->text());
    }
    std::vector<std::string_view> notices;
    std::map<std::string_view, std::vector<std::string>> files_with;
    for (const auto& [path, comments] : by_file) {
        for (const std::string_view comment : comments) {
            if (!is_legal(comment)) continue;
            add_once(notices, comment);
            add_once(files_with[comment], path);
        }
    }
    std::string text;
    for (const std::string_view notice : notices)
        text += "From " + join(files_with[notice], ", ") + ":\n\n" + std::string(notice) + "\n\n";
    return text;
}

}  // namespace shaderpack
