#include "renderer/gl/non_finite.h"

#include <algorithm>
#include <array>
#include <span>

#include <epoxy/gl.h>

#include "renderer/gl/load_error.h"

namespace shaderpack {
namespace {

/// Where a float lies in 32 bits of a texture's data.
struct FloatField {
    std::uint32_t exponent;
    std::uint32_t fraction;

    bool is_non_finite(std::uint32_t word) const { return (word & exponent) == exponent; }
    bool is_nan(std::uint32_t word) const { return is_non_finite(word) && (word & fraction) != 0; }
};

/// A word with fewer than three floats repeats its last.
using FloatFields = std::array<FloatField, 3>;

/// How to read a texture without converting it.
struct FloatLayout {
    GLenum channels;
    GLenum type;
    std::size_t words_per_texel;
    FloatFields fields;
};

std::optional<FloatLayout> float_layout(const TextureFormat& format) {
    if (format.gl == GL_R11F_G11F_B10F) {
        return FloatLayout{GL_RGB,
                           GL_UNSIGNED_INT_10F_11F_11F_REV,
                           1,
                           {{{0x7C0, 0x3F}, {0x3E0000, 0x1F800}, {0xF8000000, 0x7C00000}}}};
    }
    if (format.kind != TextureFormat::Kind::Float || format.gl == GL_RGB9_E5) return std::nullopt;
    const std::size_t pairs = format.components <= 2 ? 1 : 2;
    const GLenum channels = pairs == 1 ? GL_RG : GL_RGBA;
    if (format.bytes == 4 * format.components) {
        constexpr FloatField whole{0x7F800000, 0x7FFFFF};
        return FloatLayout{channels, GL_FLOAT, 2 * pairs, {whole, whole, whole}};
    }
    constexpr FloatField high{0x7C000000, 0x3FF0000};
    return FloatLayout{channels, GL_HALF_FLOAT, pairs, {FloatField{0x7C00, 0x3FF}, high, high}};
}

/// A loop of fixed length and with no branch, so that the compiler uses vector instructions.
constexpr std::size_t block_words = 256;

bool has_non_finite(std::span<const std::uint32_t, block_words> block, const FloatFields& fields) {
    // Adding one to an exponent carries out of it only if it is all ones. The shift makes room for
    // the top one's carry.
    std::uint32_t exponents = 0;
    for (const FloatField field : fields) exponents |= field.exponent >> 1;
    const std::uint32_t ones = exponents & ~(exponents << 1);
    std::uint32_t sums = 0;
    for (const std::uint32_t word : block) sums |= (word >> 1 & exponents) + ones;
    return (sums & ~exponents) != 0;
}

}  // namespace

/// The result has room for a whole last block, which ends in words of some earlier texture.
std::span<const std::uint32_t> NonFiniteSearch::read(const Texture& texture, unsigned channels,
                                                     unsigned type, std::size_t count) {
    if (const std::size_t needed = count + block_words; words_.size() < needed) {
        constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        const auto bytes = static_cast<GLsizeiptr>(needed * 4);
        buffer_ = GlHandle(GlKind::Buffer);
        glNamedBufferStorage(buffer_.id(), bytes, nullptr, access | GL_CLIENT_STORAGE_BIT);
        const void* mapped = glMapNamedBufferRange(buffer_.id(), 0, bytes, access);
        if (mapped == nullptr)
            throw over_limit(Message("the driver has no memory to read `{}` back", texture.name()));
        words_ = {static_cast<const std::uint32_t*>(mapped), needed};
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
    glGetTextureImage(texture.id(), 0, channels, type, static_cast<GLsizei>(count * 4), nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFinish();
    return words_;
}

std::optional<NonFinite> NonFiniteSearch::find(const Texture& texture) {
    const auto layout = float_layout(texture.format());
    if (!layout) return std::nullopt;
    const glm::ivec3 size = texture.size();
    const std::size_t count = layout->words_per_texel * size.x * size.y * size.z;
    const auto words = read(texture, layout->channels, layout->type, count);

    std::size_t at = 0;
    while (at < count && !has_non_finite(words.subspan(at).first<block_words>(), layout->fields))
        at += block_words;

    std::optional<NonFinite> found;
    for (; at < count; at += layout->words_per_texel) {
        const auto holds = [&](bool (FloatField::*test)(std::uint32_t) const) {
            return std::ranges::any_of(words.subspan(at, layout->words_per_texel), [&](auto word) {
                return std::ranges::any_of(layout->fields,
                                           [&](FloatField field) { return (field.*test)(word); });
            });
        };
        if (!holds(&FloatField::is_non_finite)) continue;
        if (!found) {
            const std::size_t texel = at / layout->words_per_texel;
            found = {glm::ivec3(texel % size.x, texel / size.x % size.y, texel / size.x / size.y),
                     holds(&FloatField::is_nan), 0};
        }
        ++found->count;
    }
    return found;
}

}  // namespace shaderpack
