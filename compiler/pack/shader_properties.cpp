#include "compiler/pack/shader_properties.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "compiler/pack/property_entry.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

struct Named {
    std::string_view name;
};

constexpr Named alpha_functions[] = {{"ALWAYS"}, {"NEVER"},   {"LESS"},     {"EQUAL"},
                                     {"LEQUAL"}, {"GREATER"}, {"NOTEQUAL"}, {"GEQUAL"}};
constexpr Named texture_shapes[] = {
    {"TEXTURE_1D"}, {"TEXTURE_2D"}, {"TEXTURE_3D"}, {"TEXTURE_RECTANGLE"}};
constexpr Named texture_stages[] = {{"setup"},    {"begin"},    {"shadowcomp"}, {"prepare"},
                                    {"gbuffers"}, {"deferred"}, {"composite"}};

int buffer_named(std::string_view name, bool is_tolerated = false) {
    if (const auto index = color_buffer_index(name)) return *index;
    throw BadValue{name, fmt::format("`{}` is not a colour buffer", name),
                   "write it like `colortex4`", is_tolerated};
}

std::string texture_path(std::string_view path) {
    consume(path, "/");
    return std::string(path);
}

void read_alpha_test(const PropertyEntry& entry, ShaderProperties& result) {
    AlphaTest test;
    if (entry.value != "off" && entry.value != "false") {
        std::string_view function = entry.part(0, "the comparison");
        if (function == "GL_ALWAYS") consume(function, "GL_");
        test.function = AlphaTest::Function(
            &PropertyEntry::exactly<Named>(function, alpha_functions, "a comparison") -
            alpha_functions);
        test.reference = static_cast<float>(entry.number(1, "the value to compare with"));
    }
    result.alpha_tests[std::string(entry.name)] = test;
}

void read_blend(const PropertyEntry& entry, ShaderProperties& result) {
    const auto names = split(entry.name, '.');
    BlendOverride blend{std::string(entry.name.substr(0, entry.name.find('.')))};
    if (contains(entry.name, '.'))
        blend.buffer =
            buffer_named(names.size() > 1 ? names[1] : entry.name.substr(entry.name.size()));
    if (entry.value != "off") {
        blend.factors.emplace();
        for (std::size_t i = 0; i < std::max<std::size_t>(entry.parts.size(), 4); ++i) {
            const std::string_view factor = entry.part(i, "one of the four blend factors");
            const auto gl = PropertyEntry::exactly(factor, blend_factors(), "a blend factor").gl;
            if (i < 4) (*blend.factors)[i] = gl;
        }
    }
    result.blends.push_back(blend);
}

void read_scale(const PropertyEntry& entry, ShaderProperties& result) {
    ViewportScale scale{entry.number(0, "the scale")};
    if (entry.parts.size() > 1) {
        scale.x = entry.number(1, "the x offset");
        scale.y = entry.number(2, "the y offset");
    }
    result.scales[std::string(entry.name)] = scale;
}

void read_buffer_size(const PropertyEntry& entry, ShaderProperties& result) {
    if (entry.parts.size() != 2) {
        throw BadValue{entry.value, "a buffer's size is a width and a height, one space apart", "",
                       true};
    }
    const auto extent = [&](std::size_t at) -> Extent {
        if (contains(entry.parts[at], '.')) return {entry.number(at, "the size"), true};
        return {static_cast<double>(entry.integer(at, "the size")), false};
    };
    const std::array size = {extent(0), extent(1)};
    const auto buffer = color_buffer_index(entry.name);
    if (!buffer) {
        throw BadValue{entry.name, fmt::format("`{}` is not a colour buffer", entry.name), "",
                       true};
    }
    result.buffer_sizes[*buffer] = size;
}

void read_flip(const PropertyEntry& entry, ShaderProperties& result) {
    const std::size_t dot = entry.name.find('.');
    if (dot == std::string_view::npos)
        throw BadValue{entry.name, "a flip is written `flip.<pass>.<buffer>`"};
    const auto flip = parse_flag(entry.value);
    if (!flip) throw BadValue{entry.value, "a flip is `true` or `false`", "", true};
    result.flips.push_back({std::string(entry.name.substr(0, dot)),
                            buffer_named(entry.name.substr(dot + 1), true), *flip, entry.index});
}

void read_indirect(const PropertyEntry& entry, ShaderProperties& result) {
    result.indirect[std::string(entry.name)] = {static_cast<int>(entry.integer(0, "the buffer")),
                                                entry.integer(1, "the offset")};
}

void read_program_switch(const PropertyEntry& entry, ShaderProperties& result) {
    const std::size_t dot = entry.name.find('.');
    if (dot == std::string_view::npos) {
        throw BadValue{entry.name, "a program's switch is written `program.<name>.enabled`"};
    }
    result.program_switches[std::string(entry.name.substr(0, dot))] = entry.value;
}

