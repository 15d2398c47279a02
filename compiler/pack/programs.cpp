#include "compiler/pack/programs.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "compiler/pack/colorwheel.h"
#include "compiler/pack/stage_file.h"
#include "compiler/pack/voxy.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Family = Patch::Family;

std::string_view fallback_of(std::string_view name) {
    const GeometryProgram* program = find_named(geometry_programs(), name);
    return program != nullptr ? program->fallback : "";
}

auto frame_order(const Program& program) {
    const GeometryProgram* row =
        program.draws_geometry ? find_named(geometry_programs(), program.name) : nullptr;
    return std::tuple(program.pass, program.number, !program.is_compute(), program.letter,
                      row != nullptr ? row - geometry_programs().data() : 0);
}

/// The files of a folder grouped into programs, less the disabled ones.
std::vector<Program> group_files(const Configuration& configuration, std::string_view folder) {
    const Pack& pack = *configuration.pack;
    const Loader& loader = pack.environment.loader();
    const bool has_tessellation =
        loader.can(Capability::Tessellation) && pack.declares_feature("TESSELLATION_SHADERS");
    std::map<std::pair<std::string, bool>, Program> programs;
    for (const std::string& path :
         program_files(pack.files, folder, pack.environment.has(Mod::Colorwheel))) {
        std::string_view stem = std::string_view(path).substr(0, path.rfind('.'));
        consume(stem, "shaders/");
        if (configuration.disabled_programs.contains(stem)) continue;
        const std::string name(stem.substr(stem.rfind('/') + 1));
        const Stage stage = *stage_of_file(path);
        const auto of_colorwheel = parse_colorwheel_name(name, stage);
        const ProgramName parsed =
            of_colorwheel ? *of_colorwheel : *parse_program_name(name, stage);
        if (loader.lacks(Supply::Program,
                         parsed.draws_geometry ? name : texture_stage(parsed.pass)))
            continue;
        if (stage == Stage::Compute && !loader.can(Capability::ComputePasses)) continue;
        const bool tessellates = stage == Stage::TessControl || stage == Stage::TessEvaluation;
        if (tessellates && !(has_tessellation && parsed.draws_geometry)) continue;
        const auto entry =
            programs.try_emplace({name, stage == Stage::Compute}, Program{parsed, name}).first;
        entry->second.stages.push_back({stage, pack.graph.find(path)});
    }

    std::vector<Program> complete;
    for (auto& [key, program] : programs) {
        auto& stages = program.stages;
        std::sort(stages.begin(), stages.end(),
                  [](const auto& a, const auto& b) { return a.stage < b.stage; });
        if (stages.back().stage < Stage::Fragment) continue;
        if (!program.is_compute() && stages[0].stage != Stage::Vertex) {
            stages.insert(stages.begin(), {Stage::Vertex, &pack.default_vertex_stage});
        }
        complete.push_back(std::move(program));
    }
    std::sort(complete.begin(), complete.end(),
              [](const Program& a, const Program& b) { return frame_order(a) < frame_order(b); });
    return complete;
}

/// Iris stops looking for lettered computes at the first that is missing or disabled.
bool continues_letters(const Program& program, const std::vector<Program>& earlier) {
    if (program.letter <= 1) return true;
    return !earlier.empty() && earlier.back().pass == program.pass &&
           earlier.back().number == program.number && earlier.back().letter == program.letter - 1;
}

void assign_draws(ProgramSet& set, const Configuration& configuration) {
    const bool has_distant_terrain = configuration.pack->environment.has(Mod::DistantHorizons);
    std::map<const Program*, int> closest;
    for (const Draw& draw : draws()) {
        if (draw.program.starts_with("dh_") && !has_distant_terrain) continue;
        if (draw.program == "dh_shadow" &&
            configuration.properties.flag("dhShadow.enabled") == false)
            continue;
        const Program* served_by = set.resolve(draw.program);
        if (served_by == nullptr) continue;

        // The main use is the one fewest fallbacks away, with terrain counted one nearer.
        int distance = draw.family == Family::Sodium ? -1 : 0;
        for (auto name = draw.program; name != served_by->name; name = fallback_of(name))
            ++distance;
        const Patch patch = patch_for(draw, *served_by, configuration);
        std::vector<Patch>& patches = set.programs[served_by - set.programs.data()].patches;
        int& nearest = closest.try_emplace(served_by, distance).first->second;
        if (distance < nearest) {
            nearest = distance;
            std::erase(patches, patch);
            patches.insert(patches.begin(), patch);
        }
        add_once(patches, patch);
    }
}

void assign_glowing_entities(ProgramSet& set, const Configuration& configuration) {
    for (Program& program : set.programs) {
        if (program.name == "gbuffers_entities_glowing")
            program.patches = {
                patch_for(*find_named(draws(), "entities_cutout"), program, configuration)};
    }
}

}  // namespace

bool Program::is_incomplete() const {
    return std::any_of(stages.begin(), stages.end(),
                       [](const ProgramStage& stage) { return stage.file->incomplete; });
}

const Program* ProgramSet::find(std::string_view name) const {
    for (const Program& program : programs) {
        if (program.name == name && !program.is_compute()) return &program;
    }
    return nullptr;
}

const Program* ProgramSet::resolve(std::string_view name) const {
    for (; !name.empty(); name = fallback_of(name)) {
        if (const Program* program = find(name)) return program;
    }
    return nullptr;
}

ProgramSet list_programs(const Configuration& configuration, std::string_view folder) {
    ProgramSet set;
    for (Program& program : group_files(configuration, folder)) {
        if (!continues_letters(program, set.programs)) continue;
        const bool runs =
            program.pass != Pass::Setup || (program.is_compute() && program.letter == 0);
        if (runs && !program.draws_geometry) {
            program.patches = {{program.is_compute() ? Family::Compute : Family::Fullscreen}};
        }
        if (parse_colorwheel_name(program.name, Stage::Fragment))
            program.patches = {colorwheel_patch};
        set.programs.push_back(std::move(program));
    }
    for (Program& program : voxy_programs(*configuration.pack, folder)) {
        set.programs.insert(
            std::ranges::upper_bound(set.programs, Pass::Gbuffers, {}, &Program::pass),
            std::move(program));
    }
    assign_draws(set, configuration);
    if (configuration.pack->environment.target.can(Capability::GlowingEntities))
        assign_glowing_entities(set, configuration);
    return set;
}

AlphaTest alpha_test_for(const Draw& draw, const Program& program,
                         const Configuration& configuration) {
    const auto& overrides = configuration.properties.alpha_tests;
    const bool can_override = (draw.family == Family::Sodium || draw.family == Family::Vanilla) &&
                              (draw.traits & Patch::Colorwheel) == 0;
    if (const auto own = overrides.find(program.name); can_override && own != overrides.end())
        return own->second;
    return configuration.pack->environment.target.can(Capability::StrictTerrainAlpha)
               ? draw.strict_alpha_test.value_or(draw.alpha_test)
               : draw.alpha_test;
}

Patch patch_for(const Draw& draw, const Program& program, const Configuration& configuration) {
    Patch patch{draw.family, draw.traits, alpha_test_for(draw, program, configuration).function};
    if (program.name == "gbuffers_line") patch.traits ^= Patch::WidenedLines | Patch::OwnLines;
    return patch;
}

}  // namespace shaderpack
