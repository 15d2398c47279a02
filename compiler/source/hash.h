#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace shaderpack {

/// Identifies content. Work is keyed on these, and equal hashes are taken as equal content.
using Hash = std::uint64_t;

Hash hash_bytes(const void* data, std::size_t size, Hash seed = 0);

template <typename T>
Hash hash_of(std::span<T> items, Hash seed = 0) {
    return hash_bytes(items.data(), items.size_bytes(), seed);
}

inline Hash hash_of(std::string_view text, Hash seed = 0) {
    return hash_bytes(text.data(), text.size(), seed);
}

/// Order-dependent mix of a hash and a further value.
Hash combine(Hash seed, std::uint64_t value);

}  // namespace shaderpack
