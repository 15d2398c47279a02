#include "compiler/source/source_map.h"

#include <algorithm>
#include <limits>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// The length of the line ending that `rest` starts with, or 0.
std::size_t line_ending(std::string_view rest, Encoding encoding) {
    if (rest.starts_with("\r\n")) return 2;
    if (rest[0] >= '\n' && rest[0] <= '\r') return 1;
    if (encoding == Encoding::Latin1) return rest[0] == '\x85' ? 1 : 0;
    if (rest.starts_with("\xC2\x85")) return 2;
    return rest.starts_with("\xE2\x80\xA8") || rest.starts_with("\xE2\x80\xA9") ? 3 : 0;
}

}  // namespace

SourceFile::SourceFile(std::string path, std::string text, Encoding encoding)
    : path_(std::move(path)), text_(std::move(text)) {
    const std::string_view all = text_;
    std::size_t line_start = encoding == Encoding::Utf8 && all.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (std::size_t at = line_start; at < all.size(); ++at) {
        if (static_cast<signed char>(all[at]) > '\r') continue;
        if (const std::size_t ending = line_ending(all.substr(at), encoding)) {
            lines_.push_back(all.substr(line_start, at - line_start));
            line_start = at + ending;
            at = line_start - 1;
        }
    }
    if (line_start < all.size() || lines_.empty()) lines_.push_back(all.substr(line_start));
}

Place SourceFile::place_of(std::string_view part) const {
    const auto after = std::upper_bound(
        lines_.begin() + 1, lines_.end(), part.data(),
        [](const char* position, std::string_view line) { return position < line.data(); });
    const std::string_view line = *(after - 1);
    const auto offset = std::clamp<std::ptrdiff_t>(part.data() - line.data(), 0, std::ssize(line));
    const std::string_view span = line.substr(offset, part.size());
    return {.file = path_,
            .line = static_cast<std::uint32_t>(after - lines_.begin()),
            .column = static_cast<std::uint32_t>(character_count(line.substr(0, offset)) + 1),
            .length = static_cast<std::uint32_t>(character_count(span)),
            .line_text = std::string(line),
            .offset = static_cast<std::uint32_t>(span.data() - text_.data()),
            .bytes = static_cast<std::uint32_t>(span.size())};
}

const SourceFile& SourceMap::add(std::string path, std::string text, Encoding encoding) {
    return add(std::make_unique<SourceFile>(std::move(path), std::move(text), encoding));
}

const SourceFile& SourceMap::add(std::unique_ptr<SourceFile> file) {
    const std::string_view text = file->text();
    if (text.size() >= std::numeric_limits<std::uint32_t>::max() - next_.offset) {
        throw Failure("the pack's sources are over the limit of 4 GiB");
    }
    file->start_ = next_;
    next_ = next_ + (text.size() + 1);  // The end of a file is a location too.
    return *files_.emplace_back(std::move(file));
}

const SourceFile& SourceMap::file_at(Location location) const {
    return **std::prev(
        std::upper_bound(files_.begin(), files_.end(), location,
                         [](Location wanted, const auto& file) { return wanted < file->start(); }));
}

Place SourceMap::place(Location location, std::size_t bytes) const {
    if (!location) return {};
    const SourceFile& file = file_at(location);
    return file.place_of(file.text().substr(location.offset - file.start().offset, bytes));
}

}  // namespace shaderpack
