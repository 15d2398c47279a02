#include "compiler/frame/steps.h"

#include <fmt/core.h>

#include "compiler/pack/colorwheel.h"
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
        clear({Kind::Depth, Kind::DistantDepth, Kind::VoxyDepth, Kind::Color});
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
        draw({DistantLand, TerrainSolid, TerrainCutout, Machine, Entity, Dissolving, FallingBlock,
              FallingCutout, Leash, EntityTranslucent, EnergySwirl, Lightning, BlockEntity,
              EndPortal},
             Viewpoint::Light);
        copy({Kind::ShadowDepth, 0}, {Kind::ShadowDepth, 1});
        draw({DistantWater, TerrainTranslucent, MachineTranslucent}, Viewpoint::Light);
        steps_.emplace_back(step::FinishShadows());
        run(Pass::ShadowComposite);
    }

    void draw_opaque() {
        draw({Horizon, SkyDisc, Sunset, Sun, Moon, Stars, Void, EndSky, DistantLand, DistantBox,
              TerrainSolid, TerrainCutout});
        draw_voxy();
        draw({Machine});
        if (!has_colorwheel()) draw({MachineTranslucent});
        if (can(Capability::BatchesEntities) || separates_entities()) {
            draw({Entity, Dissolving, Decal, FallingBlock, FallingCutout, Leash, BlockEntity,
                  EndPortal, BeaconBeam});
            if (!separates_entities()) draw_translucent_entities();
        } else {
            // In the order of the game's kinds of feature, whatever their transparency.
            draw({BlobShadow,        Entity,     Dissolving,   Decal,         BlockEntity,
                  EntityTranslucent, EntityEyes, EnergySwirl,  NameTagBehind, NameTag,
                  SignText,          Leash,      FallingBlock, FallingCutout, EndPortal,
                  BeaconBeam,        Lightning,  Glint,        Cracks,        Outline});
        }
        if (particle_order() != ParticleOrder::After) draw({Particles});
        if (particle_order() == ParticleOrder::Before) draw({ParticlesTranslucent});
        if (environment_.has(Mod::DistantHorizons))
            copy({Kind::DistantDepth, 0}, {Kind::DistantDepth, 1});
        steps_.emplace_back(step::SampleCenterDepth());
        copy({Kind::Depth, 0}, {Kind::Depth, 2});
        draw({Hand});
        copy({Kind::Depth, 0}, {Kind::Depth, 1});
    }

    /// Voxy draws its water too before the deferred passes.
    void draw_voxy() {
        const Program* program = plan_.programs.find(voxy_draw(false).program);
        const PlannedPass* pass = program != nullptr ? plan_.find(*program) : nullptr;
        if (pass == nullptr) return;
        draw({VoxyLand});
        copy({Kind::VoxyDepth, 0}, {Kind::VoxyDepth, 1});
        draw({VoxyWater});
        if (pass->uses.voxy && !pass->uses.voxy->keeps_depth_apart)
            steps_.emplace_back(step::MergeVoxyDepth());
    }

    void draw_translucent() {
        draw({DistantWater});
        if (separates_entities()) draw_translucent_entities();
        if (has_colorwheel()) draw({MachineTranslucent});
        draw({TerrainTranslucent});
        if (particle_order() == ParticleOrder::After) draw({Particles});
        if (particle_order() != ParticleOrder::Before) draw({ParticlesTranslucent});
        draw({Clouds, Weather, WorldBorder, HandTranslucent});
    }

    void draw_translucent_entities() {
        draw({BlobShadow, EntityTranslucent, EntityEyes, EnergySwirl, NameTagBehind, NameTag,
              SignText, Lightning, Glint, Cracks, Outline});
    }

    bool can(Capability capability) const { return environment_.target.can(capability); }

    bool has_colorwheel() const { return plan_.programs.find("clrwl_gbuffers") != nullptr; }

    bool separates_entities() const {
        return can(Capability::LateTranslucentEntities) ||
               (can(Capability::BatchesEntities) &&
                properties_.flag("separateEntityDraws") == true);
    }

    ParticleOrder particle_order() const {
        if (can(Capability::LateTranslucentEntities)) return ParticleOrder::Mixed;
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
        for (const Geometry geometry : kinds) {
            step::Draw step{rule_for(geometry, environment_.target), viewpoint};
            if (geometry == Weather && properties_.flag("rain.depth") == true)
                step.rule.flags |= DrawRule::WritesDepth;
            choose_program(step);
            step.is_on = is_on(step);
            steps_.emplace_back(step);
        }
    }

    void choose_program(step::Draw& step) const {
        const bool from_light = step.viewpoint == Viewpoint::Light;
        const Geometry geometry = step.rule.geometry;
        step.draw = is_voxys(geometry)
                        ? &voxy_draw(geometry == VoxyWater)
                        : find_named(draws(), from_light ? step.rule.shadow_draw : step.rule.draw);
        const Program* program = plan_.programs.resolve(step.draw->program);
        if ((geometry == Machine || geometry == MachineTranslucent) && has_colorwheel()) {
            step.draw = &colorwheel_draw(from_light, geometry == MachineTranslucent);
            program = plan_.programs.find(step.draw->program);
            if (program == nullptr)
                program = plan_.programs.find(colorwheel_draw(from_light, false).program);
        }
        if (geometry == VoxyWater && program == nullptr)
            program = plan_.programs.find(voxy_draw(false).program);
        step.pass = program != nullptr ? plan_.find(*program) : nullptr;
    }

    bool is_on(const step::Draw& step) const {
        // The first word of `weather` is its switch.
        const auto words = split_words(properties_.text(step.viewpoint == Viewpoint::Light
                                                            ? step.rule.shadow_switch_key
                                                            : step.rule.switch_key));
        if ((!words.empty() && parse_flag(words[0]) == false) ||
            properties_.flag("skipAllRendering") == true)
            return false;
        if (step.rule.geometry == BlobShadow) return !plan_.draws_shadows;
        if (is_distant(step.rule.geometry))
            return step.pass != nullptr && environment_.has(Mod::DistantHorizons);
        return step.pass != nullptr || (step.draw->traits & Patch::Colorwheel) == 0;
    }

    const FramePlan& plan_;
    const ShaderProperties& properties_;
    const Environment& environment_;
    std::vector<FrameStep> steps_;
};

}  // namespace

TextureId step::Draw::depth() const {
    if (viewpoint == Viewpoint::Light) return {TextureId::Kind::ShadowDepth};
    if (is_voxys(rule.geometry))
        return {TextureId::Kind::VoxyDepth, rule.geometry == Geometry::VoxyLand ? 0 : 1};
    return {is_distant(rule.geometry) ? TextureId::Kind::DistantDepth : TextureId::Kind::Depth};
}

std::vector<FrameStep> list_steps(const FramePlan& plan) {
    return StepLister(plan).list();
}

}  // namespace shaderpack
