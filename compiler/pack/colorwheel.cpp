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

}  // namespace shaderpack
