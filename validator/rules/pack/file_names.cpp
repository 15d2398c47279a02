#include <algorithm>

#include <fmt/core.h>

#include "compiler/pack/program_table.h"
#include "compiler/pack/stage_file.h"
#include "validator/rules/pack/program_names.h"
#include "validator/rules/pack/rules.h"

namespace shaderpack {
namespace {

constexpr std::string_view fixed_names[] = {"shaders.properties", "block.properties",
                                            "item.properties", "entity.properties",
                                            "dimension.properties"};

class FileNameChecker {
public:
    FileNameChecker(const Pack& pack, Diagnostics& diagnostics)
        : pack_(pack), diagnostics_(diagnostics) {
        for (const GraphFile& file : pack.graph.files()) {
            for (const GraphFile::Include& include : file.includes)
                included_.push_back(include.target);
        }
        std::sort(included_.begin(), included_.end());
    }

    void check(std::string_view path) {
        std::string_view relative = path;
        consume(relative, "shaders/");
        const std::size_t slash = relative.rfind('/');
        const std::string_view folder =
            slash == std::string_view::npos ? "" : relative.substr(0, slash);
        const std::string_view file = relative.substr(slash + 1);
        const std::size_t dot = file.rfind('.');
        if (dot == std::string_view::npos || file.starts_with('.') || is_included(path)) return;
        const std::string extension = to_lower(file.substr(dot + 1));
        if (folder.empty() && extension.starts_with("prop")) return check_properties(path, file);
        const std::optional<Stage> stage = stage_of_file(extension);
        if (!stage) return;
        if (!contains(pack_.dimensions.folders, folder)) return check_folder(path, folder);
        if (!path.ends_with(extension))
            return report(path, Message("its extension must be `.{}`", extension));
        check_program(path, folder, file.substr(0, dot), *stage);
    }

private:
    bool is_included(std::string_view path) const {
        const GraphFile* file = pack_.graph.find(path);
        return file != nullptr && std::binary_search(included_.begin(), included_.end(), file);
    }

    void report(std::string_view path, const Message& reason, std::string help = {}) {
        diagnostics_.push_back(
            warning(Rule::UnloadedFile, {std::string(path)},
                    Message("Iris does not load `{}`: {}", path.substr(path.find('/') + 1), reason),
                    std::move(help)));
    }

    void check_properties(std::string_view path, std::string_view file) {
        const Suggestion suggestion = Suggestion(file).among(fixed_names);
        if (contains(fixed_names, file) || suggestion.best().empty() ||
            pack_.properties_file(suggestion.best()))
            return;
        report(path, "it is not a name that Iris looks for", suggestion.question());
    }

    /// Only a folder that is plainly meant for a dimension; the rest hold includes and drafts.
    void check_folder(std::string_view path, std::string_view folder) {
        constexpr std::string_view defaults[] = {"world0", "world-1", "world1"};
        if (!contains(defaults, to_lower(folder)) || contains(reported_folders_, folder)) return;
        reported_folders_.push_back(folder);
        report(
            path, Message("no dimension uses the folder `{}`", folder),
            contains(defaults, folder)
                ? "dimension.properties replaces the default folders, so it must name this one too"
                : "a folder's name must be in lower case");
    }

    void check_program(std::string_view path, std::string_view folder, std::string_view name,
                       Stage stage) {
        const auto exists = [&](std::string_view other, std::string_view extension) {
            return pack_.files.has(fmt::format("{}{}.{}", folder_prefix(folder), other, extension));
        };
        const auto parsed = parse_program_name(name, stage);
        if (!parsed) {
            // One finding for a program is enough, and a close name that is taken marks a draft.
            if (stage < Stage::Fragment && exists(name, "fsh")) return;
            if (is_program_name(name)) return check_stage_kind(path, name, stage);
            const Suggestion suggestion = suggest_program(name);
            // Authors switch a program off by adding a mark or a word to its name.
            const bool is_set_aside = name.starts_with('_') || name.ends_with('_') ||
                                      name.size() > suggestion.best().size() + 1;
            if (!suggestion.best().empty() && !is_set_aside &&
                !exists(suggestion.best(), info(stage).pack_extension))
                report(path, "it is not the name of a program", suggestion.question());
        } else if (parsed->pass == Pass::Setup && (stage != Stage::Compute || parsed->letter > 0)) {
            report(path, "a setup pass is one `.csh` file, without a letter");
        } else if (parsed->pass == Pass::Final && stage == Stage::Compute &&
                   !exists("final", "fsh")) {
            report(path, "there is no `final.fsh` beside it",
                   "add one, or make this the last `composite` pass");
        } else if (parsed->letter > 1) {
            std::string previous(name);
            --previous.back();
            if (!exists(previous, "csh"))
                report(path,
                       Message("it stops at the first missing letter, and there is no `{}.csh`",
                               previous));
        } else if (stage < Stage::Fragment && !exists(name, "fsh")) {
            report(path, Message("there is no `{}.fsh` beside it", name));
        } else if (stage == Stage::TessControl || stage == Stage::TessEvaluation) {
            if (!pack_.declares_feature("TESSELLATION_SHADERS"))
                report(path, "the pack does not ask for tessellation",
                       "add TESSELLATION_SHADERS to `iris.features.required`");
        }
    }

    void check_stage_kind(std::string_view path, std::string_view name, Stage stage) {
        if (stage == Stage::Compute && parse_program_name(name, Stage::Fragment))
            report(path, "this program cannot have a compute stage");
        if (stage != Stage::Compute && parse_program_name(name, Stage::Compute))
            report(path, "only compute files can have a letter");
    }

    const Pack& pack_;
    Diagnostics& diagnostics_;
    std::vector<const GraphFile*> included_;
    std::vector<std::string_view> reported_folders_;
};

void check_mapped_folders(const Pack& pack, Diagnostics& diagnostics) {
    const LexedFile* file = pack.properties_file("dimension.properties");
    if (file == nullptr) return;
    for (const Property& entry : parse_properties(*file->source).entries) {
        std::string_view folder = entry.key.text();
        if (!consume(folder, "dimension.") || !contains(pack.dimensions.folders, folder)) continue;
        if (trim(entry.value.text()).empty() || !program_files(pack.files, folder).empty())
            continue;
        // Sending `*` to a folder that does not exist turns shaders off in the dimensions of mods.
        const auto& dimensions = pack.dimensions.dimensions;
        if (folder == pack.dimensions.fallback_folder &&
            std::none_of(dimensions.begin(), dimensions.end(),
                         [&](const Dimension& each) { return each.folder == folder; }))
            continue;
        diagnostics.push_back(warning(Rule::MissingFolder, entry.key.place_of(folder, pack.sources),
                                      Message("`{}` names the folder `{}`, which has no programs",
                                              entry.key.text(), folder_prefix(folder))));
        diagnostics.back().cause = "dimensions with no programs";
    }
}

}  // namespace

void check_file_names(const Pack& pack, Diagnostics& diagnostics) {
    FileNameChecker checker(pack, diagnostics);
    for (const std::string_view path : pack.files.below("shaders")) checker.check(path);
    check_mapped_folders(pack, diagnostics);
}

}  // namespace shaderpack
