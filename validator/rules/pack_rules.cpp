#include <algorithm>

#include "validator/rules/glsl/preprocessor_rules.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/rules.h"

namespace shaderpack {

void check_pack_rules(const Pack& pack, Diagnostics& diagnostics) {
    check_file_names(pack, diagnostics);
    check_option_declarations(pack, diagnostics);
    check_option_lists(pack, diagnostics);
    check_raw_properties(pack, diagnostics);
    check_property_conditions(pack, diagnostics);
    check_profiles(pack, diagnostics);
    check_profile_gaps(pack, diagnostics);
    check_menus(pack, diagnostics);

    check_drifted_dimensions(pack, diagnostics);
    check_labels(pack, diagnostics);
    check_unknown_macros(pack, diagnostics);
    check_unused_options(pack, diagnostics);
    check_include_depth(pack, diagnostics);
    check_swallowed_lines(pack, diagnostics);
}

void check_configuration_rules(const Arrangement& configuration, Diagnostics& diagnostics) {
    report_oddities(configuration.preprocessed, TextKind::Properties, *configuration.pack,
                    diagnostics);
    check_property_keys(configuration, diagnostics);
    check_program_keys(configuration, diagnostics);
    check_program_switches(configuration, diagnostics);
    check_custom_uniforms(configuration, diagnostics);
    check_texture_files(configuration, diagnostics);
}

std::vector<Symbol> check_id_map_rules(const Pack& pack, const Settings& settings,
                                       Diagnostics& diagnostics) {
    std::vector<Symbol> options;
    for (const IdMap::Kind kind : {IdMap::Kind::Block, IdMap::Kind::Item, IdMap::Kind::Entity}) {
        const IdMap map(kind, pack, settings, diagnostics);
        report_oddities(map.preprocessed, TextKind::Properties, pack, diagnostics);
        check_id_keys(pack, map, diagnostics);
        check_id_names(pack, map, diagnostics);
        check_id_renames(pack, map, diagnostics);
        check_block_states(pack, map, diagnostics);
        check_id_conflicts(pack, map, diagnostics);
        options.insert(options.end(), map.preprocessed.options.begin(),
                       map.preprocessed.options.end());
    }
    std::sort(options.begin(), options.end());
    return options;
}

}  // namespace shaderpack
