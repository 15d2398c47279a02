#include "preview/state/saved_files.h"

#include "compiler/pack/presets.h"
#include "compiler/package/destination.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/scene/scene_file.h"

namespace shaderpack::preview {
namespace {

namespace fs = std::filesystem;

/// The pack's folder, for a file called `name`.
const fs::path& root_for(const Pack& pack, const std::string& name) {
    if (!pack.files.is_folder) throw Failure("nothing can be saved into a zip; unpack it first");
    if (name.empty() ||
        !std::ranges::all_of(name, [](char c) { return is_word_character(c) || c == '-'; }))
        throw Failure("a name may hold only letters, digits, `_` and `-`");
    return pack.files.origin;
}

/// A line of TOML for each option that is not at its default.
std::string option_lines(const Pack& pack, const Choices& settings, std::string_view prefix) {
    std::string text;
    for (const auto& [name, value] : choices_of(settings_of(settings, pack.options))) {
        const Option& option = *pack.options.find(name);
        if (!find_value(option, value))
            throw Failure("{} is `{}`, which it does not list; {}", name, value,
                          describe_values(option));
        text += fmt::format("{}{} = {}\n", prefix, name,
                            option.is_boolean ? value : toml_string(value));
    }
    return text;
}

/// For a file in `folder`.
std::string scene_table(const View& view, const fs::path& folder) {
    const auto from_there = [&](const std::string& path) {
        return toml_string(fs::proximate(path, folder).generic_string());
    };
    std::string text =
        view.world.empty() ? "" : fmt::format("world = {}\n", from_there(view.world));
    if (to_lower(view.scene).ends_with(".toml")) {
        text += fmt::format("extends = {}\n", from_there(view.scene));
    } else if (view.world.empty() ||
               fs::exists(folder.parent_path() / "scenes" / (view.scene + ".toml"))) {
        text += fmt::format("extends = {}\n", toml_string(view.scene));
    }
    return text + scene_keys(view);
}

bool holds_only_settings(const fs::path& file) {
    const SourceFile source(file.string(), read_text_file(file), Encoding::Utf8);
    return std::ranges::all_of(source.lines(), [](std::string_view line) {
        const std::string_view name = trim(line.substr(0, line.find('=')));
        return trim(line).empty() || name.starts_with('#') ||
               (has_text(line, "=") && std::ranges::all_of(name, is_word_character));
    });
}

fs::path written(const fs::path& file, std::string_view text) {
    write_file(file, text);
    return file;
}

}  // namespace

fs::path unused_path(const fs::path& folder, const std::string& stem, std::string_view extension) {
    fs::path path = folder / fmt::format("{}{}", stem, extension);
    for (int number = 2; fs::exists(path); ++number)
        path = folder / fmt::format("{}-{}{}", stem, number, extension);
    return path;
}

fs::path typed_path(std::string_view text) {
    text = trim(text);
    if (text.ends_with('"') && consume(text, "\"")) text = text.substr(0, text.size() - 1);
    const char* home = std::getenv("HOME");
    return home != nullptr && consume(text, "~/") ? home / fs::path(text) : fs::path(text);
}

std::string saved(const fs::path& file) {
    return "saved " + (is_at_or_below(file, ".") ? fs::proximate(file) : file).string();
}

fs::path save_player_settings(const Pack& pack, const Choices& settings, const fs::path& file) {
    if (to_lower(file.extension().string()) != ".txt")
        throw Failure("the game keeps a pack's settings in a file that ends in .txt");
    require_outside_sources(pack.files, file);
    if (fs::exists(file) && !holds_only_settings(file))
        throw Failure("{} is not a file of settings, so it was left alone", file.string());
    std::string text;
    for (const auto& [name, value] : choices_of(settings_of(settings, pack.options)))
        text += fmt::format("{}={}\n", name, value);
    return written(file, text);
}

fs::path save_preset(const Pack& pack, const Choices& settings, const std::string& name) {
    const fs::path folder = root_for(pack, name) / presets_folder(pack.project);
    if (find_named(std::span(pack.profiles), name) != nullptr)
        throw Failure("the pack already has a profile called `{}`", name);
    return written(unused_path(folder, name, ".toml"),
                   fmt::format("order = {}\n\n[options]\n{}", pack.profiles.size() + 1,
                               option_lines(pack, settings, "")));
}

fs::path save_scene(const Pack& pack, const View& view, const std::string& name) {
    const fs::path folder = root_for(pack, name) / "scenes";
    // It would hide the built-in scene, and change every test that is drawn in that.
    if (std::ranges::count(builtin_scenes(), to_lower(name), &EmbeddedFile::name) > 0)
        throw Failure("`{}` is the name of a built-in scene", name);
    return written(unused_path(folder, name, ".toml"), scene_table(view, folder));
}

fs::path save_picture_test(const Pack& pack, const View& view, const std::string& name,
                           ivec2 size) {
    const fs::path folder = root_for(pack, name) / "tests";
    if (!view.dimension.empty())
        throw Failure("a test is drawn with the programs of its scene's own dimension, not {}'s",
                      view.dimension);
    std::string stem = name;
    for (int number = 2;
         fs::exists(folder / (stem + ".toml")) || fs::exists(folder / "images" / (stem + ".png"));
         ++number)
        stem = fmt::format("{}-{}", name, number);

    std::string text =
        fmt::format("[[test]]\nname = \"{0}\"\nimage = \"images/{0}.png\"\nsize = [{1}, {2}]\n",
                    stem, size.x, size.y);
    std::vector<std::string> mods;
    for (const Mod mod : pack.environment.mods)
        mods.push_back(toml_string(mod_table[static_cast<int>(mod)].name));
    if (!mods.empty()) text += fmt::format("mods = [{}]\n", join(mods, ", "));
    if (const Loader& loader = pack.environment.loader(); &loader != &Environment().loader()) {
        text += fmt::format("iris = \"{}\"\nmc = \"{}\"\n", version_text(loader.version),
                            version_text(loader.minecraft));
    }
    text += option_lines(pack, view.settings, "set.");
    return written(folder / (stem + ".toml"),
                   text + "\n[test.scene]\n" + scene_table(view, folder));
}

}  // namespace shaderpack::preview
