#include "renderer/pipeline/custom_textures.h"

#include <epoxy/gl.h>
#include <nlohmann/json.hpp>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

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

void apply_mcmeta(const Texture& texture, const std::string& mcmeta) {
    const auto json = nlohmann::json::parse(mcmeta, nullptr, false, true);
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

Texture allocate(const PlannedBuffer& planned, const std::string& name) {
    const auto [width, height, depth] = planned.size({});
    return {name, planned.shape, *planned.format, {width, height, depth}};
}

Texture make_noise(const PlannedBuffer& planned) {
    Texture noise = allocate(planned, planned.name);
    noise.upload(noise_image(noise.size().x));
    noise.set_repeat(true);
    return noise;
}

}  // namespace

std::shared_ptr<const Texture> CustomTextures::load(const FramePlan& plan, TextureId id) {
    const PlannedBuffer planned = describe_buffer(plan, id);
    const auto keep = [&](Hash content, const std::function<Texture()>& make) {
        auto found = by_content_.find(content);
        if (found == by_content_.end())
            found = by_content_.emplace(content, std::make_shared<Texture>(make())).first;
        return found->second;
    };
    if (id.kind == TextureId::Kind::Noise)
        return keep(combine(0, planned.size({})[0]), [&] { return make_noise(planned); });

    const ShaderProperties& properties = plan.configuration.properties;
    const CustomTexture& custom = properties.textures[id.index];
    const PackFiles& files = plan.configuration.pack->files;
    const std::string path = file_of(custom);
    if (!files.has(path)) throw Failure("{} is missing", path);
    const std::string bytes = files.read(path);
    const std::string mcmeta = files.has(path + ".mcmeta") ? files.read(path + ".mcmeta") : "";
    const bool is_smoothed =
        id == plan.meaning_of("noisetex"_sym) &&
        plan.configuration.pack->environment.target.can(Capability::LinearSamplers);
    const Hash entry =
        combine(hash_of(properties.all.entries[custom.entry].value.text()), is_smoothed ? 1 : 0);
    return keep(hash_of(bytes, hash_of(mcmeta, entry)), [&] {
        Texture texture =
            custom.raw ? allocate(planned, path) : Texture(path, decode_png(bytes, path));
        if (custom.raw) upload_raw(texture, *custom.raw, bytes, path);
        apply_mcmeta(texture,
                     is_smoothed ? R"({"texture": {"blur": true, "clamp": false}})" : mcmeta);
        return texture;
    });
}

void CustomTextures::drop_unused() {
    std::erase_if(by_content_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

const Texture& game_texture(std::string_view location, MaterialTextures& materials) {
    const std::size_t colon = location.find(':');
    std::string_view name = location.substr(colon + 1);
    if (name.starts_with("dynamic/light")) return materials.lightmap();
    consume(name, "textures/");
    name = name.substr(0, name.rfind(".png"));
    const bool is_normals = name.ends_with("_n");
    const bool is_specular = name.ends_with("_s");
    if (is_normals || is_specular) name.remove_suffix(2);
    const Material* material =
        materials.find(short_name(std::string(location.substr(0, colon + 1)) += name));
    if (material == nullptr) {
        throw Failure(
            "`{}` is a texture of the game that has no stand-in; give it in a resource pack",
            location);
    }
    return is_normals ? material->normals : is_specular ? material->specular : material->albedo;
}

}  // namespace shaderpack