void read_storage_buffer(const PropertyEntry& entry, ShaderProperties& result) {
    const auto index = parse_integer(entry.name);
    const int count = entry.loader.limits.storage_buffers;
    if (!index || *index < 0 || *index >= count)
        throw BadValue{entry.name,
                       fmt::format("storage buffers are numbered from 0 to {}", count - 1)};
    if (entry.parts.size() == 2 && !entry.loader.can(Capability::StorageBufferFiles))
        throw BadValue{entry.parts[1], "this version cannot fill a storage buffer from a file"};
    StorageBuffer buffer{
        static_cast<int>(*index), entry.integer(0, "the size"), {}, "", entry.index};
    if (entry.parts.size() == 2) buffer.path = texture_path(entry.parts[1]);
    if (entry.parts.size() > 2) {
        const std::array scale = {entry.number(2, "the x scale"), entry.number(3, "the y scale")};
        if (entry.is_true(1, "whether it is relative")) buffer.scale = scale;
    }
    if (buffer.bytes > 0) result.storage_buffers.push_back(buffer);
}

/// Reads `axes` sizes in texels, starting at part `first`.
void read_texels(const PropertyEntry& entry, std::size_t first, std::size_t axes,
                 TextureLayout& layout) {
    if (axes != 2) layout.shape = axes == 1 ? TextureShape::Line : TextureShape::Volume;
    for (std::size_t axis = 0; axis < axes; ++axis) {
        layout.size[axis].value = static_cast<double>(entry.integer(first + axis, "the size"));
    }
}

CustomTexture read_texture_value(const PropertyEntry& entry, std::string_view sampler) {
    CustomTexture texture{.sampler = std::string(sampler), .entry = entry.index};
    texture.path = texture_path(entry.parts.size() > 1 ? entry.parts[0] : entry.value);
    if (entry.parts.size() <= 1) return texture;
    if (entry.parts.size() < 6 || entry.parts.size() > 8) {
        throw BadValue{entry.value, "this is neither a path nor a raw texture",
                       "a path has no spaces, and a raw texture is `<path> <type> <format> <1 to 3 "
                       "sizes> <pixel format> <pixel type>`, one space apart",
                       true};
    }
    const std::size_t axes = entry.parts.size() - 5;
    TextureLayout& layout = texture.raw.emplace();
    layout.shape =
        TextureShape(&entry.named<Named>(1, texture_shapes, "a texture type") - texture_shapes);
    layout.format = &entry.named(2, texture_formats(), "a texture format");
    read_texels(entry, 3, axes, layout);
    layout.pixel_format = &entry.named(3 + axes, pixel_formats(), "a pixel format");
    layout.pixel_type = &entry.named(4 + axes, pixel_types(), "a pixel type");
    return texture;
}

void read_custom_texture(const PropertyEntry& entry, ShaderProperties& result) {
    result.textures.push_back(read_texture_value(entry, entry.name));
}

void read_stage_texture(const PropertyEntry& entry, ShaderProperties& result) {
    if (entry.name == "noise") {
        result.textures.push_back({"", "noisetex", texture_path(entry.value), {}, "", entry.index});
        return;
    }
    const auto names = split(entry.name, '.');
    if (names.size() < 2) throw BadValue{entry.name, "this is written `texture.<stage>.<sampler>`"};
    try {
        PropertyEntry::exactly<Named>(names[0], texture_stages, "a stage that takes textures");
    } catch (BadValue& unknown_stage) {
        unknown_stage.tolerated = true;
        throw;
    }
    CustomTexture texture = read_texture_value(entry, names[1]);
    texture.stage = names[0];
    if (texture.raw) {
        const auto earlier =
            std::count_if(result.textures.begin(), result.textures.end(),
                          [](const auto& other) { return !other.lowered_name.empty(); });
        texture.lowered_name = fmt::format("customtex{}", earlier);
    }
    result.textures.push_back(texture);
}

void read_image(const PropertyEntry& entry, ShaderProperties& result) {
    if (result.images.size() == 16) throw BadValue{entry.name, "Iris allows 16 images", "", true};
    CustomImage image{.name = std::string(entry.name), .entry = entry.index};
    if (entry.part(0, "the sampler's name") != "none") image.sampler = entry.parts[0];
    image.layout.pixel_format = &entry.named(1, pixel_formats(), "a pixel format");
    image.layout.format = &entry.named(2, texture_formats(), "a texture format");
    image.layout.pixel_type = &entry.named(3, pixel_types(), "a pixel type");
    image.clear = entry.is_true(4, "whether to clear it");
    if (entry.is_true(5, "whether its size is relative")) {
        image.layout.size[0] = {entry.number(6, "the width"), true};
        image.layout.size[1] = {entry.number(7, "the height"), true};
    } else if (entry.parts.size() < 7 || entry.parts.size() > 9) {
        throw BadValue{entry.value, "an image has one, two or three sizes", "", true};
    } else {
        read_texels(entry, 6, entry.parts.size() - 6, image.layout);
    }
    result.images.push_back(image);
}

