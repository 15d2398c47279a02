#include "compiler/pack/properties.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

#include <tsl/robin_map.h>
#include <utf8.h>

#include "compiler/findings/edits.h"
#include "compiler/preprocess/scanner.h"
#include "compiler/source/hash.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\f';
}

bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

class PropertiesParser {
public:
    explicit PropertiesParser(const LocatedText& source) : source_(source), text_(source.text()) {}

    Properties parse() {
        tsl::robin_map<Hash, std::size_t> positions;
        while (skip_to_entry()) {
            Property entry;
            read_into(entry.key,
                      [](char c) { return is_space(c) || c == '=' || c == ':' || is_line_end(c); });
            skip_spaces();
            if (!at_end() && (text_[at_] == '=' || text_[at_] == ':')) ++at_;
            skip_spaces();
            read_into(entry.value, [](char c) { return is_line_end(c); });

            const auto [position, is_new] =
                positions.emplace(hash_of(entry.key.text()), result_.entries.size());
            if (is_new) {
                result_.entries.push_back(std::move(entry));
            } else {
                result_.replaced.push_back(
                    std::exchange(result_.entries[position->second], std::move(entry)));
            }
        }
        return std::move(result_);
    }

private:
    bool at_end() const { return at_ >= text_.size(); }

    bool skip_to_entry() {
        for (skip_spaces(); !at_end(); skip_spaces()) {
            if (text_[at_] == '#' || text_[at_] == '!') {
                at_ = text_.find_first_of("\r\n", at_);
            } else if (is_line_end(text_[at_])) {
                ++at_;
            } else {
                return true;
            }
        }
        return false;
    }

    void skip_spaces() {
        do {
            while (!at_end() && is_space(text_[at_])) ++at_;
        } while (skip_continuation());
    }

    bool skip_continuation() {
        if (at_end() || text_[at_] != '\\') return false;
        if (at_ + 1 < text_.size() && !is_line_end(text_[at_ + 1])) return false;
        at_ += text_.substr(at_ + 1).starts_with("\r\n") ? 3 : 2;
        while (!at_end() && is_space(text_[at_])) ++at_;
        return true;
    }

    /// Reads up to the first character that `is_end` accepts and that is not escaped.
    template <typename IsEnd>
    void read_into(LocatedText& output, IsEnd is_end) {
        output.append("", source_.location(at_));
        while (!at_end()) {
            std::size_t end = at_;
            while (end < text_.size() && text_[end] != '\\' && !is_end(text_[end])) ++end;
            output.append(source_, at_, end);
            at_ = end;
            if (at_end() || text_[at_] != '\\') return;
            if (!skip_continuation()) read_escape(output);
        }
    }

    void read_escape(LocatedText& output) {
        const Location location = source_.location(at_);
        const char letter = text_[at_ + 1];
        at_ += 2;
        std::string decoded(1, letter);
        if (const auto index = std::string_view("tnrf").find(letter); index != std::string::npos) {
            decoded = "\t\n\r\f"[index];
        } else if (letter == 'u') {
            const std::string_view digits = text_.substr(at_, 4);
            unsigned code = 0;
            const char* end = std::from_chars(digits.begin(), digits.end(), code, 16).ptr;
            if (end - digits.begin() != 4 && !result_.bad_escape) result_.bad_escape = location;
            at_ += end - digits.begin();
            decoded.clear();
            utf8::unchecked::append(code, std::back_inserter(decoded));
        }
        output.append(decoded, location);
    }

    const LocatedText& source_;
    std::string_view text_;
    std::size_t at_ = 0;
    Properties result_;
};

/// A token of its own that is neither a letter nor a sign that C knows.
bool stops_preprocessor(std::string_view token) {
    return token.size() == 1 && !is_latin1_letter(token[0]) &&
           static_cast<unsigned char>(token[0]) > '~';
}

/// The character with the byte that Iris ends a line at, on the line that an editor shows.
Place place_of_cut(const SourceFile& file, std::size_t cut) {
    const std::string_view text = file.text();
    std::size_t start = cut;
    while (start > 0 && (text[start] & 0xC0) == 0x80 && (text[start - 1] & 0x80) != 0) --start;
    Place place = file.place_of(text.substr(start, 1));
    place.line_text += text.substr(cut, text.find_first_of("\r\n", cut) - cut);
    return place;
}

