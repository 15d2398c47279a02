#include "compiler/package/loaded_files.h"

#include "compiler/package/bake/roots.h"
#include "compiler/source/text.h"

namespace shaderpack {

LoadedFiles::LoadedFiles(const Pack& pack) {
    for (const GraphFile& file : pack.graph.files()) needed.insert(file.source->path());

    // Without preprocessing, a texture is seen whichever branch names it.
    const auto add_named = [&](std::string_view name) {
        const std::string path = path_of_data(name);
        if (!pack.files.has(path)) return;
        needed.insert(path);
        needed.insert(path + ".mcmeta");
    };
    for (const auto* entries : {&pack.raw_properties.entries, &pack.raw_properties.replaced}) {
        for (const Property& entry : *entries) {
            add_named(trim(entry.value.text()));
            for (const std::string_view word : split_words(entry.value.text())) add_named(word);
        }
    }

    for (const std::string_view path : pack.files.below("shaders")) {
        std::string_view name = path.substr(path.find('/') + 1);
        if (pack.properties_file(name) != nullptr) needed.emplace(path);
        if (consume(name, "lang/") && !contains(name, '/') && to_lower(name).ends_with(".lang"))
            optional.emplace(path);
    }
    if (pack.files.has("shaders/colorwheel.properties"))
        optional.insert("shaders/colorwheel.properties");

    const BakeRoots roots(pack, pack.files, {});
    for (const IncludeGraph* graph : roots.graphs()) {
        for (const GraphFile& file : graph->files()) optional.insert(file.source->path());
    }
}

}  // namespace shaderpack
