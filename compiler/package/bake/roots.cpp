#include "compiler/package/bake/roots.h"

#include <algorithm>
#include <functional>

#include "compiler/pack/stage_file.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::vector<std::string> reachable_folders(const Pack& pack) {
    std::vector<std::string> folders = {pack.dimensions.fallback_folder};
    for (const Dimension& dimension : pack.dimensions.dimensions)
        add_once(folders, dimension.folder);
    const LexedFile* file = pack.properties_file("dimension.properties");
    if (file == nullptr ||
        std::none_of(file->steps.begin(), file->steps.end(), std::mem_fn(&Step::is_conditional)))
        return folders;
    // Another installation may take another branch, or none.
    for (const char* folder : {"", "world0", "world-1", "world1"}) add_once(folders, folder);
    for (const Property& entry : parse_properties(*file->source).entries) {
        std::string_view folder = entry.key.text();
        if (consume(folder, "dimension.")) add_once(folders, folder);
    }
    return folders;
}

/// Voxy has files of its own. Any other stage that nothing includes may be for a mod too.
bool is_foreign_root(const Pack& pack, std::string_view path, std::string_view name) {
    const bool is_voxys =
        name == "voxy.json" || (name.starts_with("voxy_") && name.ends_with(".glsl"));
    const std::optional<Stage> stage = stage_of_file(name);
    const bool has_known_prefix =
        name.starts_with("clrwl_") ||
        (stage && parse_program_name(name.substr(0, name.rfind('.')), *stage));
    return !contains(name, '/') &&
           (is_voxys || (stage && (has_known_prefix || pack.graph.find(path) == nullptr)));
}

}  // namespace

BakeRoots::BakeRoots(const Pack& pack, const PackFiles& contents,
                     const std::set<std::string, std::less<>>& disabled)
    : pack_(pack) {
    std::vector<std::string> foreign;
    for (const std::string& folder : reachable_folders(pack)) {
        const bool is_loaded = contains(pack.dimensions.folders, folder);
        const std::vector<std::string> programs =
            is_loaded ? program_files(pack.files, folder) : std::vector<std::string>();
        if (is_loaded) add_programs(folder, disabled);
        const std::string prefix = folder_prefix(folder);
        for (const std::string_view path : contents.below(prefix.substr(0, prefix.size() - 1))) {
            if (!contains(programs, path) &&
                is_foreign_root(pack, path, path.substr(prefix.size())))
                foreign.emplace_back(path);
        }
    }
    if (!foreign.empty()) add_foreign_files(foreign, contents);
}

void BakeRoots::add_programs(const std::string& folder,
                             const std::set<std::string, std::less<>>& disabled) {
    const std::vector<std::string> paths = program_files(pack_.files, folder);
    const auto is_disabled = [&](std::string_view path) {
        consume(path, "shaders/");
        return disabled.contains(path.substr(0, path.rfind('.')));
    };
    // A dimension whose folder had no program at all would take another folder's.
    const bool keeps_all = std::all_of(paths.begin(), paths.end(), is_disabled);
    for (const std::string& path : paths) {
        if (keeps_all || !is_disabled(path))
            roots_.push_back({pack_.graph.find(path), stage_of_file(path)});
    }
}

void BakeRoots::add_foreign_files(const std::vector<std::string>& paths,
                                  const PackFiles& contents) {
    // Which lines are options depends on all of the pack.
    std::vector<std::string> starts = paths;
    for (const GraphFile& file : pack_.graph.files()) starts.push_back(file.source->path());
    Diagnostics reported_below;
    wider_graph_.load(starts, contents, pack_.environment.loader(), wider_sources_, reported_below,
                      1);
    const Options marks_their_lines(wider_graph_, 1);
    wider_graph_.lex(1);
    for (const std::string& path : paths) {
        const GraphFile* file = wider_graph_.find(path);
        if (file->incomplete) {
            remarks_.push_back("left out " + path +
                               ", which Iris does not load here and which includes a missing file");
        } else {
            roots_.push_back({file});
        }
    }
}

bool is_shader_source(std::string_view path) {
    return stage_of_file(path) || path.ends_with(".glsl") || path.ends_with(".inc");
}

}  // namespace shaderpack
