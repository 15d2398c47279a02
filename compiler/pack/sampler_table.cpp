#include "compiler/pack/sampler_table.h"

#include <vector>

namespace shaderpack {
namespace {

constexpr auto world = static_cast<std::uint8_t>(SamplerScope::World);
constexpr auto fullscreen = static_cast<std::uint8_t>(SamplerScope::Fullscreen);
constexpr auto shadow_compute = static_cast<std::uint8_t>(SamplerScope::ShadowCompute);
constexpr std::uint8_t geometry = world | shadow_compute;
constexpr std::uint8_t main_view = geometry | fullscreen;
constexpr std::uint8_t everywhere =
    main_view | static_cast<std::uint8_t>(SamplerScope::ShadowComposite);

void add_numbered_buffers(std::vector<BuiltinSampler>& rows) {
    using enum BuiltinTexture;
    constexpr const char* legacy_names[] = {"gcolor", "gdepth", "gnormal", "composite",
                                            "gaux1",  "gaux2",  "gaux3",   "gaux4"};
    for (int index = 0; index < 32; ++index) {
        const std::uint8_t scopes = index < 4 ? fullscreen : main_view;
        rows.push_back({"colortex" + std::to_string(index), Color, index, scopes});
        rows.push_back({"colorimg" + std::to_string(index), Color, index, main_view, true});
        if (index < std::ssize(legacy_names)) {
            rows.push_back({legacy_names[index], Color, index, scopes});
        }
    }
    for (int index = 0; index < 8; ++index) {
        const std::string number = std::to_string(index);
        rows.push_back({"shadowcolor" + number, ShadowColor, index, everywhere});
        rows.push_back({"shadowcolorimg" + number, ShadowColor, index, everywhere, true});
    }
}

std::vector<BuiltinSampler> make_rows() {
    using enum BuiltinTexture;
    std::vector<BuiltinSampler> rows = {
        {"gtexture", Albedo, 0, geometry},
        {"texture", Albedo, 0, geometry},
        {"tex", Albedo, 0, geometry},
        {"lightmap", Lightmap, 0, geometry},
        {"normals", Normals, 0, geometry},
        {"specular", Specular, 0, geometry},
        {"depthtex0", Depth, 0, world | fullscreen},
        {"gdepthtex", Depth, 0, fullscreen},
        {"depthtex1", Depth, 1, world | fullscreen},
        {"depthtex2", Depth, 2, world | fullscreen},
        {"dhDepthTex0", DistantDepth, 0, main_view},
        {"dhDepthTex", DistantDepth, 0, main_view},
        {"dhDepthTex1", DistantDepth, 1, main_view},
        {"shadowtex0", ShadowDepth, 0, everywhere},
        {"shadow", ShadowDepth, 0, everywhere},
        {"watershadow", ShadowDepth, 0, everywhere},
        {"shadowtex1", ShadowDepth, 1, everywhere},
        {"shadowtex0HW", ShadowCompare, 0, everywhere},
        {"shadowtex1HW", ShadowCompare, 1, everywhere},
        {"noisetex", Noise, 0, everywhere},
    };
    add_numbered_buffers(rows);
    rows.push_back({"shadowcolor", ShadowColor, 0, everywhere});
    return rows;
}

}  // namespace

std::span<const BuiltinSampler> builtin_samplers() {
    static const std::vector<BuiltinSampler> rows = make_rows();
    return rows;
}

const BuiltinSampler* builtin_sampler(Symbol name) {
    static const auto table = [] {
        SymbolMap<const BuiltinSampler*> by_name;
        for (const BuiltinSampler& row : builtin_samplers())
            by_name[Symbol::intern(row.name)] = &row;
        return by_name;
    }();
    return table.get(name);
}

}  // namespace shaderpack
