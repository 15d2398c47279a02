#include "renderer/pipeline/pack_programs.h"

#include "compiler/frame/buffers.h"
#include "compiler/frame/faults.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"
#include "renderer/glsl/glsl.h"
#include "renderer/pipeline/stopwatch.h"

namespace shaderpack {
namespace {

void throw_errors(Diagnostics diagnostics) {
    std::erase_if(diagnostics,
                  [](const Diagnostic& each) { return each.severity != Severity::Error; });
    if (!diagnostics.empty()) throw LoadError{std::move(diagnostics)};
}

std::vector<StageTree> lower_or_throw(Frontend& frontend, const Configuration& configuration,
                                      const Program& program, const Patch& patch,
                                      const ParsedProgram* live = nullptr) {
    const ParsedProgram parsed = live != nullptr ? *live : frontend.parse(configuration, program);
    for (const auto& stage : parsed) throw_errors(stage->diagnostics);
    Diagnostics diagnostics;
    std::vector<StageTree> lowered =
        frontend.lower(parsed, configuration, program, patch, diagnostics);
    throw_errors(diagnostics);
    return lowered;
}

std::vector<Symbol> samplers_of(const GlProgram& program) {
    std::vector<Symbol> names;
    for (const auto* list : {&program.samplers, &program.images}) {
        for (const GlProgram::Resource& resource : *list)
            names.push_back(Symbol::intern(resource.name));
    }
    return names;
}

PackFiles stand_in_files() {
    PackFiles files;
    files.add_text("shaders/gbuffers_basic.vsh", renderer_glsl_named("plain_vertex"));
    files.add_text("shaders/gbuffers_basic.fsh", renderer_glsl_named("plain_fragment"));
    return files;
}

}  // namespace

/// A pack of one program, so that it is patched for each draw like any other.
struct PackPrograms::StandIn {
    explicit StandIn(const Environment& environment) : open(stand_in_files(), environment) {}

