#include "compiler/frame/buffers.h"

#include <algorithm>

#include <fmt/core.h>
#include <stb_image.h>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

const TextureFormat& rgba8_format() {
    return *find_named(texture_formats(), "RGBA8");
}

void set_square(PlannedBuffer& buffer, double side) {
    buffer.extents[0] = buffer.extents[1] = {side, false};
}

void set_layout(PlannedBuffer& buffer, const TextureLayout& layout) {
    buffer.shape = layout.shape;
    buffer.extents = layout.size;
    buffer.format = layout.format;
}

void describe_color(PlannedBuffer& buffer, const FramePlan& plan) {
    const Directives& directives = plan.directives;
    const int index = buffer.id.index;
    const bool is_shadow = buffer.id.kind == TextureId::Kind::ShadowColor;
    // Iris has code to widen colortex1 for a pack that declares `gdepth`, but never calls it.
    buffer.format = &directives.format(buffer.name);
    buffer.is_cleared = directives.flag(buffer.name + "Clear", true);
    if (const ConstDirective* given = directives.find(buffer.name + "ClearColor")) {
        std::copy_n(given->numbers.begin(), 4, buffer.clear_color.emplace().begin());
    } else if (is_shadow || index == 1) {
        buffer.clear_color = {1, 1, 1, 1};
    } else if (index == 0) {
        buffer.clear_color.reset();
    }

    if (is_shadow) {
        buffer.is_nearest =
            !plan.configuration.pack->environment.target.can(Capability::LinearSamplers) &&
            directives.last_flag({buffer.name + "Nearest",
                                  fmt::format("shadowColor{}Nearest", index),
                                  fmt::format("shadowColor{}MinMagNearest", index)});
        return;
    }
    buffer.has_mipmaps = std::ranges::any_of(
        plan.passes, [&](const PlannedPass& pass) { return contains(pass.mipmapped, buffer.id); });
    const auto& sizes = plan.configuration.properties.buffer_sizes;
    if (const auto given = sizes.find(index); given != sizes.end())
        std::ranges::copy(given->second, buffer.extents.begin());
}

void describe_shadow_depth(PlannedBuffer& buffer, const Directives& directives) {
    const bool is_first = buffer.id.index == 0;
    buffer.has_mipmaps = directives.last_flag(
        {"generateShadowMipmap", buffer.name + "Mipmap", is_first ? "shadowtexMipmap" : ""});
    buffer.is_nearest = directives.last_flag({buffer.name + "Nearest",
                                              fmt::format("shadow{}MinMagNearest", buffer.id.index),
                                              is_first ? "shadowtexNearest" : ""});
}

void describe_storage(PlannedBuffer& buffer, const ShaderProperties& properties) {
    const StorageBuffer& storage =
        *std::ranges::find(properties.storage_buffers, buffer.id.index, &StorageBuffer::index);
    buffer.format = nullptr;
    buffer.texel_bytes = storage.bytes;
    set_square(buffer, 1);
    if (storage.scale)
        buffer.extents = {{{(*storage.scale)[0]}, {(*storage.scale)[1]}, {1, false}}};
}

/// Takes the size of a PNG from its file. Returns whether the texture gets memory of its own.
bool measure_custom(PlannedBuffer& buffer, const CustomTexture& texture, const PackFiles& files) {
    const std::string path = file_of(texture);
    if (!files.has(path)) return false;
    if (texture.raw) return true;
    const std::string bytes = files.read(path);
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &width, &height, nullptr) == 0)
        return false;
    buffer.extents = {{{1.0 * width, false}, {1.0 * height, false}, {1, false}}};
    return true;
}

}  // namespace

const TextureFormat depth_format{"depth", 0x81A6 /* GL_DEPTH_COMPONENT24 */, 1, 4,
                                 TextureFormat::Kind::Normalized};

std::array<int, 3> PlannedBuffer::size(Resolution screen) const {
    return {extents[0].pixels(screen.width), extents[1].pixels(screen.height),
            extents[2].pixels(1)};
}

std::int64_t PlannedBuffer::bytes(Resolution screen) const {
    std::array<int, 3> level = size(screen);
    double texels = 0;
    for (bool more = true; more;) {
        texels += 1.0 * level[0] * level[1] * level[2];
        more = has_mipmaps && std::max(level[0], level[1]) > 1;
        for (int& side : level) side = std::max(1, side / 2);
    }
    // Far above any real size, and low enough that sums of them do not overflow.
    return static_cast<std::int64_t>(
        std::clamp(texels * static_cast<double>(texel_bytes) * copies(), 0.0, 1e15));
}

