#include "compiler/source/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace shaderpack {

Hash hash_bytes(const void* data, std::size_t size, Hash seed) {
    // XXH3 rebuilds its whole secret for a seeded long input; mixing afterwards is cheaper.
    return combine(seed, XXH3_64bits(data, size));
}

Hash combine(Hash seed, std::uint64_t value) {
    const std::uint64_t pair[] = {seed, value};
    return XXH3_64bits(pair, sizeof pair);
}

}  // namespace shaderpack
