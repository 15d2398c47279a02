#pragma once

#include <list>
#include <set>

#include "compiler/pack/directives.h"
#include "renderer/pipeline/material_textures.h"

namespace shaderpack {

/// The custom textures, images and storage buffers of shaders.properties, and `noisetex`.
class PackResources {
public:
    /// A texture that Iris would drop is left out, with a warning. Throws `LoadError`.
    PackResources(const Configuration& configuration, const Directives& directives,
                  glm::ivec2 screen_size, MaterialTextures& materials, Diagnostics& diagnostics);

    /// What every program gets under this sampler name; null if the pack gives it nothing.
    const Texture* sampler(std::string_view name) const { return find(samplers_, name); }
    const Texture* image(std::string_view name) const { return find(images_, name); }
    /// The PNG that takes the place of a built-in sampler in one stage, or null.
    const Texture* replacement(std::string_view stage, std::string_view sampler) const;
    /// Whether the sampler's texture was left out, with a warning.
    bool is_dropped(const std::string& sampler) const { return dropped_.contains(sampler); }
    const Texture& noise() const { return *noise_; }
    /// 0 if there is none at that index.
    unsigned storage_buffer(int index) const;

    /// Whether anything here carries values from one frame to the next.
    bool keeps_history() const;

    /// Zeroes the images that ask for it.
    void begin_frame() const;

private:
    using Named = std::map<std::string, const Texture*, std::less<>>;

    static const Texture* find(const Named& named, std::string_view name);
    const Texture* load(const CustomTexture& texture, MaterialTextures& materials);
    const Texture& allocate(const std::string& name, const TextureLayout& layout);
    void add_storage_buffer(const StorageBuffer& buffer);

    const Configuration& configuration_;
    glm::ivec2 screen_size_;
    std::list<Texture> owned_;
    Named samplers_;
    Named images_;
    Named replacements_;  ///< By "<stage>.<sampler>".
    std::set<std::string> dropped_;
    const Texture* noise_ = nullptr;
    std::map<int, GlHandle> storage_buffers_;
};

}  // namespace shaderpack
