#include "renderer/pipeline/buffers.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "compiler/source/failure.h"
#include "renderer/gl/load_error.h"

namespace shaderpack {
namespace {

/// Above any real pack's needs; a software driver would take it from the machine's memory.
constexpr std::int64_t most_buffer_bytes = std::int64_t{16} << 30;

vec4 clear_color_of(const PlannedBuffer& planned, const vec4& fog) {
    const auto& given = planned.clear_color;
    return given ? vec4((*given)[0], (*given)[1], (*given)[2], (*given)[3]) : fog;
}

Texture reuse_or_make(const PlannedBuffer& planned, ivec3 size, int levels, SpareTextures& spares) {
    const auto spare = std::ranges::find_if(spares, [&](const Texture& texture) {
        return texture.is_like(planned.name, planned.shape, *planned.format, size, levels);
    });
    if (spare == spares.end()) return {planned.name, planned.shape, *planned.format, size, levels};
    Texture texture = std::move(*spare);
    spares.erase(spare);
    texture.reset();
    return texture;
}

}  // namespace

Buffer::Buffer(PlannedBuffer planned, ivec2 screen, const vec4& fog, SpareTextures& spares)
    : planned_(std::move(planned)) {
    const auto [width, height, depth] = planned_.size({screen.x, screen.y});
    const int levels = planned_.has_mipmaps ? full_mip_levels({width, height}) : 1;
    const bool is_shadow_map = planned_.id.kind == TextureId::Kind::ShadowDepth;
    for (int side = 0; side < planned_.copies(); ++side) {
        const Texture& texture =
            sides_.emplace_back(reuse_or_make(planned_, {width, height, depth}, levels, spares));
        texture.set_filter(!planned_.is_nearest, is_shadow_map && planned_.has_mipmaps);
        if (const vec4 color = clear_color_of(planned_, fog); color != vec4(0))
            texture.clear(color);
    }
    constexpr GLint grey[] = {GL_RED, GL_RED, GL_RED, GL_ONE};
    if (is_shadow_map) glTextureParameteriv(main().id(), GL_TEXTURE_SWIZZLE_RGBA, grey);
}

const Texture& Buffer::other() {
    uses_both_sides_ = true;
    return sides_[!is_flipped_];
}

void Buffer::flip() {
    uses_both_sides_ = true;
    is_flipped_ = !is_flipped_;
}

void Buffer::clear(const vec4& fog) const {
    for (const Texture& side : sides().first(uses_both_sides_ ? 2 : 1))
        side.clear(clear_color_of(planned_, fog));
}

void Buffer::end_frame() {
    if (is_flipped_ && !planned_.is_cleared) main().copy_from(current());
    is_flipped_ = false;
    if (!planned_.has_mipmaps) return;
    for (const Texture& side : sides_) side.set_filter(true);
}

void Buffer::release(SpareTextures& spares) {
    std::ranges::move(sides_, std::back_inserter(spares));
}

Buffers::Buffers(const FramePlan& plan, ivec2 screen, const TextureFormat& screen_format,
                 const vec3& fog, CustomTextures& textures, MaterialTextures& materials,
                 SpareTextures spares, Diagnostics& diagnostics)
    : plan_(plan),
      screen_size_(screen),
      fog_(fog, 1),
      textures_(textures),
      materials_(materials),
      spares_(std::move(spares)),
      screen_("screen", screen_format, screen) {
    const std::vector<TextureId> used = used_buffers(plan);
    std::int64_t bytes = 0;
    for (const TextureId id : used) {
        if (id.kind != TextureId::Kind::Custom)
            bytes += describe_buffer(plan, id).bytes({screen.x, screen.y});
    }
    if (bytes > most_buffer_bytes) {
        throw over_limit(Message("the pack's buffers take {} GiB at {}x{}; the limit is {} GiB",
                                 bytes >> 30, screen.x, screen.y, most_buffer_bytes >> 30));
    }
    for (const TextureId id : used) {
        if (id.kind == TextureId::Kind::Custom) {
            load_custom(id, diagnostics);
        } else if (id.kind == TextureId::Kind::Storage) {
            add_storage(describe_buffer(plan, id));
        } else {
            find(id);
        }
    }
    textures.drop_unused();
    spares_.clear();
}

void Buffers::resize(ivec2 screen) {
    screen_size_ = screen;
    screen_ = Texture(screen_.name(), screen_.format(), screen);
    for (const TextureId id : used_buffers(plan_)) {
        if (id.kind == TextureId::Kind::Custom) continue;
        const PlannedBuffer planned = describe_buffer(plan_, id);
        if (id.kind != TextureId::Kind::Color && !planned.extents[0].relative) continue;
        if (id.kind == TextureId::Kind::Storage) {
            storage_.erase(id.index);
            add_storage(planned);
        } else if (buffers_.erase(id) > 0) {
            at(id);
        }
    }
}

SpareTextures Buffers::release() {
    for (auto& [id, buffer] : buffers_) buffer.release(spares_);
    return std::move(spares_);
}

void Buffers::load_custom(TextureId id, Diagnostics& diagnostics) {
    const ShaderProperties& properties = plan_.configuration.properties;
    const CustomTexture& custom = properties.textures[id.index];
    try {
        if (file_of(custom).empty()) {
            of_game_[id] = &game_texture(custom.path, materials_);
        } else {
            loaded_.emplace(id, textures_.load(plan_, id));
        }
    } catch (const Failure& failure) {
        const bool has_own_name =
            !custom.lowered_name.empty() || (custom.stage.empty() && custom.sampler != "noisetex");
        diagnostics.push_back(warning(
            Rule::UnusableTexture,
            properties.all.entries[custom.entry].value.place(plan_.configuration.pack->sources),
            verbatim(failure.what()),
            fmt::format("`{}` reads {} instead, so the picture may be far from what the pack means",
                        custom.sampler,
                        has_own_name ? "the albedo texture or colortex0" : "its usual texture")));
        if (id == plan_.meaning_of("noisetex"_sym)) find({TextureId::Kind::Noise});
    }
}

void Buffers::add_storage(const PlannedBuffer& planned) {
    const std::int64_t bytes = planned.bytes({screen_size_.x, screen_size_.y});
    GLint64 limit = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &limit);
    if (bytes < 1 || bytes > limit) {
        throw over_limit(
            Message("{} has {} bytes; the driver takes 1 to {} (GL_MAX_SHADER_STORAGE_BLOCK_SIZE)",
                    planned.name, bytes, limit));
    }
    const int index = planned.id.index;
    const unsigned buffer = storage_.emplace(index, GlHandle(GlKind::Buffer)).first->second.id();
    glNamedBufferData(buffer, bytes, nullptr, GL_STATIC_DRAW);
    glClearNamedBufferData(buffer, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, nullptr);

