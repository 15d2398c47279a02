#include "compiler/frame/buffers.h"
#include "compiler/frame/steps.h"
#include "compiler/frontend.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {
namespace {

/// The plan of a pack in which every program uses `samplers`.
struct Planned {
    explicit Planned(const Files& files, const std::vector<Symbol>& samplers = {},
                     const Environment& environment = {})
        : pack(load(with_vertex_stages(files), environment)),
          plan(configuration, set, uses(samplers)) {}

    std::vector<ProgramUses> uses(const std::vector<Symbol>& samplers) {
        std::vector<ProgramUses> all;
        for (const Program& program : set.programs)
            all.push_back({&frontend.parse(configuration, program).back()->directives, samplers});
        return all;
    }

    std::string reads(const std::string& program, Symbol name) const {
        return plan.name_of(plan.bind(*plan.find(*set.find(program)), name).texture);
    }

    bool draws_before_deferred(Geometry geometry) const {
        for (const FrameStep& each : list_steps(plan)) {
            if (std::holds_alternative<step::Mark>(each)) break;
            const auto* draw = std::get_if<step::Draw>(&each);
            if (draw != nullptr && draw->viewpoint == Viewpoint::Camera &&
                draw->rule.geometry == geometry)
                return true;
        }
        return false;
    }

    std::unique_ptr<Pack> pack;
    Configuration configuration{*pack, {}};
    ProgramSet set = list_programs(configuration, "");
    Frontend frontend;
    FramePlan plan;
};

TEST_CASE("a picture lapses when its buffer is flipped, and not when it is only drawn to",
          "[frame]") {
    const auto read_after = [](const std::string& flip, const std::string& list) {
        const Planned planned(
            {{"shaders.properties", "texture.composite.gaux1 = a.png\n" + flip},
             {"composite.fsh", plain_fragment + "/* RENDERTARGETS: " + list + " */"},
             {"final.fsh", plain_fragment}});
        CHECK(planned.reads("composite", "colortex4"_sym) == "texture.composite.gaux1");
        return planned.reads("final", "colortex4"_sym);
    };
    CHECK(read_after("", "4") == "colortex4");
    CHECK(read_after("flip.composite.colortex4 = true", "0") == "colortex4");
    CHECK(read_after("flip.composite.colortex4 = false", "4") == "texture.composite.gaux1");
    CHECK(read_after("flip.composite_pre.colortex4 = true", "0") == "texture.composite.gaux1");
}

TEST_CASE("declaring gdepth leaves its format alone", "[frame]") {
    const Planned planned({{"final.fsh", plain_fragment + "uniform sampler2D gdepth;"}},
                          {"gdepth"_sym});
    CHECK(describe_buffer(planned.plan, {TextureId::Kind::Color, 1}).format->name == "RGBA8");
}

TEST_CASE("of several names for one setting the last wins", "[frame]") {
    const Planned planned(
        {{"final.fsh", plain_fragment +
                           "const bool shadowtex0Mipmap = false;\nconst bool generateShadowMipmap "
                           "= true;\nconst bool shadowtex1Mipmap = false;\n"}});
    CHECK(describe_buffer(planned.plan, {TextureId::Kind::ShadowDepth, 0}).has_mipmaps);
    CHECK_FALSE(describe_buffer(planned.plan, {TextureId::Kind::ShadowDepth, 1}).has_mipmaps);
}

TEST_CASE("particles.ordering is read in any letter case", "[frame]") {
    const auto early = [](const std::string& properties) {
        const Planned planned(
            Files{{"shaders.properties", properties}, {"final.fsh", plain_fragment}});
        return std::pair(planned.draws_before_deferred(Geometry::Particles),
                         planned.draws_before_deferred(Geometry::ParticlesTranslucent));
    };
    CHECK(early("") == std::pair(false, false));
    CHECK(early("particles.ordering = AFTER") == std::pair(false, false));
    CHECK(early("particles.ordering = Mixed") == std::pair(true, false));
    CHECK(early("particles.ordering = before") == std::pair(true, true));
    CHECK(early("particles.before.deferred = true") == std::pair(true, true));
}

TEST_CASE("only a pass outside the shadow passes brings about a shadow map", "[frame]") {
    Files files = {{"shadow.fsh", plain_fragment}, {"shadowcomp.fsh", plain_fragment}};
    CHECK(Planned(files, {"shadowtex0"_sym}).plan.passes.empty());
    files["final.fsh"] = plain_fragment;
    CHECK(Planned(files, {"shadowtex0"_sym}).plan.passes.size() == 3);
    files["shaders.properties"] = "shadow.enabled = false";
    const Planned disabled(files, {"shadowtex0"_sym});
    CHECK(disabled.plan.has_shadow_map);
    CHECK(disabled.plan.passes.size() == 1);
}

}  // namespace
}  // namespace shaderpack::testing
