#include "compiler/pack/target.h"

#include <algorithm>

#include "compiler/pack/format_table.h"
#include "compiler/source/embedded.h"
#include "compiler/source/text.h"
#include "compiler/source/toml.h"

namespace shaderpack {

std::span<const EmbeddedFile> target_files();

namespace {

// These leave what the file does not mention as the target that it extends has it.

void read(const toml::table& table, std::string_view key, std::string& text) {
    text = read_value<std::string>(table, key).value_or(text);
}

void read(const toml::table& table, std::string_view key, Constructs& constructs) {
    if (table.contains(key)) constructs = {};
    for (const std::string& name : read_strings(table, key)) {
        const std::optional<Construct> construct = find_construct(name);
        if (!construct) throw Failure("there is no construct `{}`", name);
        constructs.set(*construct);
    }
}

void read(const toml::table& table, std::string_view key, int& number) {
    number = static_cast<int>(read_value<std::int64_t>(table, key).value_or(number));
}

void read_loader(const toml::table& table, Target& target) {
    read(table, "description", target.description);
    if (const auto loader = read_value<std::string>(table, "loader")) {
        target.loader = &Loader::find(*loader);
        target.minecraft = target.loader->minecraft;
    }
}

void read_driver(const toml::table& table, Target& target) {
    read(table, "gl", target.gl);
    read(table, "os", target.os);
    read(table, "vendor", target.vendor);
    read(table, "renderer", target.renderer);
    if (table.contains("extensions")) target.extensions = read_strings(table, "extensions");
    for (const std::string& extension : read_strings(table, "more_extensions"))
        target.extensions.push_back(extension);

    target.warns_for_other_drivers =
        read_value<bool>(table, "warns_for_other_drivers").value_or(false);
    read(table, "accepts", target.accepted);
    read(table, "reportedly_refuses", target.reportedly_refused);
}

void read_limits(const toml::table& table, DriverLimits& limits) {
    read(table, "samplers", limits.samplers);
    read(table, "images", limits.images);
    read(table, "draw_buffers", limits.draw_buffers);
    read(table, "varying_components", limits.varying_components);
    read(table, "storage_bindings", limits.storage_bindings);
    read(table, "shared_memory", limits.shared_memory);
    read(table, "group_invocations", limits.group_invocations);
}

}  // namespace

std::vector<std::string> target_names() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : target_files()) names.emplace_back(file.name);
    std::sort(names.begin(), names.end());
    return names;
}

Target load_target(std::string_view name) {
    const EmbeddedFile* file = find_named(target_files(), name);
    if (file == nullptr) {
        throw Failure("there is no target `{}`; the targets are {}", name,
                      list_in_words(target_names()));
    }
    const toml::table table = parse_toml(file->text, name);
    allow_keys(table, {"description", "extends", "loader", "gl", "os", "vendor", "renderer",
                       "accepts", "reportedly_refuses", "warns_for_other_drivers", "extensions",
                       "more_extensions", "limits"});
    const auto base = read_value<std::string>(table, "extends");
    Target target = base ? load_target(*base) : Target();
    target.name = name;
    read_loader(table, target);
    read_driver(table, target);
    read_limits(read_table(table, "limits"), target.limits);
    return target;
}

void Target::choose_versions(std::string_view of_loader, std::string_view of_game) {
    loader = &loader->at(of_loader.empty() ? 0 : parse_version(of_loader),
                         of_game.empty() ? 0 : parse_version(of_game));
    minecraft = loader->minecraft;
}

bool Target::has_extension(std::string_view extension) const {
    if (!consume(extension, "GL_")) return false;
    // OpenGL has one extension for the whole family that GLSL has.
    constexpr std::string_view subgroups = "KHR_shader_subgroup";
    return contains(extensions, extension.starts_with(subgroups) ? subgroups : extension);
}

}  // namespace shaderpack
