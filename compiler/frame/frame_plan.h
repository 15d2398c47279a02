#pragma once

#include <bitset>

#include "compiler/frame/texture_id.h"
#include "compiler/pack/directives.h"
#include "compiler/pack/sampler_table.h"
#include "compiler/pack/voxy.h"

namespace shaderpack {

/// Source and destination factors for colour, then for alpha, as GLenums; empty for no blending.
using Blend = std::optional<std::array<std::uint32_t, 4>>;

/// What the plan needs to know of one program's text.
struct ProgramUses {
    const StageDirectives* directives = nullptr;  ///< Null if they cannot be read.
    /// The samplers and images that its code uses, as lowered. The rules take them from the syntax
    /// tree, `cost` from SPIR-V and the renderer from the driver.
    std::vector<Symbol> samplers;
    /// Without it a program of Voxy's is left out of the plan.
    std::optional<VoxyJson> voxy;
};

/// A program that runs.
struct PlannedPass {
    const Program* program;
    ProgramUses uses;
    std::vector<TextureId> targets;  ///< By output.
    std::optional<Blend> blend;      ///< Empty to leave it to the game.
    std::vector<std::pair<int, Blend>> blends_by_output;

    // The rest is for full-screen and compute passes.
    std::vector<TextureId> mipmapped;  ///< Their levels are built before it.
    std::vector<TextureId> flips;      ///< After it.
    /// The colortex buffers that earlier passes of its stage flipped. A picture over one has
    /// lapsed.
    std::bitset<128> lapsed;
    ViewportScale viewport;
    std::optional<IndirectDispatch> indirect;

    /// Its own, such as `workGroups`.
    Directives directives() const {
        return uses.directives != nullptr ? Directives(*uses.directives) : Directives();
    }
    /// Of a compute pass that is not indirect, over an area in pixels.
    std::array<int, 3> work_groups(std::array<int, 2> area, std::array<int, 3> local_size) const;
};

/// What a sampler or image is given in one pass.
struct Binding {
    /// Why the loader leaves a name unset. It then has unit 0.
    enum class Gap : std::uint8_t {
        None,
        UnknownName,
        NotInThisPass,
        TooFewBuffers,
        NotOnThisLoader,
        NeedsHigherShadowColor,
        NeedsSeparateSamplers,
        NeedsHardwareFiltering,
    };

    TextureId texture;
    Gap gap = Gap::None;
    bool compares = false;  ///< Gives the result of comparing depths.
    /// For a custom texture: what is read if its file cannot be used.
    TextureId otherwise;
};

/// How the loader draws a frame with one dimension's programs. The renderer runs it, `cost` prices
/// it and the rules judge it. buffers.h, steps.h and faults.h derive the rest from it.
class FramePlan {
public:
    /// `uses` is in the order of the set's programs. The plan points into all three arguments.
    FramePlan(const Arrangement& configured, const ProgramSet& set, std::vector<ProgramUses> uses);

    /// Null for a program that does not run.
    const PlannedPass* find(const Program& program) const;

    Binding bind(const PlannedPass& pass, Symbol name) const;
    /// What a sampler reads that the loader does not set.
    TextureId unit_zero(const PlannedPass& pass) const;
    /// What a name means, whichever pass reads it; `None` if it means nothing to this pack.
    TextureId meaning_of(Symbol name) const;
    /// The names that only this pack gives a meaning.
    std::vector<Symbol> own_names() const;

    /// Such as "colortex3", "bufferObject.2", an image's name or a custom texture's key.
    std::string name_of(TextureId texture) const;

    /// How many colortex or shadowcolor buffers there can be.
    int count_of(TextureId::Kind kind) const;
    /// For shadowtex0 or shadowtex1.
    bool filters_in_hardware(int index) const;

    const Arrangement& configuration;
    const ProgramSet& programs;
    Directives directives;  ///< The pack-wide ones.
    /// The loader makes one once a pass outside the shadow pass names it, or if the pack asks.
    bool has_shadow_map = false;
    bool draws_shadows = false;
    /// In the order of `programs`, which is that of the frame but for geometry.
    std::vector<PlannedPass> passes;

private:
    /// A picture that takes the place of a built-in texture, in one stage or in all.
    struct Replacement {
        std::string_view stage;
        TextureId replaced;
        TextureId picture;
    };

    void name_custom_textures();
    PlannedPass plan_pass(const Program& program, ProgramUses uses) const;
    Binding::Gap find_gap(const BuiltinSampler& sampler, SamplerScope scope) const;

    std::vector<std::pair<Symbol, TextureId>> own_names_;
    std::vector<Replacement> replacements_;
};

SamplerScope sampler_scope(const Program& program);

/// The buffers whose levels are built before a full-screen pass.
std::vector<TextureId> find_mipmapped(const Program& program, const StageDirectives& directives);

/// The loader makes a shadow map if such a program uses such a name.
bool can_ask_for_shadow_map(const Program& program);
bool names_shadow_map(Symbol name);

/// The kind of colour buffer that a pass draws to and flips.
inline TextureId::Kind color_kind(Pass pass) {
    const bool is_shadow = pass == Pass::Shadow || pass == Pass::ShadowComposite;
    return is_shadow ? TextureId::Kind::ShadowColor : TextureId::Kind::Color;
}

}  // namespace shaderpack
