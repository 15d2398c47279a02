#include "compiler/cost/memory.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "compiler/cost/pass_buffers.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Size = std::array<std::int64_t, 3>;

constexpr TextureFormat depth_format{"depth", 0, 1, 4};

/// Far above any real size, and low enough that sums of them do not overflow.
std::int64_t whole(double amount) {
    return static_cast<std::int64_t>(std::clamp(amount, 0.0, 1e15));
}

/// From the header, which has a fixed place.
std::optional<Size> png_size(std::string_view bytes) {
    if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") return std::nullopt;
    Size size{0, 0, 1};
    for (std::size_t i = 0; i < 8; ++i)
        size[i / 4] = size[i / 4] << 8 | static_cast<unsigned char>(bytes[16 + i]);
    return size;
}

class Allocator {
public:
    Allocator(FrameCost& frame, const Directives& directives, const Configuration& configuration,
              Resolution screen)
        : frame_(frame),
          directives_(directives),
          pack_(*configuration.pack),
          properties_(configuration.properties),
          screen_(screen) {
        for (const PassCost& pass : frame.passes) {
            used_.insert(pass.reads.begin(), pass.reads.end());
            used_.insert(pass.writes.begin(), pass.writes.end());
        }
    }

    /// Iris makes a colour buffer when a pass first names it, and makes two, to flip between.
    void add_screen_buffers(std::span<const BatchProgram> programs) {
        for (int index = 0; index < pack_.environment.color_buffers(); ++index) {
            const std::string name = fmt::format("colortex{}", index);
            if (index > 0 && !used_.contains(name)) continue;
            const auto sized = properties_.buffer_sizes.find(index);
            const auto extents =
                sized != properties_.buffer_sizes.end() ? sized->second : std::array<Extent, 2>();
            const bool has_mipmaps =
                std::any_of(programs.begin(), programs.end(), [&](const BatchProgram& each) {
                    return !each.use.program->draws_geometry &&
                           Directives(each.directives).flag(name + "MipmapEnabled", false);
                });
            add(name, size_of({extents[0], extents[1], {1, false}}), directives_.format(name), 2,
                has_mipmaps);
        }
        const Size full = {screen_.width, screen_.height, 1};
        for (const char* name : {"depthtex0", "depthtex1", "depthtex2"})
            add(name, full, depth_format);
        if (!pack_.environment.has(Mod::DistantHorizons)) return;
        for (const char* name : {"dhDepthTex0", "dhDepthTex1"}) add(name, full, depth_format);
    }

    void add_shadow_buffers() {
        if (!has_shadow_map(frame_.passes, properties_)) return;
        const Size size = square(directives_.number("shadowMapResolution", 1024));
        frame_.shadow_texels = whole(double(size[0]) * double(size[1]));
        const bool all_mipmapped = directives_.flag("generateShadowMipmap", false);
        const bool first_mipmapped = directives_.flag("shadowtexMipmap", all_mipmapped);
        add("shadowtex0", size, depth_format, 1,
            directives_.flag("shadowtex0Mipmap", first_mipmapped));
        add("shadowtex1", size, depth_format, 1,
            directives_.flag("shadowtex1Mipmap", all_mipmapped));
        for (int index = 0; index < 8; ++index) {
            const std::string name = fmt::format("shadowcolor{}", index);
            if (index == 0 || used_.contains(name)) add(name, size, directives_.format(name), 2);
        }
    }

    void add_textures() {
        bool has_noise = false;
        for (const CustomTexture& texture : properties_.textures) {
            has_noise |= texture.sampler == "noisetex" && texture.stage.empty();
            const std::string& key = properties_.all.entries[texture.entry].key.text();
            const std::string path = "shaders/" + texture.path;
            if (texture.raw) {
                add_layout(key, *texture.raw);
            } else if (const auto size = pack_.files.has(path) ? png_size(pack_.files.read(path))
                                                               : std::nullopt) {
                add(key, *size, rgba8());
            }
        }
        if (!has_noise)
            add("noisetex", square(directives_.number("noiseTextureResolution", 256)), rgba8());
        for (const CustomImage& image : properties_.images) add_layout(image.name, image.layout);
    }

    void add_storage_buffers() {
        for (const StorageBuffer& buffer : properties_.storage_buffers) {
            const std::string name = fmt::format("bufferObject.{}", buffer.index);
            if (!buffer.scale) {
                frame_.allocations.push_back({name, "storage buffer", whole(double(buffer.bytes))});
                continue;
            }
            const Size size =
                size_of({Extent{(*buffer.scale)[0]}, Extent{(*buffer.scale)[1]}, {1, false}});
            frame_.allocations.push_back(
                {name, fmt::format("{}x{}, {} bytes each", size[0], size[1], buffer.bytes),
                 whole(double(size[0]) * double(size[1]) * double(buffer.bytes))});
        }
    }

private:
    static const TextureFormat& rgba8() { return *find_named(texture_formats(), "RGBA8"); }
    static Size square(double side) { return {whole(side), whole(side), 1}; }

    Size size_of(const std::array<Extent, 3>& extents) const {
        return {extents[0].pixels(screen_.width), extents[1].pixels(screen_.height),
                extents[2].pixels(1)};
    }

    void add_layout(const std::string& name, const TextureLayout& layout) {
        add(name, size_of(layout.size), layout.format != nullptr ? *layout.format : rgba8());
    }

    void add(const std::string& name, Size size, const TextureFormat& format, int copies = 1,
             bool has_mipmaps = false) {
        const std::string layout = fmt::format(
            "{}x{}{} {}{}{}", size[0], size[1], size[2] > 1 ? fmt::format("x{}", size[2]) : "",
            format.name, copies > 1 ? ", 2 copies" : "", has_mipmaps ? ", mipmaps" : "");
        double texels = 0;
        for (bool more = true; more;) {
            texels += double(size[0]) * double(size[1]) * double(size[2]);
            more = has_mipmaps && std::max(size[0], size[1]) > 1;
            for (std::int64_t& side : size) side = std::max<std::int64_t>(1, side / 2);
        }
        frame_.allocations.push_back({name, layout, whole(texels * format.bytes * copies)});
    }

    FrameCost& frame_;
    const Directives& directives_;
    const Pack& pack_;
    const ShaderProperties& properties_;
    Resolution screen_;
    std::set<std::string> used_;
};

}  // namespace

void add_memory(FrameCost& frame, std::span<const BatchProgram> programs,
                const Directives& directives, const Configuration& configuration,
                Resolution screen) {
    Allocator allocator(frame, directives, configuration, screen);
    allocator.add_screen_buffers(programs);
    allocator.add_shadow_buffers();
    allocator.add_textures();
    allocator.add_storage_buffers();
}

}  // namespace shaderpack