PlannedBuffer describe_buffer(const FramePlan& plan, TextureId id) {
    using enum TextureId::Kind;
    const ShaderProperties& properties = plan.configuration.properties;
    PlannedBuffer buffer{.id = id, .name = plan.name_of(id), .format = &rgba8_format()};
    if (id.kind == ShadowDepth || id.kind == ShadowColor)
        set_square(buffer, plan.directives.number("shadowMapResolution", 1024));
    if (id.is_color()) {
        describe_color(buffer, plan);
    } else if (id.kind == Depth || id.kind == DistantDepth || id.kind == VoxyDepth ||
               id.kind == ShadowDepth) {
        buffer.format = &depth_format;
        buffer.clear_color = {1, 1, 1, 1};
        // The others are copies, which keep the last frame's depth until they are made again.
        buffer.is_cleared = id.index == 0 || id.kind == VoxyDepth;
        buffer.is_nearest = true;
        if (id.kind == ShadowDepth) describe_shadow_depth(buffer, plan.directives);
    } else if (id.kind == Noise) {
        set_square(buffer, plan.directives.number("noiseTextureResolution", 256));
    } else if (id.kind == StorageImage) {
        set_layout(buffer, properties.images[id.index].layout);
        buffer.is_cleared = properties.images[id.index].clear;
    } else if (id.kind == Storage) {
        describe_storage(buffer, properties);
    } else if (const auto& raw = properties.textures[id.index].raw) {
        set_layout(buffer, *raw);
    }
    if (buffer.format != nullptr) buffer.texel_bytes = buffer.format->bytes;
    return buffer;
}

std::vector<TextureId> used_buffers(const FramePlan& plan) {
    using enum TextureId::Kind;
    const ShaderProperties& properties = plan.configuration.properties;
    const bool has_distant_terrain = plan.configuration.pack->environment.has(Mod::DistantHorizons);
    std::vector<TextureId> used = {
        {Color, 0}, {Depth, 0}, {Depth, 1}, {Depth, 2}, plan.meaning_of("noisetex"_sym)};
    if (has_distant_terrain) used.insert(used.end(), {{DistantDepth, 0}, {DistantDepth, 1}});
    if (plan.programs.find(voxy_draw(false).program) != nullptr)
        used.insert(used.end(), {{VoxyDepth, 0}, {VoxyDepth, 1}});
    if (plan.has_shadow_map)
        used.insert(used.end(), {{ShadowDepth, 0}, {ShadowDepth, 1}, {ShadowColor, 0}});
    for (int index = 0; index < std::ssize(properties.textures); ++index)
        used.push_back({Custom, index});
    for (int index = 0; index < std::ssize(properties.images); ++index)
        used.push_back({StorageImage, index});
    for (const StorageBuffer& buffer : properties.storage_buffers)
        used.push_back({Storage, buffer.index});

    const auto add = [&](TextureId id) {
        const bool exists = id.kind == Color || (id.kind == ShadowColor && plan.has_shadow_map);
        if (exists) add_once(used, id);
    };
    for (const PlannedPass& pass : plan.passes) {
        for (const TextureId target : pass.targets) add(target);
        for (const Symbol name : pass.uses.samplers) {
            const Binding binding = plan.bind(pass, name);
            // Iris makes a buffer for its name, even where a picture takes its place.
            add(binding.texture.kind == Custom ? binding.otherwise : binding.texture);
        }
    }
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    return used;
}

std::vector<PlannedBuffer> list_buffers(const FramePlan& plan) {
    std::vector<PlannedBuffer> buffers;
    for (const TextureId id : used_buffers(plan)) {
        PlannedBuffer buffer = describe_buffer(plan, id);
        if (id.kind != TextureId::Kind::Custom ||
            measure_custom(buffer, plan.configuration.properties.textures[id.index],
                           plan.configuration.pack->files)) {
            buffers.push_back(std::move(buffer));
        } else if (id == plan.meaning_of("noisetex"_sym) &&
                   !file_of(plan.configuration.properties.textures[id.index]).empty()) {
            buffers.push_back(describe_buffer(plan, {TextureId::Kind::Noise}));
        }
    }
    return buffers;
}

std::string file_of(const CustomTexture& texture) {
    if (contains(texture.path, ':')) return "";
    return path_of_data(texture.path);
}

}  // namespace shaderpack