Diagnostic describe_truncation(Location location, const SourceMap& sources) {
    const SourceFile& file = sources.file_at(location);
    const Place place = sources.place(location, 1);
    if (file.text().starts_with("\xEF\xBB\xBF")) {
        Diagnostic diagnostic =
            warning(Rule::TruncatedProperties, place,
                    "this file starts with a byte-order mark, so Iris ignores all of it",
                    "save the file as UTF-8 without a byte-order mark (BOM)");
        offer_without_byte_order_mark(diagnostic);
        return diagnostic;
    }
    const std::string_view before = file.text().substr(0, location.offset - file.start().offset);
    const std::size_t line_end = before.find_last_of("\r\n\x85");
    const bool is_cut_line = line_end != std::string_view::npos && before[line_end] == '\x85';
    return warning(Rule::TruncatedProperties, is_cut_line ? place_of_cut(file, line_end) : place,
                   "Iris cannot read this character, and ignores the rest of the file",
                   is_cut_line ? "Iris reads the file as Latin-1, where one of its bytes ends the "
                                 "line, even in a comment; keep to ASCII"
                               : "keep to ASCII outside lines that start with `#`");
}

}  // namespace

void LocatedText::append(std::string_view text, Location location) {
    if (runs_.empty() || this->location(text_.size()) != location) {
        runs_.push_back({text_.size(), location});
    }
    text_ += text;
}

void LocatedText::append(const LocatedText& other, std::size_t begin, std::size_t end) {
    if (begin >= end) return;
    for (auto run = other.run_at(begin); begin < end; ++run) {
        const std::size_t stop = run + 1 == other.runs_.end() ? end : std::min(end, run[1].offset);
        append(std::string_view(other.text_).substr(begin, stop - begin), other.location(begin));
        begin = stop;
    }
}

std::vector<LocatedText::Run>::const_iterator LocatedText::run_at(std::size_t offset) const {
    if (offset >= runs_.back().offset) return runs_.end() - 1;
    return std::prev(
        std::upper_bound(runs_.begin(), runs_.end(), offset,
                         [](std::size_t at, const Run& run) { return at < run.offset; }));
}

Location LocatedText::location(std::size_t offset) const {
    if (runs_.empty()) return {};
    const Run& run = *run_at(offset);
    return run.location + (offset - run.offset);
}

Place LocatedText::place_of(std::string_view part, const SourceMap& sources) const {
    // A macro's value can be longer than its name, so the run's start is what is sure to be in the
    // file.
    const auto offset = static_cast<std::size_t>(part.data() - text_.data());
    if (runs_.empty() || !run_at(offset)->location) return {};
    const SourceFile& file = sources.file_at(run_at(offset)->location);
    return sources.place(std::min(location(offset), file.start() + file.text().size()),
                         part.size());
}

const Property* Properties::find(std::string_view key) const {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const Property& entry) { return entry.key.text() == key; });
    return found == entries.end() ? nullptr : &*found;
}

Properties parse_properties(const LocatedText& text) {
    return PropertiesParser(text).parse();
}

Properties parse_properties(const SourceFile& file) {
    const std::size_t skipped = file.lines()[0].data() - file.text().data();
    LocatedText text;
    text.append(file.text().substr(skipped), file.start() + skipped);
    return parse_properties(text);
}

LocatedText properties_text(const Preprocessed& file, const SourceMap& sources,
                            Diagnostics& diagnostics) {
    LocatedText text;
    for (const Token& token : file.tokens) {
        const Location location = file.site_of(token);
        const std::string_view spelling = token.symbol.text();
        if (stops_preprocessor(spelling)) {
            diagnostics.push_back(describe_truncation(location, sources));
            break;
        }
        if (token.space_before) text.append(" ", location);
        text.append(spelling, location);
    }
    return text;
}

void report_bad_escape(const Properties& properties, const SourceMap& sources,
                       Diagnostics& diagnostics) {
    if (!properties.bad_escape) return;
    diagnostics.push_back(error(Rule::InvalidProperty, sources.place(properties.bad_escape, 2),
                                "`\\u` must be followed by four hexadecimal digits",
                                "in a path, write `/` between folders"));
}

}  // namespace shaderpack
