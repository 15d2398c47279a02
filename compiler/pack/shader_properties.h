#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/pack/format_table.h"
#include "compiler/pack/properties.h"

namespace shaderpack {

class Loader;

struct AlphaTest {
    enum class Function : std::uint8_t {
        Always,
        Never,
        Less,
        Equal,
        LessOrEqual,
        Greater,
        NotEqual,
        GreaterOrEqual,
        GreaterThanVertex,  ///< Used by the game for some entities; a pack cannot ask for it.
    };
    Function function = Function::Always;
    float reference = 0;
};

/// `blend.<program>[.<buffer>]`.
struct BlendOverride {
    std::string program;
    std::optional<int> buffer;
    /// Source and destination for colour, then for alpha, as GLenums; empty for `off`.
    std::optional<std::array<std::uint32_t, 4>> factors;
};

/// `scale.<pass>`.
struct ViewportScale {
    double scale = 1;
    double x = 0;
    double y = 0;
};

/// A size along one axis: in pixels, or as a share of the screen.
struct Extent {
    double value = 1;
    bool relative = true;

    /// In single precision, as Iris has it.
    int pixels(int screen) const;

    bool operator==(const Extent&) const = default;
};

/// `flip.<pass>.<buffer>`.
struct FlipOverride {
    std::string pass;
    int buffer;
    bool flip;
    std::size_t entry;  ///< In `ShaderProperties::all`, as in the types below.
};

/// `indirect.<pass>`.
struct IndirectDispatch {
    int buffer;
    std::int64_t offset;
};

enum class TextureShape : std::uint8_t { Line, Flat, Volume, Rectangle };

struct TextureLayout {
    TextureShape shape = TextureShape::Flat;
    std::array<Extent, 3> size{{{1, false}, {1, false}, {1, false}}};
    const TextureFormat* format = nullptr;
    const PixelFormat* pixel_format = nullptr;
    const PixelType* pixel_type = nullptr;
};

/// `texture.<stage>.<sampler>`, `customTexture.<sampler>` or `texture.noise`.
struct CustomTexture {
    std::string stage;    ///< "gbuffers", "composite" and so on; empty for every stage.
    std::string sampler;  ///< "noisetex" for `texture.noise`.
    std::string path;     ///< From `shaders/`, or a game resource if it has a colon.
    std::optional<TextureLayout> raw;  ///< Empty for a PNG.
    /// For a raw texture of one stage: the name that lowering gives to samplers of its shape.
    std::string lowered_name;
    std::size_t entry;
};

/// `image.<name>`.
struct CustomImage {
    std::string name;
    std::string sampler;  ///< Empty for `none`.
    TextureLayout layout;
    bool clear;
    std::size_t entry;
};

/// `bufferObject.<index>`.
struct StorageBuffer {
    int index;
    std::int64_t bytes;  ///< For each pixel, if it has a scale.
    std::optional<std::array<double, 2>> scale;
    std::string path;  ///< Its first contents; may be empty.
    std::size_t entry;
};

/// `uniform.<type>.<name>` or `variable.<type>.<name>`. The entry's value is the expression.
struct CustomUniform {
    std::string type;
    std::string name;
    bool is_uniform;
    std::size_t entry;
};

/// shaders.properties after preprocessing, under one set of settings.
struct ShaderProperties {
    Properties all;
    std::map<std::string, AlphaTest, std::less<>> alpha_tests;
    std::vector<BlendOverride> blends;
    std::map<std::string, ViewportScale, std::less<>> scales;
    std::map<int, std::array<Extent, 2>> buffer_sizes;
    std::vector<FlipOverride> flips;
    std::map<std::string, IndirectDispatch, std::less<>> indirect;
    std::vector<CustomTexture> textures;
    std::vector<CustomImage> images;
    std::vector<StorageBuffer> storage_buffers;
    std::vector<CustomUniform> uniforms;
    /// The conditions of `program.<path>.enabled`, by path.
    std::map<std::string, std::string, std::less<>> program_switches;

    /// A key such as `separateAo`; empty if it is absent or not a boolean.
    std::optional<bool> flag(std::string_view key) const;
    /// Trimmed; empty if the key is absent.
    std::string_view text(std::string_view key) const;
};

/// Reads the entries that have a structure. A value that stops the load is an error, and one that
/// Iris drops is a warning.
ShaderProperties read_shader_properties(Properties properties, const Loader& loader,
                                        const SourceMap& sources, Diagnostics& diagnostics);

/// Whether Iris takes this key from the text before preprocessing.
bool is_raw_key(std::string_view key);

/// "true", "false", "1" or "0".
std::optional<bool> parse_flag(std::string_view text);

}  // namespace shaderpack
