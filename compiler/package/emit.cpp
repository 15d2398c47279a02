#include "compiler/package/emit.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "compiler/frontend.h"
#include "compiler/package/destination.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "compiler/syntax/printer.h"

namespace shaderpack {
namespace {

/// A profile's or dimension's name as one folder on any system.
std::string folder_name(std::string name) {
    for (char& c : name) {
        if (!is_word_character(c) && c != '-' && c != '+' && (c & 0x80) == 0) c = '_';
    }
    return name.empty() ? "_" : printable(name);
}

using Json = nlohmann::json;

struct EmittedStage {
    std::string text;
    std::vector<Location> lines;  ///< Where each starts in the pack; only for `EmitKind::Glsl`.
};

std::vector<Location> line_origins(const StageTree& tree) {
    std::vector<Location> origins;
    for (const auto& [item, tokens] : printed_lines(tree)) {
        const std::size_t index = origins.size();
        Location& origin = origins.emplace_back();
        if (item == no_index)
            origin = index == 0 ? tree.version_location : tree.extensions[index - 1].location;
        for (std::uint32_t at = tokens.begin; at < tokens.end && !origin; ++at) {
            if (const std::uint32_t written = tree.items[item].origin(at); written != no_index)
                origin = tree.source->site_of(tree.source->tokens[written]);
        }
    }
    return origins;
}

/// By the name of each stage's file.
using FolderOrigins = std::map<std::string, std::vector<Location>>;

/// docs/commands.md gives the format.
std::string source_map_text(const FolderOrigins& stages, const Pack& pack) {
    Json sources = Json::array();
    std::map<const SourceFile*, std::size_t> positions;
    std::vector<std::string> entries;
    for (const auto& [name, origins] : stages) {
        std::vector<std::string> lines;
        for (const Location origin : origins) {
            const SourceFile* file = origin ? &pack.sources.file_at(origin) : nullptr;
            if (file == nullptr || file == pack.default_vertex_stage.source) {
                lines.emplace_back("null");
                continue;
            }
            const auto [position, is_new] = positions.try_emplace(file, sources.size());
            if (is_new) sources.push_back(printable(file->path()));
            const auto line = std::ranges::upper_bound(
                file->lines(), origin, {},
                [&](std::string_view each) { return file->location_of(each); });
            lines.push_back(fmt::format("[{},{}]", position->second, line - file->lines().begin()));
        }
        entries.push_back(fmt::format("  {}: [{}]", Json(name).dump(), join(lines, ",")));
    }
    return fmt::format("{{\"sources\": {},\n \"stages\": {{\n{}}}}}\n", sources.dump(),
                       join(entries, ",\n"));
}

/// In the order of the program's stages; empty if the program does not get that far.
std::vector<EmittedStage> stage_texts(Frontend& frontend, const ProgramUse& use, EmitKind kind) {
    const Configuration& configuration = use.setup->configuration;
    const Program& program = *use.program;
    if (program.is_incomplete() || program.patches.empty()) return {};
    const ParsedProgram parsed = frontend.parse(configuration, program);
    std::vector<EmittedStage> texts;
    if (kind == EmitKind::Preprocessed) {
        for (const auto& stage : parsed)
            texts.push_back({print_preprocessed(*stage->source, configuration.pack->sources)});
    } else {
        Diagnostics reported_by_check;
        for (const StageTree& tree : frontend.lower(parsed, configuration, program,
                                                    program.patches[0], reported_by_check)) {
            texts.push_back({print_glsl(tree), line_origins(tree)});
        }
    }
    return texts;
}

}  // namespace

std::filesystem::path emitted_folder(const Setup& setup, const Dimension& dimension) {
    return std::filesystem::path(folder_name(setup.label())) / folder_name(dimension.name);
}

std::string emitted_name(const Program& program, std::size_t stage) {
    return fmt::format("{}.{}", program.name, info(program.stages[stage].stage).glslang_extension);
}

void require_safe_folders(const Plan& plan, const std::filesystem::path& folder) {
    std::set<std::string> taken;
    for (const Setup* setup : distinct_setups(plan)) {
        for (const Dimension& dimension : plan.dimensions) {
            const std::filesystem::path own = emitted_folder(*setup, dimension);
            require_outside_sources(plan.pack->files, folder / own);
            if (!taken.insert(own.string()).second)
                throw Failure(
                    "two profiles or dimensions would share the folder {}; compile them one at a "
                    "time",
                    own.string());
        }
    }
}

void remove_stale_stages(const Plan& plan, const std::filesystem::path& folder,
                         std::string_view extension, const WrittenFiles& current) {
    const auto is_stage = [&](const std::filesystem::path& file) {
        std::string name = file.filename().string();
        if (!name.ends_with(extension)) return false;
        name.resize(name.size() - extension.size());
        const std::size_t dot = name.find('.');
        return std::ranges::any_of(stage_table, [&](const StageInfo& stage) {
            return dot != std::string::npos && name.substr(dot + 1) == stage.glslang_extension &&
                   (name.starts_with("clrwl_") || name.starts_with("voxy_") ||
                    parse_program_name(name.substr(0, dot), stage.stage));
        });
    };
    // The defaults count too where a profile now stands for them.
    for (const Setup& setup : plan.setups) {
        for (const Dimension& dimension : plan.dimensions) {
            const std::filesystem::path own = folder / emitted_folder(setup, dimension);
            if (!is_directory(own)) continue;
            for (const auto& entry : std::filesystem::directory_iterator(own)) {
                if (is_stage(entry.path()) && !current.contains(entry.path())) remove(entry.path());
            }
        }
    }
}

WrittenFiles emit_stages(const Plan& plan, EmitKind kind, const std::filesystem::path& folder,
                         unsigned threads) {
    const auto groups = group_programs(distinct_setups(plan));
    std::vector<Frontend> frontends(thread_count(threads));
    std::vector<WrittenFiles> written(frontends.size());
    std::vector<std::map<std::filesystem::path, FolderOrigins>> origins(frontends.size());
    parallel_for(groups.size(), threads, [&](std::size_t group, unsigned thread) {
        for (const ProgramUse& use : groups[group]) {
            const std::vector<EmittedStage> texts = stage_texts(frontends[thread], use, kind);
            for (const Dimension& dimension : plan.dimensions) {
                if (dimension.folder != *use.folder) continue;
                const auto place = folder / emitted_folder(*use.setup, dimension);
                for (std::size_t i = 0; i < texts.size(); ++i) {
                    const auto file = place / emitted_name(*use.program, i);
                    write_file(file, texts[i].text);
                    origins[thread][place][file.filename().string()] = texts[i].lines;
                    written[thread].insert(file);
                }
            }
        }
        frontends[thread].forget_stages();
    });
    WrittenFiles all;
    for (WrittenFiles& own : written) all.merge(own);
    remove_stale_stages(plan, folder, "", all);
    for (const Setup& setup : plan.setups) {
        for (const Dimension& dimension : plan.dimensions) {
            const std::filesystem::path own = folder / emitted_folder(setup, dimension);
            FolderOrigins stages;
            for (auto& of_thread : origins) stages.merge(of_thread[own]);
            // Beside the folder, so that all inside it are stages.
            const std::filesystem::path map = own.string() + ".map.json";
            if (kind == EmitKind::Glsl && !stages.empty()) {
                write_file(map, source_map_text(stages, *plan.pack));
            } else {
                remove(map);
            }
        }
    }
    return all;
}

}  // namespace shaderpack
