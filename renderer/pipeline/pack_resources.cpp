#include "renderer/pipeline/pack_resources.h"

#include <epoxy/gl.h>
#include <nlohmann/json.hpp>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/gl/context.h"
#include "renderer/gl/load_error.h"

namespace shaderpack {
namespace {

/// Iris fills it from java.util.Random with seed 0, column by column.
Image noise_image(int side) {
    constexpr std::uint64_t multiplier = 0x5DEECE66D;
    std::uint64_t state = multiplier;
    Image image(side, side);
    for (int x = 0; x < side; ++x) {
        for (int y = 0; y < side; ++y) {
            state = state * multiplier + 11;
            image.at(x, y) = Rgba(state >> 16U, state >> 24U, state >> 32U, 255);
        }
    }
    return image;
}

/// As in "minecraft:textures/atlas/blocks_n.png".
const Texture& game_texture(std::string_view location, MaterialTextures& materials) {
    std::string_view name = location.substr(location.find(':') + 1);
    if (name.starts_with("dynamic/light")) return materials.lightmap();
    consume(name, "textures/");
    name = name.substr(0, name.rfind(".png"));
    const bool is_normals = name.ends_with("_n");
    const bool is_specular = name.ends_with("_s");
    if (is_normals || is_specular) name.remove_suffix(2);
    const Material* material = materials.find(std::string(name));
    if (material == nullptr) {
        throw Failure(
            "`{}` is a texture of the game that has no stand-in; give it in a resource pack",
            location);
    }
    return is_normals ? material->normals : is_specular ? material->specular : material->albedo;
}

void apply_mcmeta(const Texture& texture, const PackFiles& files, const std::string& path) {
    if (!files.has(path)) return;
    const auto json = nlohmann::json::parse(files.read(path), nullptr, false, true);
    if (!json.contains("texture")) return;
    const auto& settings = json["texture"];
    if (settings.contains("blur")) texture.set_filter(settings["blur"] == true);
    if (settings.contains("clamp")) texture.set_repeat(settings["clamp"] != true);
}

void upload_raw(const Texture& texture, const TextureLayout& layout, std::string bytes,
                const std::string& path) {
    const PixelType& type = *layout.pixel_type;
    const glm::ivec3 size = texture.size();
    const std::size_t row =
        std::size_t{1} * size.x * type.bytes * (type.packed ? 1 : layout.pixel_format->components);
    const std::size_t rows = std::size_t{1} * size.y * size.z;
    if (bytes.size() < row * rows) {
        throw Failure("{} has {} bytes, but its size and format need {}", path, bytes.size(),
                      row * rows);
    }
    // Rows start at multiples of four bytes, so the game reads past the end of a file without
    // padding.
    bytes.resize(std::max(bytes.size(), (row + 3) / 4 * 4 * rows));
    texture.upload(bytes.data(), layout.pixel_format->gl, type.gl);
}

/// The name that programs read it by; empty if it takes the place of a built-in texture.
std::string own_sampler_name(const CustomTexture& custom) {
    if (!custom.lowered_name.empty()) return custom.lowered_name;
    return custom.stage.empty() && custom.sampler != "noisetex" ? custom.sampler : "";
}

}  // namespace

PackResources::PackResources(const Configuration& configuration, const Directives& directives,
                             glm::ivec2 screen_size, MaterialTextures& materials,
                             Diagnostics& diagnostics)
    : configuration_(configuration), screen_size_(screen_size) {
    const ShaderProperties& properties = configuration.properties;
    for (const CustomTexture& custom : properties.textures) {
        const std::string own_name = own_sampler_name(custom);
        try {
            const Texture* texture = load(custom, materials);
            if (!own_name.empty()) {
                samplers_[own_name] = texture;
            } else if (!custom.stage.empty()) {
                replacements_[custom.stage + '.' + custom.sampler] = texture;
            } else {
                noise_ = texture;
            }
        } catch (const Failure& failure) {
            const Place place =
                properties.all.entries[custom.entry].value.place(configuration.pack->sources);
            if (!own_name.empty()) dropped_.insert(own_name);
            diagnostics.push_back(warning(
                Rule::UnusableTexture, place, verbatim(failure.what()),
                fmt::format(
                    "`{}` reads {} instead, so the picture may be far from what the pack means",
                    custom.sampler,
                    own_name.empty() ? "its usual texture" : "the albedo texture or colortex0")));
        }
    }
    if (noise_ == nullptr) {
        const int side = static_cast<int>(directives.number("noiseTextureResolution", 256));
        noise_ = &owned_.emplace_back("noisetex", texture_format("RGBA8"), glm::ivec2(side));
        noise_->upload(noise_image(side));
        noise_->set_repeat(true);
    }
    for (const CustomImage& custom : properties.images) {
        images_[custom.name] = &allocate(custom.name, custom.layout);
        if (!custom.sampler.empty()) samplers_[custom.sampler] = images_[custom.name];
    }
    for (const StorageBuffer& buffer : properties.storage_buffers) add_storage_buffer(buffer);
}

const Texture& PackResources::allocate(const std::string& name, const TextureLayout& layout) {
    const glm::ivec3 size(layout.size[0].pixels(screen_size_.x),
                          layout.size[1].pixels(screen_size_.y), layout.size[2].pixels(1));
    return owned_.emplace_back(name, layout.shape, *layout.format, size);
}

const Texture* PackResources::load(const CustomTexture& texture, MaterialTextures& materials) {
    if (contains(texture.path, ':')) return &game_texture(texture.path, materials);
    const PackFiles& files = configuration_.pack->files;
    const std::string path =
        std::filesystem::path("shaders/" + texture.path).lexically_normal().generic_string();
    if (!files.has(path)) throw Failure("{} is missing", path);
    if (texture.raw) {
        upload_raw(allocate(path, *texture.raw), *texture.raw, files.read(path), path);
    } else {
        owned_.emplace_back(path, decode_png(files.read(path), path));
    }
    apply_mcmeta(owned_.back(), files, path + ".mcmeta");
    return &owned_.back();
}

void PackResources::add_storage_buffer(const StorageBuffer& buffer) {
    double bytes = static_cast<double>(buffer.bytes);
    if (buffer.scale) {
        bytes *= std::trunc(screen_size_.x * (*buffer.scale)[0]) *
                 std::trunc(screen_size_.y * (*buffer.scale)[1]);
    }
    GLint64 limit = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &limit);
    if (bytes < 1 || bytes > static_cast<double>(limit)) {
        throw over_limit(
            Message("bufferObject.{} has {} bytes; the driver takes 1 to {} "
                    "(GL_MAX_SHADER_STORAGE_BLOCK_SIZE)",
                    buffer.index, fmt::format("{:.0f}", bytes), limit));
    }
    const PackFiles& files = configuration_.pack->files;
    std::string contents;
    if (files.has("shaders/" + buffer.path)) contents = files.read("shaders/" + buffer.path);
    contents.resize(static_cast<std::size_t>(bytes));
    storage_buffers_[buffer.index] = make_buffer_of(contents);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, buffer.index, storage_buffers_[buffer.index].id());
}

const Texture* PackResources::find(const Named& named, std::string_view name) {
    const auto found = named.find(name);
    return found == named.end() ? nullptr : found->second;
}

const Texture* PackResources::replacement(std::string_view stage, std::string_view sampler) const {
    return find(replacements_, fmt::format("{}.{}", stage, sampler));
}

unsigned PackResources::storage_buffer(int index) const {
    const auto found = storage_buffers_.find(index);
    return found == storage_buffers_.end() ? 0 : found->second.id();
}

bool PackResources::keeps_history() const {
    return !storage_buffers_.empty() ||
           !std::ranges::all_of(configuration_.properties.images, &CustomImage::clear);
}

void PackResources::begin_frame() const {
    for (const CustomImage& custom : configuration_.properties.images) {
        if (custom.clear) image(custom.name)->clear(glm::vec4(0));
    }
}

}  // namespace shaderpack