template <bool IsUniform>
void read_uniform(const PropertyEntry& entry, ShaderProperties& result) {
    const auto names = split(entry.name, '.');
    if (names.size() != 2)
        throw BadValue{entry.name, "a type and a name must follow, as in `float.speed`"};
    result.uniforms.push_back(
        {std::string(names[0]), std::string(names[1]), IsUniform, entry.index});
}

struct EntryKind {
    std::string_view prefix;
    void (*read)(const PropertyEntry&, ShaderProperties&);
    bool fatal;  ///< A bad value stops the load.
};

constexpr EntryKind entry_kinds[] = {
    {"uniform.", read_uniform<true>, false},
    {"variable.", read_uniform<false>, false},
    {"program.", read_program_switch, true},
    {"alphaTest.", read_alpha_test, false},
    {"blend.", read_blend, true},
    {"scale.", read_scale, false},
    {"size.buffer.", read_buffer_size, true},
    {"flip.", read_flip, true},
    {"indirect.", read_indirect, false},
    {"bufferObject.", read_storage_buffer, false},
    {"customTexture.", read_custom_texture, true},
    {"texture.", read_stage_texture, true},
    {"image.", read_image, true},
};

Diagnostic describe(const BadValue& bad, bool fatal, const Property& property,
                    const SourceMap& sources) {
    const std::string& key = property.key.text();
    const bool in_key = std::greater_equal<>()(bad.part.data(), key.data()) &&
                        std::less_equal<>()(bad.part.data(), key.data() + key.size());
    const Place place = (in_key ? property.key : property.value).place_of(bad.part, sources);
    if (fatal && !bad.tolerated)
        return error(Rule::InvalidProperty, place, verbatim(bad.message), bad.help);
    Diagnostic diagnostic =
        warning(Rule::IgnoredProperty, place, Message("{}, so Iris ignores `{}`", bad.message, key),
                bad.help);
    diagnostic.cause = bad.message;
    return diagnostic;
}

/// Takes out the keys that only a later version reads, so that they have no effect.
void drop_later_keys(Properties& properties, const Loader& loader, const SourceMap& sources,
                     Diagnostics& diagnostics) {
    std::erase_if(properties.entries, [&](const Property& entry) {
        const auto arrival = loader.later_with(Supply::Property, entry.key.text());
        if (arrival)
            diagnostics.push_back(
                warning(Rule::IgnoredProperty, entry.key.place(sources),
                        Message("this version of {} ignores `{}`", loader.name, entry.key.text()),
                        arrival->advice(loader.name)));
        return arrival.has_value();
    });
}

}  // namespace

bool is_raw_key(std::string_view key) {
    return key == "screen" || key == "sliders" || key.starts_with("screen.") ||
           key.starts_with("profile.") || key == "iris.features.required" ||
           key == "iris.features.optional";
}

std::optional<bool> parse_flag(std::string_view text) {
    if (text == "true" || text == "1") return true;
    if (text == "false" || text == "0") return false;
    return std::nullopt;
}

int Extent::pixels(int screen) const {
    const double exact = relative ? static_cast<float>(screen) * static_cast<float>(value) : value;
    return std::isnan(exact) ? 0 : static_cast<int>(std::clamp(exact, -2e9, 2e9));
}

std::string_view ShaderProperties::text(std::string_view key) const {
    const Property* property = all.find(key);
    return property != nullptr ? trim(property->value.text()) : std::string_view();
}

std::optional<bool> ShaderProperties::flag(std::string_view key) const {
    const Property* property = all.find(key);
    return property != nullptr ? parse_flag(property->value.text()) : std::nullopt;
}

ShaderProperties read_shader_properties(Properties properties, const Loader& loader,
                                        const SourceMap& sources, Diagnostics& diagnostics) {
    drop_later_keys(properties, loader, sources, diagnostics);
    ShaderProperties result{std::move(properties)};
    for (std::size_t index = 0; index < result.all.entries.size(); ++index) {
        const Property& property = result.all.entries[index];
        for (const EntryKind& kind : entry_kinds) {
            std::string_view rest = property.key.text();
            if (!consume(rest, kind.prefix)) continue;
            try {
                kind.read(PropertyEntry(property, rest, index, loader), result);
            } catch (const BadValue& bad) {
                diagnostics.push_back(describe(bad, kind.fatal, property, sources));
            }
        }
    }
    return result;
}

}  // namespace shaderpack
