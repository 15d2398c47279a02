#include "compiler/backend/built_ins/tables.h"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include <glslang/Public/ShaderLang.h>
#include <tsl/robin_map.h>

#include "compiler/backend/built_ins/trimming.h"
#include "compiler/preprocess/symbol.h"
#include "compiler/source/hash.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// glslang looks these up by itself, or sizes other built-ins by them.
constexpr std::string_view used_by_glslang =
    "gl_FragColor gl_InstanceID gl_InstanceIndex gl_VertexID gl_VertexIndex gl_WorkGroupSize "
    "gl_MaxClipDistances gl_MaxClipPlanes gl_MaxCullDistances gl_MaxLights gl_MaxPatchVertices "
    "gl_MaxTextureCoords gl_MaxTextureUnits";

/// One that is missing here only costs time.
constexpr std::string_view added_by_lowering =
    "abs clamp inverse max min normalize sampler2D sampler2DShadow step texelFetch texture "
    "textureGrad textureLod textureSize transpose gl_FragCoord";

class Tables {
public:
    Tables() {
        for (const std::string_view words : {used_by_glslang, added_by_lowering})
            for_each_word(words, Symbol::intern);
        // Not finalised at exit, where that would only cost time.
        glslang::InitializeProcess();
    }

    /// Held shared while glslang is in use, and alone to drop the tables.
    std::shared_mutex in_use;
    bool trims = true;

    std::string trim(std::string_view declarations) {
        const std::lock_guard lock(mutex_);
        return trim_declarations(declarations, [this](std::string_view word) {
            const auto [entry, is_new] = has_word_.try_emplace(hash_of(word));
            if (is_new) entry.value() = Symbol::is_interned(word);
            return entry->second;
        });
    }

    bool lack_any(std::span<const Hash> words) {
        const std::lock_guard lock(mutex_);
        return std::any_of(words.begin(), words.end(), [this](Hash word) {
            const auto entry = has_word_.find(word);
            return entry != has_word_.end() && !entry->second;
        });
    }

    /// Returns how many words they lacked.
    std::size_t drop() {
        const auto lacking = std::count_if(has_word_.begin(), has_word_.end(),
                                           [](const auto& entry) { return !entry.second; });
        has_word_.clear();
        glslang::FinalizeProcess();
        glslang::InitializeProcess();
        return lacking;
    }

private:
    std::mutex mutex_;
    /// For each word of glslang's that has been decided on, in the tables of every version.
    tsl::robin_map<Hash, bool> has_word_;
};

Tables& tables() {
    static Tables instance;
    return instance;
}

}  // namespace

BuiltInsLease::BuiltInsLease(std::span<const std::string_view> texts) : lock_(tables().in_use) {
    // Once a word is interned, no later decision leaves it out, so each is looked at only once.
    thread_local SymbolMap<bool> is_covered;
    std::vector<Hash> words;
    for (const std::string_view text : texts) {
        for_each_word(text, [&](std::string_view word) {
            if (!std::exchange(is_covered[Symbol::intern(word)], true))
                words.push_back(hash_of(word));
        });
    }
    if (!tables().lack_any(words)) return;
    lock_.unlock();
    if (const std::lock_guard alone(tables().in_use); tables().lack_any(words)) tables().drop();
    lock_.lock();
}

std::string shared_declarations(std::string_view all) {
    return tables().trims ? tables().trim(all) : std::string(all);
}

std::string limit_declarations(std::string_view all) {
    return tables().trims ? trim_declarations(all, Symbol::is_interned) : std::string(all);
}

std::string macro_definitions(std::string_view all) {
    return tables().trims ? trim_macros(all, Symbol::is_interned) : std::string(all);
}

std::size_t reset_built_ins(bool trims) {
    const std::lock_guard alone(tables().in_use);
    tables().trims = trims;
    return tables().drop();
}

}  // namespace shaderpack
