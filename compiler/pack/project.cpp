#include "compiler/pack/project.h"

#include "compiler/source/toml.h"

namespace shaderpack {

Project read_project(const PackFiles& files) {
    Project project;
    if (!files.origin.empty()) {
        const auto origin = std::filesystem::canonical(files.origin);
        project.name = (files.is_folder ? origin.filename() : origin.stem()).string();
    }
    if (!files.has(project_file)) return project;

    const toml::table table = parse_toml(files.read_text(project_file), project_file);
    allow_keys(table,
               {"name", "version", "presets", "targets", "ship", "exclude", "rules", "budgets"});
    project.name = read_value<std::string>(table, "name").value_or(project.name);
    project.version = read_value<std::string>(table, "version").value_or("");
    project.presets = read_value<std::string>(table, "presets").value_or("");
    project.targets = read_strings(table, "targets");
    project.ship = read_strings(table, "ship");
    project.exclude = read_strings(table, "exclude");
    return project;
}

}  // namespace shaderpack
