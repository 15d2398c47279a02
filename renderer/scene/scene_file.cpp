#include "renderer/scene/scene_file.h"

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "renderer/scene/scene_reader.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

/// The scene that is a save and nothing more.
constexpr std::string_view bare_save_name = "world";

std::string_view builtin_text(std::string_view name, const SceneFolders& folders) {
    if (name == bare_save_name && folders.starts_in_save()) return "";
    std::vector<std::string> names;
    for (const EmbeddedFile& file : builtin_scenes()) {
        if (file.name == to_lower(name)) return file.text;
        names.emplace_back(file.name);
    }
    throw Failure("no scene is called `{}`; give a .toml file or one of {}", name,
                  list_in_words(names, names.size()));
}

/// `open` lists the files that are being extended.
Scene load(std::string_view name, const SceneFolders& folders, std::vector<fs::path> open) {
    const bool is_path = to_lower(name).ends_with(".toml");
    const fs::path path =
        is_path ? folders.current / name : folders.named / (std::string(name) + ".toml");
    const bool is_open = contains(open, fs::weakly_canonical(path));
    if (is_path && is_open) throw Failure("{} extends itself", path.string());
    // So the author's cave.toml can extend the built-in scene that it hides.
    const bool is_file = is_path || (!folders.named.empty() && fs::exists(path) && !is_open);
    const toml::table table = is_file ? parse_toml(read_text_file(path), path.string())
                                      : parse_toml(builtin_text(name, folders), name);
    open.push_back(fs::weakly_canonical(path));
    const auto base = read_value<std::string>(table, "extends");
    const SceneFolders beside{path.parent_path(), is_file ? folders.named : "", folders.start};
    Scene scene = base                       ? load(*base, beside, open)
                  : folders.starts_in_save() ? *folders.start
                                             : Scene();
    scene.name = path.stem().string();
    apply_scene_table(scene, table, beside);
    return scene;
}

}  // namespace

std::string SceneFolders::usual_scene() const {
    return std::string(starts_in_save() ? bare_save_name : "landscape");
}

Scene load_scene(std::string_view name, const SceneFolders& folders) {
    return load(name, folders, {});
}

void change_scene(Scene& scene, std::string_view toml, std::string_view origin) {
    const toml::table table = parse_toml(toml, origin);
    if (table.contains("extends")) throw Failure("{}: `extends` belongs in a scene file", origin);
    apply_scene_table(scene, table);
}

}  // namespace shaderpack
