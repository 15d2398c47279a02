#include "compiler/frame/steps.h"

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

enum class ParticleOrder : std::uint8_t { Before, Mixed, After };

class StepLister {
public:
    explicit StepLister(const FramePlan& plan)
        : plan_(plan),
          properties_(plan.configuration.properties),
          environment_(plan.configuration.pack->environment) {}

    std::vector<FrameStep> list() {
        clear({Kind::StorageImage});
        if (plan_.draws_shadows) {
            clear({Kind::ShadowDepth});
            run(Pass::Shadow);
            clear({Kind::ShadowColor});
        }
        clear({Kind::Depth, Kind::DistantDepth, Kind::Color});
        run(Pass::Setup);
        run(Pass::Begin);
        if (plan_.draws_shadows) draw_shadows();
        run(Pass::Prepare);
        draw_opaque();
        steps_.emplace_back(step::Mark{"opaque"});
        run(Pass::Deferred);
        draw_translucent();
        steps_.emplace_back(step::Mark{"translucent"});
        run(Pass::Composite);
        run(Pass::Final);
        if (plan_.programs.find("final") == nullptr) copy({Kind::Color}, {Kind::Screen});
        return std::move(steps_);
    }

private:
    using Kind = TextureId::Kind;
    using enum Geometry;

    void draw_shadows() {
        draw({DistantLand, TerrainSolid, TerrainCutout, Entity, EntityTranslucent, Lightning,
              BlockEntity},
             Viewpoint::Light);
        copy({Kind::ShadowDepth, 0}, {Kind::ShadowDepth, 1});
        draw({DistantWater, TerrainTranslucent}, Viewpoint::Light);
        steps_.emplace_back(step::FinishShadows());
        run(Pass::ShadowComposite);
    }

    void draw_opaque() {
        draw({Horizon, SkyDisc, Sunset, Sun, Moon, Stars, Void, EndSky, DistantLand, TerrainSolid,
              TerrainCutout, Entity, BlockEntity, BeaconBeam, Glint, Cracks, Outline});
        if (!separates_entities()) draw({EntityEyes, EntityTranslucent, Lightning});
        if (particle_order() != ParticleOrder::After) draw({Particles});
        if (particle_order() == ParticleOrder::Before) draw({ParticlesTranslucent});
        if (environment_.has(Mod::DistantHorizons))
            copy({Kind::DistantDepth, 0}, {Kind::DistantDepth, 1});
        steps_.emplace_back(step::SampleCenterDepth());
        copy({Kind::Depth, 0}, {Kind::Depth, 2});
        draw({Hand});
        copy({Kind::Depth, 0}, {Kind::Depth, 1});
    }

    void draw_translucent() {
        draw({DistantWater});
        if (separates_entities()) draw({EntityEyes, EntityTranslucent, Lightning});
        draw({TerrainTranslucent});
        if (particle_order() == ParticleOrder::After) draw({Particles});
        if (particle_order() != ParticleOrder::Before) draw({ParticlesTranslucent});
        draw({Clouds, Weather, HandTranslucent});
    }

    bool separates_entities() const {
        return properties_.flag("separateEntityDraws").value_or(false);
    }

    ParticleOrder particle_order() const {
        const std::string order = to_lower(properties_.text("particles.ordering"));
        if (order == "before") return ParticleOrder::Before;
        if (order == "mixed") return ParticleOrder::Mixed;
        if (order == "after") return ParticleOrder::After;
        if (properties_.flag("particles.before.deferred") == true) return ParticleOrder::Before;
        return properties_.flag("separateEntityDraws") == true ? ParticleOrder::Mixed
                                                               : ParticleOrder::After;
    }

    void clear(std::initializer_list<Kind> kinds) {
        for (const Kind kind : kinds) steps_.emplace_back(step::Clear{kind});
    }

    void copy(TextureId from, TextureId to) { steps_.emplace_back(step::Copy{from, to}); }

    void run(Pass part) {
        const bool has_first_flips =
            part != Pass::Setup && part != Pass::Shadow && part != Pass::Final;
        for (const FlipOverride& flip : properties_.flips) {
            if (has_first_flips && flip.flip &&
                flip.pass == fmt::format("{}_pre", texture_stage(part)))
                steps_.emplace_back(step::Flip{{color_kind(part), flip.buffer}});
        }
        for (const PlannedPass& pass : plan_.passes) {
            if (pass.program->pass == part && !pass.program->draws_geometry)
                steps_.emplace_back(step::Run{&pass});
        }
    }

    void draw(std::initializer_list<Geometry> kinds, Viewpoint viewpoint = Viewpoint::Camera) {
        const bool from_light = viewpoint == Viewpoint::Light;
        for (const Geometry geometry : kinds) {
            DrawRule rule = rule_for(geometry);
            if (geometry == Weather && properties_.flag("rain.depth") == true)
                rule.flags |= DrawRule::WritesDepth;
            const Draw* draw = find_named(draws(), from_light ? rule.shadow_draw : rule.draw);
            const Program* program = plan_.programs.resolve(draw->program);
            const PlannedPass* pass = program != nullptr ? plan_.find(*program) : nullptr;
            // The first word of `weather` is its switch.
            const auto words = split_words(
                properties_.text(from_light ? rule.shadow_switch_key : rule.switch_key));
            const bool is_off = (!words.empty() && parse_flag(words[0]) == false) ||
                                properties_.flag("skipAllRendering") == true;
            const bool lacks_mod = is_distant(geometry) &&
                                   (pass == nullptr || !environment_.has(Mod::DistantHorizons));
            steps_.emplace_back(step::Draw{rule, viewpoint, draw, pass, !is_off && !lacks_mod});
        }
    }

    const FramePlan& plan_;
    const ShaderProperties& properties_;
    const Environment& environment_;
    std::vector<FrameStep> steps_;
};

}  // namespace

TextureId step::Draw::depth() const {
    if (viewpoint == Viewpoint::Light) return {TextureId::Kind::ShadowDepth};
    return {is_distant(rule.geometry) ? TextureId::Kind::DistantDepth : TextureId::Kind::Depth};
}

std::vector<FrameStep> list_steps(const FramePlan& plan) {
    return StepLister(plan).list();
}

}  // namespace shaderpack
