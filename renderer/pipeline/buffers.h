#pragma once

#include "renderer/pipeline/custom_textures.h"

namespace shaderpack {

/// What earlier buffers leave. A driver takes far longer to make a texture than to clear one.
using SpareTextures = std::vector<Texture>;

/// A texture that passes write. A colour buffer has two sides, of which programs read the current.
class Buffer {
public:
    /// Starts cleared.
    Buffer(PlannedBuffer planned, ivec2 screen, const vec4& fog, SpareTextures& spares);

    const PlannedBuffer& planned() const { return planned_; }
    std::span<const Texture> sides() const { return sides_; }
    const Texture& main() const { return sides_.front(); }
    const Texture& current() const { return sides_[is_flipped_]; }
    const Texture& other();

    void flip();
    void unflip() { is_flipped_ = false; }
    void clear(const vec4& fog) const;
    /// Carries a kept buffer over to the main side, where the next frame starts.
    void end_frame();
    void release(SpareTextures& spares);

private:
    PlannedBuffer planned_;
    std::vector<Texture> sides_;
    bool is_flipped_ = false;
    bool uses_both_sides_ = false;  ///< Many never do, and clearing takes llvmpipe time.
};

/// What the loader allocates for a frame plan at one size.
class Buffers {
public:
    /// A custom texture that Iris would drop is left out, with a warning. Throws `LoadError`.
    Buffers(const FramePlan& plan, ivec2 screen, const TextureFormat& screen_format,
            const vec3& fog, CustomTextures& textures, MaterialTextures& materials,
            SpareTextures spares, Diagnostics& diagnostics);

    /// Makes anew, as Iris does, every colour and depth buffer and whatever else follows the
    /// screen.
    void resize(ivec2 screen);

    /// Nothing else may be called after it.
    SpareTextures release();

    /// One that the plan does not use is made when it is asked for, as by `--buffer`.
    Buffer& at(TextureId id);

    /// Null if nothing has used it.
    const Buffer* find_made(TextureId id) const;

    /// What a program would now read. Null for a custom texture that was left out.
    const Texture* find(TextureId id);

    unsigned storage_buffer(int index) const { return storage_.at(index).id(); }
    /// A sampler object that compares the depths of shadowtex0 or shadowtex1.
    unsigned shadow_comparison(int index);

    /// Binds the storage buffers, since another session may have drawn with the context.
    void begin_frame() const;
    void flip(TextureId id);
    void clear(TextureId::Kind kind, const vec3& fog);
    void finish_shadows();
    void end_frame();

    /// What the driver says that each takes, by name.
    std::map<std::string, std::int64_t> allocated_bytes() const;

private:
    void load_custom(TextureId id, Diagnostics& diagnostics);
    void add_storage(const PlannedBuffer& planned);

    const FramePlan& plan_;
    ivec2 screen_size_;
    vec4 fog_;
    CustomTextures& textures_;
    MaterialTextures& materials_;
    SpareTextures spares_;

    Texture screen_;
    std::map<TextureId, Buffer> buffers_;
    std::map<TextureId, std::shared_ptr<const Texture>> loaded_;
    std::map<TextureId, const Texture*> of_game_;
    std::map<int, GlHandle> storage_;
    std::array<GlHandle, 2> comparisons_;
};

}  // namespace shaderpack
