#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "compiler/pack/shader_properties.h"

/// The programs that Iris looks for, and what it draws with each.
namespace shaderpack {

/// In pipeline order.
enum class Stage : std::uint8_t {
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute
};

struct StageInfo {
    Stage stage;
    std::string_view name;
    std::string_view pack_extension;
    std::string_view glslang_extension;
};

inline constexpr std::array<StageInfo, 6> stage_table = {{
    {Stage::Vertex, "vertex", "vsh", "vert"},
    {Stage::TessControl, "tessellation control", "tcs", "tesc"},
    {Stage::TessEvaluation, "tessellation evaluation", "tes", "tese"},
    {Stage::Geometry, "geometry", "gsh", "geom"},
    {Stage::Fragment, "fragment", "fsh", "frag"},
    {Stage::Compute, "compute", "csh", "comp"},
}};

constexpr const StageInfo& info(Stage stage) {
    return stage_table[static_cast<std::size_t>(stage)];
}

/// The parts of a frame, in the order that they run.
enum class Pass : std::uint8_t {
    Setup,
    Begin,
    Shadow,
    ShadowComposite,
    Prepare,
    Gbuffers,
    Deferred,
    Composite,
    Final,
};

/// The word for a pass in `texture.<stage>.<sampler>`.
std::string_view texture_stage(Pass pass);

/// What a program's name says about it.
struct ProgramName {
    Pass pass;
    bool draws_geometry = false;  ///< Otherwise it is full-screen or compute.
    int number = 0;               ///< 3 for composite3.
    int letter = 0;               ///< 1 for `_a`.
};

/// Empty if Iris would not load a file of this name for this stage.
std::optional<ProgramName> parse_program_name(std::string_view name, Stage stage);

/// A program that draws geometry, and the one that stands in when the pack lacks it.
struct GeometryProgram {
    std::string_view name;
    std::string_view fallback;
};

/// In the order that Iris reads their directives.
std::span<const GeometryProgram> geometry_programs();

/// How Iris patches a program for one use.
struct Patch {
    enum class Family : std::uint8_t {
        Fullscreen,
        Compute,
        Sodium,
        Vanilla,
        DistantTerrain,
        DistantGeneric,
        Voxy
    };

    /// What a vanilla vertex format holds, and how it is drawn.
    enum Trait : std::uint16_t {
        Color = 1 << 0,
        Texture = 1 << 1,
        Overlay = 1 << 2,
        Light = 1 << 3,
        Normal = 1 << 4,
        EntityIds = 1 << 5,  ///< Has them without having an overlay.
        Glint = 1 << 6,
        WidenedLines = 1 << 7,  ///< Lines drawn by a program that was not written for them.
        OwnLines = 1 << 8,      ///< Lines drawn by the pack's gbuffers_line.
        UniformLight = 1 << 9,  ///< Immersive Engineering's format.
        Colorwheel = 1 << 10,   ///< Drawn by that mod, with a program written for it.
        Clouds = 1 << 11,
    };

    Family family = Family::Fullscreen;
    std::uint16_t traits = 0;
    AlphaTest::Function alpha_test = AlphaTest::Function::Always;

    bool has(Trait trait) const { return (traits & trait) != 0; }
    bool operator==(const Patch&) const = default;
};

/// One kind of geometry that the game draws.
struct Draw {
    std::string_view name;
    std::string_view program;  ///< Before fallbacks.
    Patch::Family family;
    std::uint16_t traits;
    AlphaTest alpha_test;                        ///< Unless the pack overrides it.
    std::optional<AlphaTest> strict_alpha_test;  ///< Takes its place under `StrictTerrainAlpha`.
};

std::span<const Draw> draws();

}  // namespace shaderpack