    OpenPack open;
    Configuration configuration{open.pack, {}};
    Program program = list_programs(configuration, "").programs.front();
    PlannedPass for_camera{.program = &program, .targets = {{TextureId::Kind::Color}}};
    PlannedPass for_light{.program = &program, .targets = {{TextureId::Kind::ShadowColor}}};
};

PackPrograms::PackPrograms(DriverCompiler& compiler, std::shared_ptr<OpenPack> pack,
                           Configuration configuration, std::string_view folder,
                           std::span<const Symbol> live_options)
    : compiler_(compiler),
      pack_(std::move(pack)),
      configuration_(std::move(configuration)),
      folder_(folder),
      set_(list_programs(configuration_, folder)),
      live_(configuration_, live_options) {
    const Stopwatch stopwatch(seconds_);
    throw_errors(pack_->pack.diagnostics);
    throw_errors(configuration_.diagnostics);
    read_programs();
    for (const ParsedProgram& parsed : parsed_) {
        // Directives are read even from a program that is never compiled.
        Diagnostics of_directives = parsed.back()->diagnostics;
        std::erase_if(of_directives,
                      [](const Diagnostic& each) { return each.rule != Rule::InvalidDirective; });
        throw_errors(of_directives);
    }
    compiler_.link_together(uses_ahead());
    make_plan();

    FrameDiagnostics faults;
    find_frame_faults(*plan_, faults);
    Diagnostics errors;
    for (const auto& [program, fault] : faults) errors.push_back(fault);
    throw_errors(errors);
    steps_ = list_steps(*plan_);
}

PackPrograms::~PackPrograms() = default;

Frontend& PackPrograms::frontend_for(const Program& program) const {
    const std::size_t share = (&program - set_.programs.data()) % (pack_->helpers.size() + 1);
    return share == 0 ? pack_->frontend : pack_->helpers[share - 1];
}

void PackPrograms::read_programs() {
    parsed_.resize(set_.programs.size());
    lowered_.resize(set_.programs.size());
    const std::size_t shares = pack_->helpers.size() + 1;
    parallel_for(shares, shares, [&](std::size_t share, unsigned) {
        for (std::size_t index = share; index < parsed_.size(); index += shares) {
            const Program& program = set_.programs[index];
            parsed_[index] = frontend_for(program).parse(configuration_, program);
            live_.add(program, parsed_[index], frontend_for(program).store());
            try {
                if (!program.patches.empty())
                    lowered_[index] = lower(program, program.patches.front());
            } catch (const LoadError&) {
                continue;  // It is thrown again if the program turns out to run.
            }
        }
    });
}

std::vector<std::vector<StageTree>> PackPrograms::uses_ahead() {
    std::vector<std::vector<StageTree>> all;
    if (compiler_.links_ahead == LinkAhead::Nothing) return all;
    for (const Program& program : set_.programs) {
        if (plan_ && plan_->find(program) == nullptr) continue;
        try {
            for (const Patch& patch : program.patches) {
                if (compiler_.links_ahead == LinkAhead::EveryUse ||
                    &patch == program.patches.data())
                    all.push_back(lower(program, patch));
            }
        } catch (const LoadError&) {
            continue;  // It is thrown again if the program turns out to run.
        }
    }
    std::erase_if(all, [](const std::vector<StageTree>& stages) { return stages.empty(); });
    return all;
}

void PackPrograms::link_detectors_ahead() {
    const Stopwatch stopwatch(seconds_);
    compiler_.link_detectors(uses_ahead());
}

void PackPrograms::make_plan() {
    std::vector<ProgramUses> uses;
    uses.reserve(parsed_.size());
    for (const ParsedProgram& parsed : parsed_) {
        uses.push_back({&parsed.back()->directives});
        if (!set_.programs[uses.size() - 1].is_voxys()) continue;
        for (const auto& stage : parsed) throw_errors(stage->diagnostics);
        if (!parsed.front()->tree || !parsed.back()->tree)
            continue;  // An empty file turns Voxy off.
        Diagnostics refusals;
        uses.back().voxy =
            read_voxy_json(open_strings(*parsed.front()->source), pack_->pack.sources, refusals);
        throw_errors(refusals);
    }
    for (const CustomUniform& custom : configuration_.properties.uniforms) {
        reads_last_frame_ |= has_text(
            to_lower(configuration_.properties.all.entries[custom.entry].value.text()), "previous");
    }
    // The samplers of the other passes decide whether the shadow passes run at all.
    for (const bool of_shadows : {false, true}) {
        const FramePlan so_far(configuration_, set_, uses);
        for (const PlannedPass& pass : so_far.passes) {
            const Program& program = *pass.program;
            if (program.draws_to_shadows() != of_shadows) continue;
            const auto linked = link(program, program.patches.front());
            uses[&program - set_.programs.data()].samplers = samplers_of(*linked);
            reads_last_frame_ |=
                std::ranges::any_of(linked->values, [](const GlProgram::Value& value) {
                    return has_text(to_lower(value.name), "previous");
                });
        }
    }
    plan_ = std::make_unique<FramePlan>(configuration_, set_, std::move(uses));
}

std::vector<StageTree> PackPrograms::lower(const Program& program, const Patch& patch) {
    if (stand_in_ && &program == &stand_in_->program)
        return lower_or_throw(stand_in_->open.frontend, stand_in_->configuration, program, patch);
    const std::vector<StageTree>& known = lowered_[&program - set_.programs.data()];
    if (!known.empty() && patch == program.patches.front()) return known;
    return lower_or_throw(frontend_for(program), configuration_, program, patch,
                          live_.rewritten(program));
}

std::shared_ptr<const GlProgram> PackPrograms::link(const Program& program, const Patch& patch) {
    const OpenPack& open = stand_in_ && &program == &stand_in_->program ? stand_in_->open : *pack_;
    if (live_.rewritten(program) != nullptr) {
        try {
            return compiler_.link(program, lower(program, patch), open.pack.sources);
        } catch (const LoadError&) {
            // Either the driver needs a constant after all, or the author's own text shows why.
            live_.give_up(program);
            lowered_[&program - set_.programs.data()].clear();
        }
    }
    return compiler_.link(program, lower(program, patch), open.pack.sources);
}

std::vector<StageTree> PackPrograms::lowered(const LinkedProgram& linked) {
    return lower(*linked.pass.program, linked.patch);
}

const InstrumentedProgram& PackPrograms::instrumented(const LinkedProgram& linked,
                                                      Instrumenting what,
                                                      std::span<const Symbol> growing) {
    auto& [store, checked] = instrumented_[{&linked, what}];
    if (checked.shaders.empty()) checked = add_value_checks(lowered(linked), what, store, growing);
    return checked;
}

const Twin& PackPrograms::detector(const LinkedProgram& linked) {
    if (detectors_.empty()) link_detectors_ahead();
    const auto [known, is_new] = detectors_.try_emplace(&linked);
    if (is_new && (!linked.is_stand_in || compiler_.draws_with_checks)) {
        const Stopwatch stopwatch(seconds_);
        known->second = compiler_.detector(lowered(linked));
    }
    return known->second;
}

LinkedProgram PackPrograms::in_place_of(LinkedProgram linked,
                                        std::shared_ptr<const GlProgram> gl) const {
    linked.gl = std::move(gl);
    linked.samplers.clear();
    linked.images.clear();
    for (const auto& sampler : linked.gl->samplers)
        linked.samplers.push_back(plan_->bind(linked.pass, Symbol::intern(sampler.name)));
    for (const auto& image : linked.gl->images)
        linked.images.push_back(plan_->bind(linked.pass, Symbol::intern(image.name)));
    return linked;
}

bool PackPrograms::adjust(const Settings& settings) {
    if (!live_.adjust(settings)) return false;
    configuration_.settings = settings;
    return true;
}

void PackPrograms::prove_all() {
    std::vector<LoweredProgram> all;
    for (const Program& program : set_.programs) {
        // The rest of the shadow pass is compiled even where there is no shadow map.
        if (program.pass != Pass::Shadow && plan_->find(program) == nullptr) continue;
        for (const Patch& patch : program.patches) all.push_back({&program, lower(program, patch)});
    }
    compiler_.prove(all, pack_->pack.sources);
}

int PackPrograms::frames_needed() const {
    using enum TextureId::Kind;
    for (const TextureId id : used_buffers(*plan_)) {
        const bool can_keep = id.kind == Color || id.kind == StorageImage || id.kind == Storage;
        if (can_keep && !describe_buffer(*plan_, id).is_cleared) return frames_with_history;
    }
    return reads_last_frame_ ? 2 : 1;
}

const LinkedProgram& PackPrograms::find_or_link(const PlannedPass& pass, const Patch& patch,
                                                std::string_view name) {
    for (const LinkedProgram& known : linked_) {
        if (&known.pass == &pass && known.patch == patch && known.name == name) return known;
    }
    const Stopwatch stopwatch(seconds_);
    const LinkedProgram linked{.pass = pass,
                               .patch = patch,
                               .name = std::string(name),
                               .is_stand_in = plan_->find(*pass.program) == nullptr};
    return linked_.emplace_back(in_place_of(linked, link(*pass.program, patch)));
}

const LinkedProgram& PackPrograms::for_pass(const PlannedPass& pass) {
    return find_or_link(pass, pass.program->patches.front(), pass.program->name);
}

float PackPrograms::alpha_reference(const Draw& draw, const LinkedProgram& linked) const {
    return alpha_test_for(draw, *linked.pass.program,
                          linked.is_stand_in ? stand_in_->configuration : configuration_)
        .reference;
}

const LinkedProgram& PackPrograms::for_draw(const step::Draw& step) {
    if (step.pass != nullptr) {
        const Program& own = *step.pass->program;
        return find_or_link(*step.pass, patch_for(*step.draw, own, configuration_), own.name);
    }
    if (!stand_in_) stand_in_ = std::make_unique<StandIn>(pack_->pack.environment);
    return find_or_link(
        step.viewpoint == Viewpoint::Light ? stand_in_->for_light : stand_in_->for_camera,
        patch_for(*step.draw, stand_in_->program, stand_in_->configuration), step.draw->program);
}

}  // namespace shaderpack
