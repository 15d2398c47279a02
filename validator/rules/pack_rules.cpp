#include <algorithm>

#include "compiler/pack/id_maps.h"
#include "validator/rules/rules.h"

namespace shaderpack {

void check_pack_rules(const Pack& /*pack*/, Diagnostics& /*diagnostics*/) {}

void check_configuration_rules(const Configuration& /*configuration*/,
                               Diagnostics& /*diagnostics*/) {}

std::vector<Symbol> check_id_map_rules(const Pack& pack, const Settings& settings,
                                       Diagnostics& diagnostics) {
    std::vector<Symbol> options;
    for (const IdMap::Kind kind : {IdMap::Kind::Block, IdMap::Kind::Item, IdMap::Kind::Entity}) {
        const IdMap map(kind, pack, settings, diagnostics);
        options.insert(options.end(), map.preprocessed.options.begin(),
                       map.preprocessed.options.end());
    }
    std::sort(options.begin(), options.end());
    return options;
}

}  // namespace shaderpack
