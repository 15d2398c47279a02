#include "compiler/lower/lower.h"

#include <algorithm>

#include "compiler/lower/rewrites.h"
#include "compiler/preprocess/origin.h"

namespace shaderpack {
namespace {

using Family = Patch::Family;

void lower_compatibility(Editor& editor) {
    const Patch& patch = editor.patch;
    if (patch.has(Patch::Colorwheel)) rewrites::colorwheel_inputs(editor);
    if (patch.has(Patch::Overlay)) rewrites::entity_color(editor);
    if (patch.has(Patch::Overlay) || patch.has(Patch::EntityIds)) rewrites::entity_ids(editor);
    rewrites::legacy_glsl(editor,
                          patch.family != Family::Fullscreen && patch.family != Family::Compute);
    switch (patch.family) {
        case Family::Fullscreen: return rewrites::fullscreen_inputs(editor);
        case Family::Sodium: return rewrites::terrain_inputs(editor);
        case Family::Vanilla: return rewrites::vanilla_inputs(editor);
        case Family::DistantTerrain:
        case Family::DistantGeneric: return rewrites::distant_inputs(editor);
        case Family::Compute:
        case Family::Voxy: return;
    }
}

void lower_core(Editor& editor) {
    const Patch& patch = editor.patch;
    if (patch.family == Family::Fullscreen) {
        rewrites::fullscreen_core_inputs(editor);
    } else if (patch.family == Family::Sodium) {
        rewrites::terrain_core_inputs(editor);
    } else if (patch.family == Family::Vanilla) {
        if (patch.has(Patch::Overlay)) {
            rewrites::entity_color(editor);
            rewrites::entity_ids(editor);
        }
        rewrites::legacy_glsl(editor, false);
        rewrites::storage_qualifiers(editor);
        rewrites::vanilla_core_inputs(editor);
    } else {
        const SourceMap& sources = editor.context.configuration.pack->sources;
        editor.context.diagnostics.push_back(
            error(Rule::InvalidVersion, place_of_directive(editor.tree.version_location, sources),
                  "a Distant Horizons program must use the compatibility profile",
                  "write `compatibility` after the version's number"));
    }
    if (editor.is(Stage::Fragment)) rewrites::output_locations(editor);
}

bool makes_repairs(const LoweringContext& context) {
    return context.configuration.pack->environment.target.can(Capability::Repairs) &&
           context.patch.family != Family::Voxy;
}

void lower_stage(Editor& editor) {
    StageTree& tree = editor.tree;
    const bool repairs = makes_repairs(editor.context);
    if (repairs) rewrites::reserved_names(editor);
    editor.hold_main();
    if (is_core_path(tree, editor.patch)) {
        lower_core(editor);
    } else {
        tree.profile = "core"_sym;
        lower_compatibility(editor);
    }
    if (!editor.is(Stage::Compute))
        tree.version = std::max(tree.version, editor.loader().limits.least_glsl);
    if (editor.patch.family == Family::Vanilla)
        editor.add_if_named(editor.loader().injected(Injection::Vanilla));
    rewrites::raw_textures(editor);

    // What was added to `main` keeps the functions that it calls alive.
    editor.finish_main();
    if (repairs && !tree.keeps_unused_functions) rewrites::unused_functions(editor);
    rewrites::driver_repairs(editor, repairs);
}

}  // namespace

bool is_core_path(const StageTree& written, const Patch& patch) {
    if (patch.family == Family::Compute || patch.has(Patch::Colorwheel)) return false;
    return written.profile == "core"_sym || (written.version >= 150 && !written.profile) ||
           patch.has(Patch::OwnLines);
}

std::vector<StageTree> lower_program(std::span<const StageTree* const> stages,
                                     const LoweringContext& context) {
    const std::size_t reported = context.diagnostics.size();
    std::vector<StageTree> lowered;
    for (const StageTree* stage : stages) {
        Editor editor(lowered.emplace_back(*stage), context);
        if (context.patch.family == Family::Voxy) {
            rewrites::voxy_inputs(editor, *stages[0]);
            rewrites::number_spellings(editor);
        } else {
            lower_stage(editor);
        }
    }
    for (std::size_t i = 0; i + 1 < lowered.size() && makes_repairs(context); ++i) {
        Editor editor(lowered[i], context);
        rewrites::varyings(editor, lowered[i + 1]);
    }
    if (context.diagnostics.size() > reported) lowered.clear();
    return lowered;
}

}  // namespace shaderpack
