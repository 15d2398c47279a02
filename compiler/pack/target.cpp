#include "compiler/pack/target.h"

#include <algorithm>

#include "compiler/source/embedded.h"
#include "compiler/source/text.h"
#include "compiler/source/toml.h"

namespace shaderpack {

std::span<const EmbeddedFile> target_files();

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
    const auto files = target_files();
    const auto file = std::find_if(files.begin(), files.end(),
                                   [&](const EmbeddedFile& each) { return each.name == name; });
    if (file == files.end()) {
        throw Failure("there is no target `{}`; the targets are {}", name,
                      list_in_words(target_names()));
    }
    const toml::table table = parse_toml(file->text, name);
    const auto text = [&](std::string_view key) {
        return read_value<std::string>(table, key).value();
    };
    return {.name = std::string(name),
            .description = text("description"),
            .iris = parse_version(text("iris")),
            .minecraft = parse_version(text("minecraft")),
            .gl = static_cast<int>(read_value<std::int64_t>(table, "gl").value()),
            .os = text("os"),
            .vendor = text("vendor"),
            .renderer = text("renderer"),
            .extensions = read_strings(table, "extensions")};
}

}  // namespace shaderpack
