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

void read(const toml::table& table, std::string_view key, int& number) {
    number = static_cast<int>(read_value<std::int64_t>(table, key).value_or(number));
}

void read_loader(const toml::table& table, Target& target) {
    read(table, "description", target.description);
    if (const auto iris = read_value<std::string>(table, "iris"))
        target.iris = parse_version(*iris);
    if (const auto minecraft = read_value<std::string>(table, "minecraft"))
        target.minecraft = parse_version(*minecraft);
    if (read_value<std::string>(table, "loader") == "optifine") {
        target.loader = Loader::OptiFine;
        target.iris = 0;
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
    if (table.contains("accepts")) target.accepted = {};
    for (const std::string& name : read_strings(table, "accepts")) {
        const std::optional<Construct> construct = find_construct(name);
        if (!construct) throw Failure("{}: there is no construct `{}`", target.name, name);
        target.accepted.add(*construct);
    }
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

Version parse_version(std::string_view text) {
    const auto parts = split(text, '.');
    Version version = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto part = i < parts.size() ? parse_integer(parts[i]) : 0;
        if (parts.size() < 2 || parts.size() > 3 || !part || *part < 0 || *part > 99) {
            throw Failure("`{}` is not a version; write it like 1.21.1", text);
        }
        version = version * 100 + static_cast<int>(*part);
    }
    return version;
}

std::string version_text(Version version) {
    const std::string release = fmt::format("{}.{}", version / 10000, version / 100 % 100);
    return version % 100 == 0 ? release : fmt::format("{}.{}", release, version % 100);
}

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
    allow_keys(table, {"description", "extends", "loader", "iris", "minecraft", "gl", "os",
                       "vendor", "renderer", "accepts", "warns_for_other_drivers", "extensions",
                       "more_extensions", "limits"});
    const auto base = read_value<std::string>(table, "extends");
    Target target = base ? load_target(*base) : Target();
    target.name = name;
    read_loader(table, target);
    read_driver(table, target);
    read_limits(read_table(table, "limits"), target.limits);
    return target;
}

bool Target::has_extension(std::string_view extension) const {
    if (!consume(extension, "GL_")) return false;
    // OpenGL has one extension for the whole family that GLSL has.
    constexpr std::string_view subgroups = "KHR_shader_subgroup";
    return contains(extensions, extension.starts_with(subgroups) ? subgroups : extension);
}

}  // namespace shaderpack
