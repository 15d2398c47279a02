#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shaderpack {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool is_word_character(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Spaces and control characters: what the loader trims from lines and values.
constexpr bool is_blank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

template <typename Range, typename Value>
bool contains(const Range& range, const Value& value) {
    return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

/// Appends `value` unless the list already has it.
template <typename T, typename Value>
void add_once(std::vector<T>& list, const Value& value) {
    if (!contains(list, value)) list.emplace_back(value);
}

inline bool has_text(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string_view trim(std::string_view text);

/// Removes `prefix` from the front of `text` if it is there.
bool consume(std::string_view& text, std::string_view prefix);

/// Splits at every separator as Java does: empty parts stay, except at the end.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The runs of non-blank characters.
std::vector<std::string_view> split_words(std::string_view text);

/// Each part of `text` that is `word` and has no word character on either side.
std::vector<std::string_view> find_whole_word(std::string_view text, std::string_view word);

std::string join(std::span<const std::string> parts, std::string_view separator);

/// "a, b and c", with at most `most` items before "and 4 more".
std::string list_in_words(std::span<const std::string> items, std::size_t most = 8);

/// "1 error", "2 errors".
std::string count_of(std::size_t count, std::string_view noun);

std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);

/// The whole of `text` as a decimal integer with an optional sign.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// The whole of `text` as a decimal number, with Java's optional `f` or `d` suffix.
std::optional<double> parse_number(std::string_view text);

/// The offset of the first byte that is not valid UTF-8.
std::optional<std::size_t> find_invalid_utf8(std::string_view text);

/// Valid UTF-8 with no control characters but tabs, so that it stays text in a terminal or log.
std::string printable(std::string_view text);

/// The number of characters in UTF-8 text.
std::size_t character_count(std::string_view text);

/// Finds the candidate that a misspelt word most likely meant.
class Suggestion {
public:
    explicit Suggestion(std::string_view word);

    void consider(std::string_view candidate);

    template <typename Range>
    Suggestion& among(const Range& candidates) {
        for (const auto& candidate : candidates) consider(candidate);
        return *this;
    }

    /// Empty if nothing was close.
    const std::string& best() const { return best_; }

    /// "did you mean `x`?", or empty.
    std::string question() const;

private:
    std::string word_;
    std::string folded_;
    std::string best_;
    std::size_t best_distance_;
};

}  // namespace shaderpack
