#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "compiler/source/hash.h"

namespace shaderpack {

struct Message;

/// What fills one gap of a message.
struct Fact {
    enum class Kind : std::uint8_t { Value, QuotedList, PlainList, Phrase };

    Fact() = default;
    explicit Fact(std::string_view value) : values{std::string(value)} {}
    explicit Fact(const std::string& value) : values{value} {}
    explicit Fact(char value) : values{std::string(1, value)} {}
    explicit Fact(std::integral auto value) : values{std::to_string(value)} {}
    explicit Fact(const char* literal);
    explicit Fact(const Message& phrase);
    template <typename Range>
    Fact(Kind list, const Range& names) : kind(list), values(std::begin(names), std::end(names)) {}

    std::string text() const;

    Kind kind = Kind::Value;
    std::vector<std::string> values;
    std::shared_ptr<const Message> words;
};

template <typename FormatString>
std::string_view pattern_of(const FormatString& words) {
#if FMT_VERSION >= 100000
    const fmt::string_view text = words.get();
#else
    const fmt::string_view text = words;
#endif
    return {text.data(), text.size()};
}

/// What a finding says: a pattern of words, and the facts that fill it. It becomes text only where
/// it is shown, and code that needs to know what a finding is about asks for its facts.
struct Message {
    Message() = default;
    /// Words with no facts. Braces in them are only braces.
    Message(const char* words) : pattern(words) {}
    /// Each `{}` takes a string, a whole number, a list, or further words as a literal or a
    /// `Message`.
    template <typename First, typename... Rest>
    Message(fmt::format_string<int, std::conditional_t<true, int, Rest>...> words,
            const First& first, const Rest&... rest)
        : pattern(pattern_of(words)), facts{Fact(first), Fact(rest)...} {}

    std::string text() const;
    /// The strings and numbers, in order. A rewording keeps them.
    std::vector<std::string> subjects() const;
    /// The members of its lists. Each is a fault of its own, which can be mended alone.
    std::vector<std::string> listed() const;
    Hash hash() const;

    /// Adds names that the words leave out, so that `listed` has all that the finding stands for.
    template <typename Range>
    Message& also_about(const Range& names) {
        if (facts.empty()) *this = Message("{}", *this);
        facts.emplace_back(Fact::Kind::PlainList, names);
        return *this;
    }
    Message& operator+=(const Message& more) { return *this = Message("{}{}", *this, more); }
    bool operator==(const Message& other) const { return hash() == other.hash(); }

    std::string pattern;
    std::vector<Fact> facts;
};

/// Worded as "`a`, `b` and `c`". A rule that merges many faults of one kind names them this way.
template <typename Range>
Fact quoted_names(const Range& names) {
    return {Fact::Kind::QuotedList, names};
}

/// Worded as "a, b and c".
template <typename Range>
Fact plain_names(const Range& names) {
    return {Fact::Kind::PlainList, names};
}

/// Words that were put together at run time, and say nothing that tells one fault from another.
inline Message mere_words(std::string text) {
    Message message;
    message.pattern = std::move(text);
    return message;
}

/// A message in someone else's words, such as a driver's.
inline Message verbatim(std::string_view text) {
    return {"{}", text};
}

}  // namespace shaderpack
