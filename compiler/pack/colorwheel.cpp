#include "compiler/pack/colorwheel.h"

#include "compiler/source/text.h"

namespace shaderpack {

std::optional<ProgramName> parse_colorwheel_name(std::string_view name, Stage stage) {
    constexpr std::string_view variants[] = {"", "_additive", "_glint", "_lightning",
                                             "_translucent"};
    if (stage != Stage::Vertex && stage != Stage::Geometry && stage != Stage::Fragment)
        return std::nullopt;
    if (consume(name, "clrwl_shadow"))
        return contains(variants, name) ? std::optional(ProgramName{Pass::Shadow, true})
                                        : std::nullopt;
    if (consume(name, "clrwl_gbuffers") && (contains(variants, name) || name == "_damagedblock"))
        return ProgramName{Pass::Gbuffers, true};
    return std::nullopt;
}

const Draw& colorwheel_draw(bool from_light, bool is_translucent) {
    constexpr auto draw = [](std::string_view program) {
        return Draw{program, program, colorwheel_patch.family, colorwheel_patch.traits};
    };
    static constexpr Draw table[2][2] = {
        {draw("clrwl_gbuffers"), draw("clrwl_gbuffers_translucent")},
        {draw("clrwl_shadow"), draw("clrwl_shadow_translucent")}};
    return table[from_light ? 1 : 0][is_translucent ? 1 : 0];
}

}  // namespace shaderpack
