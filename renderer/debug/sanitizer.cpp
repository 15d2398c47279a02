#include "renderer/debug/sanitizer.h"

#include <epoxy/gl.h>

#include "compiler/instrument/runtime.h"
#include "compiler/source/text.h"
#include "renderer/debug/fault_wording.h"
#include "renderer/debug/shader_value.h"

namespace shaderpack {
namespace {

/// What is tolerated is a fault of a setting only if it covers this much of a pass.
constexpr double least_tolerated_share = 0.01;

/// The loader's own come first.
std::vector<Symbol> growing_uniforms(const Configuration& configuration) {
    std::vector<Symbol> names;
    for (const std::string_view name :
         split_words("cameraPositionInt previousCameraPositionInt worldDay cameraPosition "
                     "previousCameraPosition eyePosition frameCounter frameTimeCounter cloudTime"))
        names.push_back(Symbol::intern(name));
    for (const auto& custom : configuration.properties.uniforms)
        names.push_back(Symbol::intern(custom.name));
    return names;
}

/// The one of `sources` that is now farthest from zero.
Symbol largest_of(Sources sources, std::span<const Symbol> uniforms, const Uniforms& values) {
    std::pair<double, Symbol> largest(-1, {});
    for (std::size_t index = 0; index < uniforms.size(); ++index) {
        const UniformValue* value = values.find(uniforms[index].text());
        if (value == nullptr || (sources >> std::min<std::size_t>(index, 63) & 1U) == 0) continue;
        for (const double component : value->components) {
            if (std::abs(component) > largest.first)
                largest = {std::abs(component), uniforms[index]};
        }
    }
    return largest.second;
}

bool has_checks(const InstrumentedProgram& checked) {
    return std::ranges::any_of(checked.sites,
                               [](const CheckSite& site) { return site.hazard != Hazard::Call; });
}

Symbol non_finite_uniform(const PassRun& run) {
    for (const GlProgram::Value& uniform : run.program.gl->values) {
        if (!ShaderValue::of(run.uniforms.value_for(uniform)).is_finite())
            return Symbol::intern(uniform.name);
    }
    return {};
}

double share_of(const PassRun& run, std::size_t invocations) {
    return static_cast<double>(invocations) / std::max(1, area_of(run).x * area_of(run).y);
}

/// Most packs let a filter's taps or a ray cross a texture's edge, and few players notice.
bool is_slight_miss(const PassRun& run, const ProvenFault& fault) {
    if (fault.site == nullptr || fault.site->hazard != Hazard::Fetch || !fault.operands ||
        fault.pixels.empty())
        return false;
    constexpr int border = 4;
    constexpr double least_share = 0.01;
    const auto [coordinate, size] = std::pair(fault.operands->x, fault.operands->y);
    if (coordinate < -border || coordinate >= size + border) return false;
    return share_of(run, fault.pixels.size()) < least_share ||
           std::ranges::all_of(fault.pixels, [area = area_of(run)](const ivec2& pixel) {
               const ivec2 inset = glm::min(pixel, area - 1 - pixel);
               return std::min(inset.x, inset.y) < border;
           });
}

/// Bits that are packed into a 32-bit float can look like a NaN, and arrive whole.
bool may_be_packed(std::span<const StageTree> lowered, const Texture* target) {
    return target != nullptr && target->format().name.ends_with("32F") &&
           target->name() != screen_name &&
           (is_mentioned(lowered.back(), "uintBitsToFloat"_sym) ||
            is_mentioned(lowered.back(), "intBitsToFloat"_sym));
}

/// A line that divides is more help than the output that overflows. Of those that are not `known`,
/// this is the one that spoils most.
std::optional<ProvenFault> find_soaring_division(FaultSearch& search,
                                                 std::span<const ProvenFault> known) {
    const std::vector<ProvenFault> causes = search.find_operations([&](const CheckSite& site) {
        return site.hazard == Hazard::Division &&
               std::ranges::count(known, &site, &ProvenFault::site) == 0;
    });
    if (causes.empty()) return std::nullopt;
    return std::ranges::max(causes, {}, &ProvenFault::count);
}

}  // namespace

std::vector<ValueFault> Sanitizer::take_faults() {
    explained_.clear();
    return std::exchange(faults_, {});
}

void Sanitizer::link_twins(std::span<const LinkedProgram* const> programs, Instrumenting what) {
    PackPrograms& all = session_.programs();
    std::vector<const InstrumentedProgram*> twins;
    for (const LinkedProgram* program : programs) {
        const InstrumentedProgram& checked =
            all.instrumented(*program, what, growing_uniforms(all.configuration()));
        if (has_checks(checked)) twins.push_back(&checked);
    }
    all.compiler().link_twins(twins);
}

bool Sanitizer::judges_precision_of(const LinkedProgram& program) const {
    const auto [part, parts] = precision_share;
    return !program.is_stand_in && parts > 0 &&
           (&program.pass - session_.programs().plan().passes.data()) % parts == part;
}

void Sanitizer::begin_frame() {
    ++memory.frames;
    scouted_.clear();
    if (checks_ != Checks::UsualPrecision ||
        session_.programs().compiler().links_ahead == LinkAhead::Nothing)
        return;
    // Nearly every program needs a twin for this.
    std::vector<const LinkedProgram*> own;
    for (const LinkedProgram& program : session_.programs().in_use()) {
        if (judges_precision_of(program)) own.push_back(&program);
    }
    link_twins(own, Instrumenting::Precision);
}

void Sanitizer::reach(std::string_view point) {
    if (point.empty() && !scouted_.empty()) link_twins(scouted_, Instrumenting::Explain);
}

void Sanitizer::before(const PassRun& run) {
    if (checks_ == Checks::Nothing && !session_.draws_with_checks()) return;
    const Twin& detector = session_.programs().detector(run.program);
    if (detector.writes_storage) examine(run, detector, false);
    if (detector.gl == run.program.gl) bench_.reset(run, detector);
}

void Sanitizer::after(const PassRun& run) {
    if (checks_ == Checks::Nothing) return;
    const Twin& detector = session_.programs().detector(run.program);
    if (!detector.writes_storage) examine(run, detector, detector.gl == run.program.gl);
    if (checks_values()) scan_outputs(run, detector);
}

void Sanitizer::examine(const PassRun& run, const Twin& detector, bool has_run) {
    const Program& program = *run.program.pass.program;
    if (checks_ == Checks::Nothing || run.program.is_stand_in ||
        explained_.contains({run.program.name, run.program.gl.get()}))
        return;
    if (checks_ == Checks::Discards) {
        if (!program.draws_geometry && !program.is_compute())
            explain(run, Instrumenting::Discards, false);
        return;
    }
    if (checks_ == Checks::UsualPrecision || checks_ == Checks::Precision) {
        if (judges_precision_of(run.program)) explain(run, Instrumenting::Precision, false);
        return;
    }
    // The twin that explains will say why, or else do without.
    if (!detector.gl) return explain(run, Instrumenting::Explain, false);

    const TrialTally tally = has_run ? bench_.tally() : bench_.run(run, detector);
    if (checks_ == Checks::Scouting) {
        if (tally.spoilt > 0) add_once(scouted_, &run.program);
        return;
    }
    if (tally.spoilt > 0) explain(run, Instrumenting::Explain, false);
    const double tolerated = share_of(run, tally.tolerated);
    if (checks_ == Checks::Values && tolerated >= least_tolerated_share / 10)
        memory.tolerant_passes.insert(run.program.name);
    if (tolerated >= least_tolerated_share && !memory.tolerant_passes.contains(run.program.name))
        explain(run, Instrumenting::Explain, true);
}

void Sanitizer::explain(const PassRun& run, Instrumenting what, bool is_strict) {
    PackPrograms& programs = session_.programs();
    const SourceMap& sources = programs.configuration().pack->sources;
    const std::vector<StageTree> lowered = programs.lowered(run.program);
    const std::vector<Symbol> growing = growing_uniforms(programs.configuration());
    const InstrumentedProgram& checked = programs.instrumented(run.program, what, growing);
    if (what != Instrumenting::Explain && !has_checks(checked)) return;
    const Twin twin = programs.compiler().link_twin(checked);
    if (!twin.gl) {
        return add(run, note(Rule::UncheckedProgram, run.program.place(),
                             Message("the values of {} are not checked", run.program.name),
                             "the driver refuses it with the checks added: " + twin.refusal));
    }

    FaultSearch search(bench_, run, twin, checked,
                       is_strict ? Suspicion::Strict : Suspicion::Usual);
    std::vector<ProvenFault> found = search.find_operations([&](const CheckSite& site) {
        return is_wanted(site, place_of(lowered[site.stage], site.site, sources), is_strict);
    });
    if (is_strict) {
        std::erase_if(found, [&](const ProvenFault& fault) {
            return share_of(run, fault.count) < least_tolerated_share;
        });
    } else if (what == Instrumenting::Explain) {
        std::ranges::move(search.find_unset_variables(), std::back_inserter(found));
        if (auto fault = search.find_unexplained();
            fault && !memory.has_found_non_finite && !may_be_packed(lowered, fault->target)) {
            FaultSearch soaring(bench_, run, twin, checked, Suspicion::Soaring);
            found.push_back(find_soaring_division(soaring, found).value_or(*fault));
        }
    }
    for (ProvenFault& fault : found) {
        if (is_slight_miss(run, fault)) continue;
        const Symbol uniform = fault.site != nullptr
                                   ? largest_of(fault.site->sources, growing, run.uniforms)
                                   : non_finite_uniform(run);
        Diagnostic diagnostic =
            word_fault(fault, {run.program.name, memory.frames, lowered, sources, uniform});
        memory.has_found_non_finite |=
            fault.target != nullptr || diagnostic.rule == Rule::NonFiniteValue;
        add(run, std::move(diagnostic), fault.count, std::move(fault.pixels));
    }
}

bool Sanitizer::is_wanted(const CheckSite& site, const Place& place, bool is_strict) {
    if (checks_ == Checks::UsualPrecision) memory.usually_large.insert(place);
    if (site.sources != 0) return !memory.usually_large.contains(place);
    return !is_strict || site.hazard == Hazard::Division || site.name == "smoothstep"_sym;
}

/// A value can also go bad after the shader, in blending, or in one that could not be checked.
void Sanitizer::scan_outputs(const PassRun& run, const Twin& detector) {
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    for (const Texture* output : run.outputs) {
        // The screen has an alpha here, which no player sees.
        const bool is_covered = detector.gl && output->name() == screen_name;
        const auto found =
            memory.has_found_non_finite || is_covered ? std::nullopt : search_.find(*output);
        if (!found || may_be_packed(session_.programs().lowered(run.program), output)) continue;
        const ivec2 pixel(found->first.x, output->size().y - 1 - found->first.y);
        const std::string layer =
            output->size().z > 1 ? fmt::format(" of layer {}", found->first.z) : "";
        memory.has_found_non_finite = true;
        add(run,
            warning(Rule::NonFiniteValue, run.program.place(),
                    Message("{} leaves {} in {}", run.program.name,
                            found->is_nan ? "a NaN" : "an infinity", output->name()),
                    fmt::format("at pixel {},{}{} on frame {}; {} in all{}", pixel.x, pixel.y,
                                layer, memory.frames, count_of(found->count, "such pixel"),
                                found->is_nan ? ""
                                              : fmt::format("; the value may be too large for {}",
                                                            output->format().name))),
            found->count, {pixel});
    }
}

void Sanitizer::add(const PassRun& run, Diagnostic diagnostic, std::size_t count,
                    std::vector<ivec2> pixels) {
    explained_.emplace(run.program.name, run.program.gl.get());
    const auto is_same = [&](const ValueFault& known) {
        return known.diagnostic.rule == diagnostic.rule &&
               known.diagnostic.place == diagnostic.place;
    };
    if (std::ranges::none_of(faults_, is_same))
        faults_.push_back({std::move(diagnostic), run.program.name, memory.frames, count,
                           area_of(run), std::move(pixels)});
}

}  // namespace shaderpack
