#include "compiler/preprocess/symbol.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "compiler/source/failure.h"
#include "compiler/source/hash.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::vector<std::string> built_in_type_names() {
    std::vector<std::string> names = {"double", "atomic_uint"};
    for (const std::string bits : {"8", "16", "32", "64"}) {
        names.push_back("int" + bits + "_t");
        names.push_back("uint" + bits + "_t");
        if (bits != "8") names.push_back("float" + bits + "_t");
    }
    for (const std::string size : {"2", "3", "4"}) {
        for (const std::string scalar : {"", "b", "i", "u", "d", "i8", "u8", "i16", "u16", "i32",
                                         "u32", "i64", "u64", "f16", "f32", "f64"}) {
            names.push_back(scalar + "vec" + size);
        }
        for (const std::string scalar : {"", "d", "f16", "f32", "f64"}) {
            for (const char* rows : {"", "x2", "x3", "x4"}) {
                names.push_back(scalar + "mat" + size + rows);
            }
        }
    }
    for (const std::string shape : {"1D", "2D", "3D", "Cube", "2DRect", "1DArray", "2DArray",
                                    "CubeArray", "Buffer", "2DMS", "2DMSArray"}) {
        for (const std::string scalar : {"", "i", "u"}) {
            names.push_back(scalar + "sampler" + shape);
            names.push_back(scalar + "image" + shape);
        }
        if (shape != "3D" && shape != "Buffer" && !has_text(shape, "MS")) {
            names.push_back("sampler" + shape + "Shadow");
        }
    }
    return names;
}

bool consume_any(std::string_view& text, std::string_view characters) {
    const std::size_t count = std::min(text.find_first_not_of(characters), text.size());
    text.remove_prefix(count);
    return count > 0;
}

SymbolKind number_kind(std::string_view spelling) {
    constexpr std::string_view digits = "0123456789";
    const std::string lower = to_lower(spelling);
    std::string_view rest = lower;
    bool is_float = false;
    if (consume(rest, "0x")) {
        if (!consume_any(rest, "0123456789abcdef")) return SymbolKind::Other;
    } else {
        consume_any(rest, digits);
        is_float = consume(rest, ".");
        consume_any(rest, digits);
        if (consume(rest, "e")) {
            is_float = true;
            consume_any(rest, "+-");
            if (!consume_any(rest, digits)) return SymbolKind::Other;
        }
    }
    if (rest == "f" || rest == "lf" || rest == "hf") return SymbolKind::Float;
    if (rest.empty()) return is_float ? SymbolKind::Float : SymbolKind::Integer;
    const bool is_integer =
        rest == "u" || rest == "l" || rest == "ul" || rest == "s" || rest == "us";
    return is_integer && !is_float ? SymbolKind::Integer : SymbolKind::Other;
}

SymbolKind kind_of(std::string_view text) {
    if (is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]))) {
        return number_kind(text);
    }
    return std::all_of(text.begin(), text.end(), is_word_character) ? SymbolKind::Identifier
                                                                    : SymbolKind::Other;
}

class Interner {
public:
    Interner() {
        add("", SymbolKind::Other, hash_of(""));
        vocabulary::for_each(
            [this](std::string_view text, SymbolKind kind) { add(text, kind, hash_of(text)); });
        // Not interned ahead of use, since what is interned chooses glslang's built-ins.
        for (const std::string& name : built_in_type_names()) types_.insert(hash_of(name));
    }

    Symbol intern(std::string_view text, Hash hash) {
        Shard& shard = shard_of(hash);
        const std::lock_guard lock(shard.mutex);
        const auto found = shard.symbols.find(hash);
        if (found != shard.symbols.end()) return found->second;
        return add(text, types_.contains(hash) ? SymbolKind::Type : kind_of(text), hash);
    }

    bool has(Hash hash) {
        Shard& shard = shard_of(hash);
        const std::lock_guard lock(shard.mutex);
        return shard.symbols.contains(hash);
    }

    // Needs no lock: a page never moves, and its entry was written before the symbol was handed
    // out.
    std::string_view text(std::uint32_t index) const {
        return (*pages_[index / page_size])[index % page_size];
    }

private:
    static constexpr std::size_t page_size = 4096;
    static constexpr std::size_t most_pages = 4096;
    using Page = std::array<std::string_view, page_size>;

    /// Threads that lex side by side seldom want the same one.
    struct alignas(64) Shard {
        std::mutex mutex;
        std::deque<std::string> texts;
        tsl::robin_map<Hash, Symbol> symbols;
    };

    Shard& shard_of(Hash hash) { return shards_[(hash >> 32) % shards_.size()]; }

    Symbol add(std::string_view text, SymbolKind kind, Hash hash) {
        const std::uint32_t index = count_++;
        const std::size_t page = index / page_size;
        if (page >= most_pages)
            throw Failure("the pack is over the limit of 16 million different words");
        std::call_once(page_made_[page], [&] { pages_[page] = std::make_unique<Page>(); });
        Shard& shard = shard_of(hash);
        (*pages_[page])[index % page_size] = shard.texts.emplace_back(text);
        return shard.symbols[hash] = Symbol(index, kind);
    }

    std::array<Shard, 32> shards_;
    std::atomic<std::uint32_t> count_ = 0;
    std::array<std::once_flag, most_pages> page_made_;
    std::array<std::unique_ptr<Page>, most_pages> pages_;
    tsl::robin_set<Hash> types_;
};

Interner& interner() {
    static Interner instance;
    return instance;
}

}  // namespace

Symbol Symbol::intern(std::string_view text) {
    // Nearly every token repeats a recent one, which spares the lock.
    struct Recent {
        Hash hash = 0;
        Symbol symbol;
    };
    thread_local std::array<Recent, 4096> recent;
    const Hash hash = hash_of(text);
    Recent& slot = recent[hash % recent.size()];
    if (slot.hash != hash) slot = {hash, interner().intern(text, hash)};
    return slot.symbol;
}

bool Symbol::is_interned(std::string_view text) {
    return interner().has(hash_of(text));
}

std::string_view Symbol::text() const {
    return interner().text(index());
}

std::int64_t leading_integer(Symbol number) {
    std::string_view text = number.text();
    const bool is_octal = number.kind() == SymbolKind::Integer && text.starts_with('0') &&
                          text.find_first_of("89") == std::string_view::npos;
    const int base = consume(text, "0x") || consume(text, "0X") ? 16 : is_octal ? 8 : 10;
    std::int64_t value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value, base);
    return value;
}

}  // namespace shaderpack
