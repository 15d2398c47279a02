#include "compiler/pack/voxy.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

bool reaches_text(const GraphFile& file, std::string_view text) {
    return has_text(file.source->text(), text) ||
           std::ranges::any_of(file.includes, [&](const GraphFile::Include& include) {
               return include.target != nullptr && include.path.ends_with(".json") &&
                      reaches_text(*include.target, text);
           });
}

}  // namespace

std::vector<std::string> voxy_files(const PackFiles& files, std::string_view folder) {
    std::vector<std::string> paths;
    for (const char* name : {"voxy.json", "voxy_opaque.glsl", "voxy_translucent.glsl"}) {
        std::string path = folder_prefix(folder) + name;
        if (files.has(path)) paths.push_back(std::move(path));
        if (paths.empty()) break;
    }
    return paths;
}

std::vector<Program> voxy_programs(const Pack& pack, std::string_view folder) {
    constexpr int least_gl = 460;
    const GraphFile* json = pack.graph.find(folder_prefix(folder) + "voxy.json");
    if (json == nullptr || !pack.environment.has(Mod::Voxy) ||
        pack.environment.target.gl < least_gl)
        return {};
    std::vector<Program> programs;
    for (const std::string kind : {"opaque", "translucent"}) {
        const GraphFile* code =
            pack.graph.find(fmt::format("{}voxy_{}.glsl", folder_prefix(folder), kind));
        if (code == nullptr && kind != "opaque" && !reaches_text(*json, "translucentPatchData"))
            continue;
        programs.push_back(
            {{Pass::Gbuffers, true},
             "voxy_" + kind,
             {{Stage::Vertex, json}, {Stage::Fragment, code != nullptr ? code : json}},
             {{Patch::Family::Voxy}}});
    }
    return programs;
}

const Draw& voxy_draw(bool is_translucent) {
    static constexpr Draw opaque{"voxy_opaque", "voxy_opaque", Patch::Family::Voxy};
    static constexpr Draw translucent{"voxy_translucent", "voxy_translucent", Patch::Family::Voxy};
    return is_translucent ? translucent : opaque;
}

}  // namespace shaderpack
