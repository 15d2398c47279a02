#include "compiler/source/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>
#include <numeric>

#include <fmt/core.h>
#include <utf8.h>

namespace shaderpack {
namespace {

template <typename Number>
std::optional<Number> parse_whole(std::string_view text) {
    if (text.size() > 1 && text[1] != '-') consume(text, "+");
    Number value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return value;
}

/// Edits between two words, counting a swap of neighbours as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replace = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replace});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row[b.size()];
}

/// No more than `edit_distance` in any letter case, and far cheaper: an edit mends at most one
/// character that `a` has too often, and one that `b` has.
std::size_t least_edits(std::string_view a, std::string_view b) {
    std::array<int, 32> surplus{};
    for (const char c : a) ++surplus[c & 31];
    std::size_t only_in_b = 0;
    for (const char c : b) only_in_b += --surplus[c & 31] < 0 ? 1 : 0;
    return std::max(only_in_b, only_in_b + a.size() - b.size());
}

std::string shift_letters(std::string_view text, char from, char to) {
    std::string result(text);
    for (char& c : result) {
        if (c >= from && c <= from + ('z' - 'a')) c = static_cast<char>(c - from + to);
    }
    return result;
}

}  // namespace

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

bool consume(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    while (!text.empty() && !parts.empty() && parts.back().empty()) parts.pop_back();
    return parts;
}

std::vector<std::string_view> find_whole_word(std::string_view text, std::string_view word) {
    const auto is_boundary = [&](std::size_t at) {
        return at >= text.size() || !is_word_character(text[at]);
    };
    std::vector<std::string_view> found;
    for (std::size_t at = text.find(word); at != std::string_view::npos;
         at = text.find(word, at + 1)) {
        if (is_boundary(at - 1) && is_boundary(at + word.size()))
            found.push_back(text.substr(at, word.size()));
    }
    return found;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.emplace_back(text.begin(), std::find_if(text.begin(), text.end(), is_blank));
    }
    return words;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
    std::string result;
    for (const std::string& part : parts) {
        if (&part != parts.data()) result += separator;
        result += part;
    }
    return result;
}

std::string list_in_words(std::span<const std::string> items, std::size_t most) {
    if (items.size() < 2) return join(items, "");
    if (items.size() > most + 1) {
        return fmt::format("{} and {} more", join(items.first(most), ", "), items.size() - most);
    }
    return join(items.first(items.size() - 1), ", ") + " and " + items.back();
}

std::string count_of(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string to_lower(std::string_view text) {
    return shift_letters(text, 'A', 'a');
}

std::string to_upper(std::string_view text) {
    return shift_letters(text, 'a', 'A');
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    return parse_whole<std::int64_t>(text);
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (!text.empty() && contains(std::string_view("fFdD"), text.back())) text.remove_suffix(1);
    // from_chars would also take "nan" and "infinity", which are names to the loader.
    if (std::none_of(text.begin(), text.end(), is_digit)) return std::nullopt;
    return parse_whole<double>(text);
}

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
    const auto* const invalid = utf8::find_invalid(text.begin(), text.end());
    if (invalid == text.end()) return std::nullopt;
    return invalid - text.begin();
}

std::string printable(std::string_view text) {
    constexpr char32_t replacement = 0xFFFD;
    std::string valid;
    // The library throws if the text ends within a character, so something must follow it.
    const std::string padded = std::string(text) + ' ';
    utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid), replacement);
    valid.pop_back();

    std::string result;
    for (auto next = valid.begin(); next != valid.end();) {
        const char32_t c = utf8::unchecked::next(next);
        const bool is_control = (c < 0x20 && c != '\t') || (c >= 0x7F && c < 0xA0);
        const bool reorders_text = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        utf8::append(is_control || reorders_text ? replacement : c, std::back_inserter(result));
    }
    return result;
}

std::size_t character_count(std::string_view text) {
    return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

// One edit is allowed for every four letters, up to three.
Suggestion::Suggestion(std::string_view word)
    : word_(word),
      folded_(to_lower(word)),
      best_distance_(std::min<std::size_t>(word.size() / 4, 3) + 1) {}

void Suggestion::consider(std::string_view candidate) {
    constexpr std::size_t longest_name = 200;
    const auto [shorter, longer] = std::minmax({candidate.size(), word_.size()});
    if (longer - shorter > best_distance_ || longer > longest_name || candidate == word_) return;
    if (least_edits(word_, candidate) > best_distance_) return;
    const std::size_t distance = edit_distance(folded_, to_lower(candidate));
    // Ties go to the first in the alphabet, so that the order of candidates does not matter.
    if (distance < best_distance_ || (distance == best_distance_ && candidate < best_)) {
        best_distance_ = distance;
        best_ = candidate;
    }
}

std::string Suggestion::question() const {
    return best_.empty() ? "" : fmt::format("did you mean `{}`?", best_);
}

}  // namespace shaderpack
