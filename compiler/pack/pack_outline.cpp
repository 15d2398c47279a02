#include "compiler/pack/pack_outline.h"

namespace shaderpack {

std::vector<Symbol> PackOutline::option_names() const {
    std::vector<Symbol> names;
    for (const Option& option : pack_.options.all()) names.push_back(option.name);
    return names;
}

const LexedFile* PackOutline::lexed(const SourceFile& file) const {
    const GraphFile* found = pack_.graph.find(file.path());
    return found != nullptr ? found->lexed.get() : nullptr;
}

LastingKey PackOutline::key() const {
    const auto& [target, mods, texture_format, other_macros, keeps_unused_functions] = environment;
    LastingKey key = LastingKey::of(target.name, target.loader->version, target.minecraft, mods,
                                    texture_format, other_macros, keeps_unused_functions);
    // The front end reads the features, and the kind of each option.
    for (const std::string& feature : feature_names()) key.add(pack_.declares_feature(feature));
    for (const Option& option : pack_.options.all())
        key.add(option.name.text(), option.is_boolean, option.is_constant);
    return key;
}

}  // namespace shaderpack
