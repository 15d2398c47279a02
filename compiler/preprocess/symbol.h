#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace shaderpack {

enum class SymbolKind : std::uint8_t {
    Other,  ///< Anything that is not GLSL: stray characters, quoted text, comments, blanks.
    Punctuation,
    Integer,
    Float,
    // The kinds from here on are words, any of which a macro can be named.
    Identifier,
    Keyword,
    Qualifier,
    Type,
};

/// The text of a token, interned for the whole process so that comparing or hashing it is one
/// integer operation. Ids differ from run to run: never order output by them.
class Symbol {
public:
    constexpr Symbol() = default;
    constexpr Symbol(std::uint32_t index, SymbolKind kind)
        : id_(index << kind_bits | static_cast<std::uint32_t>(kind)) {}

    /// Safe to call from any thread.
    static Symbol intern(std::string_view text);
    static bool is_interned(std::string_view text);

    std::string_view text() const;
    constexpr std::uint32_t id() const { return id_; }
    /// Dense and from 0, for use in a `SymbolMap`.
    constexpr std::uint32_t index() const { return id_ >> kind_bits; }
    constexpr SymbolKind kind() const { return SymbolKind(id_ & ((1U << kind_bits) - 1)); }

    constexpr bool is_word() const { return kind() >= SymbolKind::Identifier; }
    constexpr bool is_number() const {
        return kind() == SymbolKind::Integer || kind() == SymbolKind::Float;
    }

    constexpr explicit operator bool() const { return id_ != 0; }
    // By value: clang 14 crashes when it describes a reference to a `_k` literal.
    friend constexpr auto operator<=>(Symbol, Symbol) = default;

private:
    static constexpr unsigned kind_bits = 3;
    std::uint32_t id_ = 0;
};

/// The digits that a number starts with, read as decimal, octal or hexadecimal.
std::int64_t leading_integer(Symbol number);

/// The words and signs that have the same id in every run, so that code can switch on them.
namespace vocabulary {

inline constexpr auto punctuation = std::to_array<std::string_view>(
    {"(",  ")",  "[",  "]",  "{",  "}",  ",",   ";",   ":",  "?",  ".",  "+",
     "-",  "*",  "/",  "%",  "<",  ">",  "!",   "~",   "&",  "|",  "^",  "=",
     "++", "--", "<<", ">>", "<=", ">=", "==",  "!=",  "&&", "||", "^^", "+=",
     "-=", "*=", "/=", "%=", "&=", "|=", "<<=", ">>=", "^=", "#",  "##", "..."});

inline constexpr auto keywords = std::to_array<std::string_view>(
    {"struct", "if", "else", "switch", "case", "default", "while", "do", "for", "continue", "break",
     "return", "discard", "demote", "precision", "true", "false"});

inline constexpr auto qualifiers = std::to_array<std::string_view>(
    {"const",     "in",         "out",           "inout",    "uniform",  "buffer",   "shared",
     "attribute", "varying",    "layout",        "centroid", "flat",     "smooth",   "invariant",
     "precise",   "highp",      "mediump",       "lowp",     "volatile", "sample",   "patch",
     "coherent",  "subroutine", "noperspective", "restrict", "readonly", "writeonly"});

inline constexpr auto types =
    std::to_array<std::string_view>({"void", "bool", "int", "uint", "float"});

inline constexpr auto identifiers = std::to_array<std::string_view>(
    {"main", "defined", "length", "__LINE__", "__FILE__", "__COUNTER__", "__VA_ARGS__"});

/// Calls `visit(text, kind)` for each entry, in the order of their indices, which start at 1.
template <typename Visit>
constexpr void for_each(Visit visit) {
    for (const auto text : punctuation) visit(text, SymbolKind::Punctuation);
    for (const auto text : keywords) visit(text, SymbolKind::Keyword);
    for (const auto text : qualifiers) visit(text, SymbolKind::Qualifier);
    for (const auto text : types) visit(text, SymbolKind::Type);
    for (const auto text : identifiers) visit(text, SymbolKind::Identifier);
}

/// A string literal as a template argument.
template <std::size_t Size>
struct Spelling {
    constexpr Spelling(const char (&literal)[Size]) {
        for (std::size_t i = 0; i < Size; ++i) text[i] = literal[i];
    }
    char text[Size]{};
};

}  // namespace vocabulary

/// `"("_k`: a symbol of the fixed vocabulary. Any other text does not compile.
template <vocabulary::Spelling Text>
constexpr Symbol operator""_k() {
    constexpr Symbol symbol = [] {
        Symbol found;
        std::uint32_t index = 0;
        vocabulary::for_each([&](std::string_view text, SymbolKind kind) {
            ++index;
            if (text == Text.text) found = Symbol(index, kind);
        });
        return found;
    }();
    static_assert(symbol.id() != 0, "not in the fixed vocabulary: use _sym");
    return symbol;
}

/// `"gl_Vertex"_sym`: any symbol, interned once.
template <vocabulary::Spelling Text>
Symbol operator""_sym() {
    static const Symbol symbol = Symbol::intern(Text.text);
    return symbol;
}

/// A table indexed by symbol that is as quick as an array and is cleared in the time it took to
/// fill. Absent symbols read as a default `T`.
template <typename T>
class SymbolMap {
public:
    const T& get(Symbol symbol) const {
        static const T absent{};
        return symbol.index() < slots_.size() ? slots_[symbol.index()].value : absent;
    }

    T& operator[](Symbol symbol) {
        if (symbol.index() >= slots_.size()) slots_.resize(symbol.index() * 3 / 2 + 256);
        Slot& slot = slots_[symbol.index()];
        if (!slot.written) keys_.push_back(symbol);
        slot.written = true;
        return slot.value;
    }

    /// The symbols that were written, in order.
    const std::vector<Symbol>& keys() const { return keys_; }

    void clear() {
        for (const Symbol symbol : keys_) slots_[symbol.index()] = {};
        keys_.clear();
    }

private:
    struct Slot {
        T value{};
        bool written = false;
    };
    std::vector<Slot> slots_;
    std::vector<Symbol> keys_;
};

}  // namespace shaderpack

template <>
struct std::hash<shaderpack::Symbol> {
    std::size_t operator()(shaderpack::Symbol symbol) const { return symbol.index(); }
};
