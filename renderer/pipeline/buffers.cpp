#include "renderer/pipeline/buffers.h"

#include <algorithm>

#include <epoxy/gl.h>
#include <fmt/core.h>

namespace shaderpack {
namespace {

bool declares_gdepth(const LinkedProgram& program) {
    return std::ranges::any_of(program.gl.samplers,
                               [](const auto& sampler) { return sampler.name == "gdepth"; });
}

}  // namespace

Buffers::Buffers(const Configuration& configuration, const PackPrograms& programs,
                 glm::ivec2 screen_size)
    : configuration_(configuration),
      programs_(programs),
      directives_(programs.directives()),
      screen_size_(screen_size),
      screen_("screen", texture_format("RGBA32F"), screen_size) {}

ColorBuffer Buffers::make_color(const std::string& name, const TextureFormat& format,
                                glm::ivec2 size, std::optional<glm::vec4> clear_color) const {
    if (const ConstDirective* given = directives_.find(name + "ClearColor")) {
        clear_color = {given->numbers[0], given->numbers[1], given->numbers[2], given->numbers[3]};
    }
    // Some program asks for mipmaps if the directive is there at all; which ones do is their own.
    const int levels = directives_.find(name + "MipmapEnabled") ? full_mip_levels(size) : 1;
    return {Texture(name, format, size, levels), clear_color,
            directives_.flag(name + "Clear", true), fog_};
}

ColorBuffer& Buffers::color(int index) {
    if (const auto found = colors_.find(index); found != colors_.end()) return found->second;
    const std::string name = fmt::format("colortex{}", index);
    const bool holds_depth = index == 1 && directives_.find("colortex1Format") == nullptr &&
                             std::ranges::any_of(programs_.linked(), declares_gdepth);
    glm::ivec2 size = screen_size_;
    const auto& sizes = configuration_.properties.buffer_sizes;
    if (const auto given = sizes.find(index); given != sizes.end()) {
        size = {given->second[0].pixels(size.x), given->second[1].pixels(size.y)};
    }
    const auto clear_color =
        index == 0 ? std::nullopt : std::optional(glm::vec4(index == 1 ? 1 : 0));
    const TextureFormat& format =
        holds_depth ? texture_format("RGBA32F") : directives_.format(name);
    return colors_.emplace(index, make_color(name, format, size, clear_color)).first->second;
}

ColorBuffer& Buffers::shadow_color(int index) {
    if (const auto found = shadow_colors_.find(index); found != shadow_colors_.end())
        return found->second;
    const std::string name = fmt::format("shadowcolor{}", index);
    ColorBuffer buffer =
        make_color(name, directives_.format(name), glm::ivec2(shadow_resolution()), glm::vec4(1));
    const bool is_nearest =
        directives_.flag(name + "Nearest", false) ||
        directives_.flag(fmt::format("shadowColor{}Nearest", index), false) ||
        directives_.flag(fmt::format("shadowColor{}MinMagNearest", index), false);
    buffer.main().set_filter(!is_nearest);
    return shadow_colors_.emplace(index, std::move(buffer)).first->second;
}

const Texture& Buffers::depth_named(const std::string& name, glm::ivec2 size) {
    const auto [entry, is_new] = depths_.try_emplace(name, name, depth_format, size);
    if (is_new) {
        entry->second.set_filter(false);
        entry->second.clear(glm::vec4(1));
    }
    return entry->second;
}

const Texture& Buffers::depth(int index) {
    return depth_named(fmt::format("depthtex{}", index), screen_size_);
}

const Texture& Buffers::distant_depth(int index) {
    return depth_named(fmt::format("dhDepthTex{}", index), screen_size_);
}

const Texture& Buffers::shadow_depth(int index) {
    const std::string name = fmt::format("shadowtex{}", index);
    const glm::ivec2 size(shadow_resolution());
    const bool mipmapped = has_shadow_mipmaps(index);
    const auto [entry, is_new] =
        depths_.try_emplace(name, name, depth_format, size, mipmapped ? full_mip_levels(size) : 1);
    if (is_new) {
        constexpr GLint swizzle[] = {GL_RED, GL_RED, GL_RED, GL_ONE};
        glTextureParameteriv(entry->second.id(), GL_TEXTURE_SWIZZLE_RGBA, swizzle);
        entry->second.set_filter(!is_shadow_nearest(index), mipmapped);
        entry->second.clear(glm::vec4(1));
    }
    return entry->second;
}

int Buffers::shadow_color_count() const {
    return configuration_.pack->declares_feature("HIGHER_SHADOWCOLOR") ? 8 : 2;
}

int Buffers::shadow_resolution() const {
    return static_cast<int>(directives_.number("shadowMapResolution", 1024));
}

bool Buffers::compares_shadow(int index) const {
    return directives_.flag(fmt::format("shadowHardwareFiltering{}", index),
                            directives_.flag("shadowHardwareFiltering", false));
}

bool Buffers::is_shadow_nearest(int index) const {
    return directives_.flag(fmt::format("shadowtex{}Nearest", index), false) ||
           directives_.flag(fmt::format("shadow{}MinMagNearest", index), false) ||
           (index == 0 && directives_.flag("shadowtexNearest", false));
}

bool Buffers::has_shadow_mipmaps(int index) const {
    return directives_.flag(fmt::format("shadowtex{}Mipmap", index),
                            directives_.flag("generateShadowMipmap", false) ||
                                (index == 0 && directives_.flag("shadowtexMipmap", false)));
}

unsigned Buffers::shadow_comparison(int index) {
    GlHandle& sampler = comparisons_[index];
    if (sampler.id() != 0) return sampler.id();
    sampler = GlHandle(GlKind::Sampler);
    const GLint filter = is_shadow_nearest(index) ? GL_NEAREST : GL_LINEAR;
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return sampler.id();
}

void Buffers::begin_frame(const glm::vec3& fog_color) {
    fog_ = {fog_color, 1};
    // The copies keep the last frame's depth until they are made again.
    for (const char* name : {"depthtex0", "dhDepthTex0"}) {
        if (const auto found = depths_.find(name); found != depths_.end())
            found->second.clear(glm::vec4(1));
    }
    for (auto& [index, buffer] : colors_) buffer.begin_frame(fog_);
}

void Buffers::clear_shadow_depth() {
    shadow_depth(0).clear(glm::vec4(1));
}

void Buffers::clear_shadow_colors() {
    for (auto& [index, buffer] : shadow_colors_) buffer.begin_frame(fog_);
}

void Buffers::generate_shadow_mipmaps() {
    for (const int index : {0, 1}) {
        if (has_shadow_mipmaps(index)) shadow_depth(index).generate_mipmaps();
    }
}

void Buffers::unflip_shadow_colors() {
    for (auto& [index, buffer] : shadow_colors_) buffer.unflip();
}

void Buffers::end_frame() {
    for (auto& [index, buffer] : colors_) buffer.end_frame();
}

}  // namespace shaderpack
