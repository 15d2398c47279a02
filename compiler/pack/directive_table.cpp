#include "compiler/pack/directive_table.h"

#include <utility>
#include <vector>

#include <fmt/core.h>

#include "compiler/pack/format_table.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::vector<DirectiveName> make_directive_names() {
    std::vector<DirectiveName> rows;
    const auto add = [&](std::string_view type, std::string_view names) {
        for (const std::string_view name : split_words(names))
            rows.push_back({Symbol::intern(name), std::string(name), type});
    };
    const auto add_buffer = [&](std::string_view written, const std::string& buffer) {
        constexpr std::pair<const char*, std::string_view> suffixes[] = {{"Format", "int"},
                                                                         {"Clear", "bool"},
                                                                         {"ClearColor", "vec4"},
                                                                         {"MipmapEnabled", "bool"}};
        for (const auto& [suffix, type] : suffixes)
            rows.push_back({Symbol::intern(std::string(written) + suffix), buffer + suffix, type});
    };
    add("int", "shadowMapResolution noiseTextureResolution");
    add("float",
        "shadowDistance shadowNearPlane shadowFarPlane shadowMapFov shadowIntervalSize "
        "voxelDistance shadowDistanceRenderMul entityShadowDistanceMul sunPathRotation "
        "ambientOcclusionLevel wetnessHalflife drynessHalflife eyeBrightnessHalflife "
        "centerDepthHalflife");
    add("bool",
        "generateShadowMipmap generateShadowColorMipmap shadowHardwareFiltering "
        "shadowHardwareFiltering0 shadowHardwareFiltering1 shadowtexMipmap shadowtex0Mipmap "
        "shadowtex1Mipmap shadowtexNearest shadowtex0Nearest shadowtex1Nearest "
        "shadow0MinMagNearest shadow1MinMagNearest");
    add("ivec3", "workGroups");
    add("vec2", "workGroupsRender");
    for (std::size_t i = 0; i < 32; ++i) {
        const std::string color = fmt::format("colortex{}", i);
        add_buffer(color, color);
        if (i >= legacy_buffer_names.size()) continue;
        add_buffer(legacy_buffer_names[i], color);
        add_buffer(fmt::format("shadowcolor{}", i), fmt::format("shadowcolor{}", i));
        add("bool", fmt::format("shadowcolor{0}Mipmap shadowColor{0}Mipmap shadowcolor{0}Nearest "
                                "shadowColor{0}Nearest shadowColor{0}MinMagNearest",
                                i));
    }
    return rows;
}

}  // namespace

std::span<const DirectiveName> directive_names() {
    static const std::vector<DirectiveName> rows = make_directive_names();
    return rows;
}

const DirectiveName* find_directive_name(Symbol written) {
    static const auto by_name = [] {
        SymbolMap<const DirectiveName*> table;
        for (const DirectiveName& row : directive_names()) table[row.written] = &row;
        return table;
    }();
    return by_name.get(written);
}

}  // namespace shaderpack
