#pragma once

#include "compiler/lower/editor.h"

/// The loader's rewrites, each in the file of its name. `lower.cpp` gives their order. The names
/// and types that they add are those of Iris, because packs use them or collide with them.
namespace shaderpack::rewrites {

/// Refuses names that start like Iris's own, and `0X`, which its parser lacks.
void reserved_names(Editor& editor);

/// Replaces what the core profile dropped: `varying`, `gl_FragData`, `gl_Fog`, `texture2D` and the
/// like. `may_test_alpha` is for the geometry passes of packs that do not use the core profile.
void legacy_glsl(Editor& editor, bool may_test_alpha);

/// Turns `attribute` and `varying` into `in` and `out`.
void storage_qualifiers(Editor& editor);

/// Supplies the vertex inputs and matrices of one family of programs, under their compatibility
/// names or their core names.
void fullscreen_inputs(Editor& editor);
void fullscreen_core_inputs(Editor& editor);
void terrain_inputs(Editor& editor);
void terrain_core_inputs(Editor& editor);
void vanilla_inputs(Editor& editor);
void vanilla_core_inputs(Editor& editor);
void distant_inputs(Editor& editor);

/// Raises the version to the driver's, and declares the part of Colorwheel's interface that packs
/// use.
void colorwheel_inputs(Editor& editor);

/// Carries `entityColor`, or the entity, block entity and item IDs, from the vertex through every
/// stage.
void entity_color(Editor& editor);
void entity_ids(Editor& editor);

/// Declares what voxy.json lists, and the part of Voxy's own shaders that a pack's code can see.
void voxy_inputs(Editor& editor, const StageTree& json);

/// Gives `outColor0` to `outColor7` their locations.
void output_locations(Editor& editor);

/// Renames the samplers that a raw custom texture takes over.
void raw_textures(Editor& editor);

/// Deletes each function whose name appears nowhere else, which hides any type error in it.
void unused_functions(Editor& editor);

/// Mends what lax drivers accept: constants made from parameters, stray semicolons, variables named
/// `texture` or `sample`, members written `T[] x`, and spellings such as `1f`. Only Iris `demotes`
/// the constants and respells types.
void driver_repairs(Editor& editor, bool demotes);

/// Only respells numbers such as `1f`, on which glslang would stop. A rule reports them.
void number_spellings(Editor& editor);

/// Makes the outputs of one stage fit the inputs of the next.
void varyings(Editor& earlier, const StageTree& later);

}  // namespace shaderpack::rewrites
