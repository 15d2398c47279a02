#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <spirv_cross/spirv.hpp>

namespace shaderpack {

/// A SPIR-V module.
using Words = std::vector<std::uint32_t>;

inline constexpr std::size_t spirv_header_words = 5;
/// The word of the header that is above every id.
inline constexpr std::size_t spirv_bound_word = 3;

/// One instruction. Word 0 holds its length and opcode.
struct Instruction {
    std::span<const std::uint32_t> words;

    spv::Op op() const { return spv::Op(words[0] & spv::OpCodeMask); }
    std::uint32_t operator[](std::size_t index) const { return words[index]; }
    /// The literal string that starts at a word.
    std::string_view text(std::size_t index) const {
        return reinterpret_cast<const char*>(&words[index]);
    }
};

/// The module must be well formed.
template <typename Visit>
void for_each_instruction(const Words& module, Visit visit) {
    for (std::size_t at = spirv_header_words; at < module.size();) {
        const std::size_t length = module[at] >> spv::WordCountShift;
        visit(Instruction{std::span(module).subspan(at, length)});
        at += length;
    }
}

inline std::string_view bytes_of(const Words& module) {
    return {reinterpret_cast<const char*>(module.data()), module.size() * sizeof(module[0])};
}

inline Words words_of(std::string_view bytes) {
    Words module(bytes.size() / sizeof(std::uint32_t));
    bytes.copy(reinterpret_cast<char*>(module.data()), module.size() * sizeof(module[0]));
    return module;
}

}  // namespace shaderpack