    const Arrangement& configuration = plan_.configuration;
    const std::string path = path_of_data(
        std::ranges::find(configuration.properties.storage_buffers, index, &StorageBuffer::index)
            ->path);
    if (!configuration.pack->files.has(path)) return;
    const std::string contents = configuration.pack->files.read(path);
    glNamedBufferSubData(buffer, 0, std::min<std::int64_t>(bytes, std::ssize(contents)),
                         contents.data());
}

Buffer& Buffers::at(TextureId id) {
    if (const auto found = buffers_.find(id); found != buffers_.end()) return found->second;
    return buffers_.try_emplace(id, describe_buffer(plan_, id), screen_size_, fog_, spares_)
        .first->second;
}

const Buffer* Buffers::find_made(TextureId id) const {
    const auto found = buffers_.find(id);
    return found != buffers_.end() ? &found->second : nullptr;
}

void Buffers::begin_frame() const {
    for (const auto& [index, buffer] : storage_)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, buffer.id());
}

void Buffers::flip(TextureId id) {
    if (const auto found = buffers_.find(id); found != buffers_.end()) found->second.flip();
}

const Texture* Buffers::find(TextureId id) {
    using enum TextureId::Kind;
    if (id.kind == Screen) return &screen_;
    if (id.kind == Noise && !loaded_.contains(id)) loaded_.emplace(id, textures_.load(plan_, id));
    if (id.kind != Noise && id.kind != Custom) return &at(id).current();
    if (const auto found = loaded_.find(id); found != loaded_.end()) return found->second.get();
    const auto found = of_game_.find(id);
    return found != of_game_.end() ? found->second : nullptr;
}

unsigned Buffers::shadow_comparison(int index) {
    GlHandle& sampler = comparisons_[index];
    if (sampler.id() != 0) return sampler.id();
    sampler = GlHandle(GlKind::Sampler);
    const GLint filter =
        at({TextureId::Kind::ShadowDepth, index}).planned().is_nearest ? GL_NEAREST : GL_LINEAR;
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return sampler.id();
}

void Buffers::clear(TextureId::Kind kind, const vec3& fog) {
    fog_ = {fog, 1};
    for (const auto& [id, buffer] : buffers_) {
        if (id.kind == kind && buffer.planned().is_cleared) buffer.clear(fog_);
    }
}

void Buffers::finish_shadows() {
    for (auto& [id, buffer] : buffers_) {
        if (id.kind == TextureId::Kind::ShadowDepth && buffer.planned().has_mipmaps)
            buffer.main().generate_mipmaps();
        if (id.kind == TextureId::Kind::ShadowColor) buffer.unflip();
    }
}

void Buffers::end_frame() {
    for (auto& [id, buffer] : buffers_) {
        if (id.kind == TextureId::Kind::Color) buffer.end_frame();
    }
}

std::map<std::string, std::int64_t> Buffers::allocated_bytes() const {
    std::map<std::string, std::int64_t> bytes;
    for (const auto& [id, buffer] : buffers_) {
        for (const Texture& side : buffer.sides())
            bytes[plan_.name_of(id)] += side.allocated_bytes();
    }
    for (const auto& [id, texture] : loaded_) bytes[plan_.name_of(id)] = texture->allocated_bytes();
    for (const auto& [index, buffer] : storage_) {
        GLint64 size = 0;
        glGetNamedBufferParameteri64v(buffer.id(), GL_BUFFER_SIZE, &size);
        bytes[plan_.name_of({TextureId::Kind::Storage, index})] = size;
    }
    return bytes;
}

}  // namespace shaderpack
