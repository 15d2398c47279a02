#pragma once

#include "compiler/pack/configuration.h"
#include "compiler/pack/id_maps.h"

/// The rules on everything but GLSL. Each function has its own file, and names the IDs it reports.
namespace shaderpack {

/// ambiguous-option, unseen-option.
void check_option_declarations(const Pack& pack, Diagnostics& diagnostics);
/// unused-option. Call it after the rule that finds misspelt macros.
void check_unused_options(const Pack& pack, Diagnostics& diagnostics);
/// drifted-dimension.
void check_drifted_dimensions(const Pack& pack, Diagnostics& diagnostics);
/// option-list.
void check_option_lists(const Pack& pack, Diagnostics& diagnostics);
/// unknown-option, profile-value, unknown-program.
void check_profiles(const Pack& pack, Diagnostics& diagnostics);
void check_profile_gaps(const Pack& pack, Diagnostics& diagnostics);
/// unknown-option, unknown-screen, unreachable-screen, ignored-property, broken-continuation.
void check_menus(const Pack& pack, Diagnostics& diagnostics);
/// unused-label, missing-label, duplicate-key, garbled-label, invalid-property.
void check_labels(const Pack& pack, Diagnostics& diagnostics);
/// unknown-feature, duplicate-key, broken-continuation: on what Iris reads without preprocessing.
void check_raw_properties(const Pack& pack, Diagnostics& diagnostics);
/// unknown-option, in the `#if` lines of properties files.
void check_property_conditions(const Pack& pack, Diagnostics& diagnostics);
/// unloaded-file, missing-folder.
void check_file_names(const Pack& pack, Diagnostics& diagnostics);

/// unknown-property, ignored-property, duplicate-key, broken-continuation.
void check_property_keys(const Arrangement& configuration, Diagnostics& diagnostics);
/// unknown-program.
void check_program_keys(const Arrangement& configuration, Diagnostics& diagnostics);
/// ignored-switch, unknown-program, unloaded-file.
void check_program_switches(const Arrangement& configuration, Diagnostics& diagnostics);
/// invalid-expression, expression-cycle, duplicate-key.
void check_custom_uniforms(const Arrangement& configuration, Diagnostics& diagnostics);
/// missing-texture, texture-size, invalid-property.
void check_texture_files(const Arrangement& configuration, Diagnostics& diagnostics);

/// unknown-property, ignored-property, duplicate-key, broken-continuation.
void check_id_keys(const Pack& pack, const IdMap& map, Diagnostics& diagnostics);
/// invalid-block-name, misspelt-id-name.
void check_id_renames(const Pack& pack, const IdMap& map, Diagnostics& diagnostics);
void check_id_names(const Pack& pack, const IdMap& map, Diagnostics& diagnostics);
/// unknown-block-state.
void check_block_states(const Pack& pack, const IdMap& map, Diagnostics& diagnostics);
/// conflicting-ids.
void check_id_conflicts(const Pack& pack, const IdMap& map, Diagnostics& diagnostics);

}  // namespace shaderpack
