#include "compiler/source/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#ifdef HAS_XXH3_DISPATCH
// The same hash, with the widest vectors that the processor has. Its header cannot go with
// inlining.
// NOLINTNEXTLINE(readability-identifier-naming): xxHash chooses this name.
extern "C" XXH64_hash_t XXH3_64bits_dispatch(const void*, size_t);
#endif

namespace shaderpack {

Hash hash_bytes(const void* data, std::size_t size, Hash seed) {
#ifdef HAS_XXH3_DISPATCH
    if (size > XXH3_MIDSIZE_MAX) return combine(seed, XXH3_64bits_dispatch(data, size));
#endif
    // XXH3 rebuilds its whole secret for a seeded long input; mixing afterwards is cheaper.
    return combine(seed, XXH3_64bits(data, size));
}

Hash combine(Hash seed, std::uint64_t value) {
    const std::uint64_t pair[] = {seed, value};
    return XXH3_64bits(pair, sizeof pair);
}

}  // namespace shaderpack
