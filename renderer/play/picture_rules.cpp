#include "renderer/play/picture_rules.h"

#include <numeric>

#include "compiler/source/text.h"
#include "renderer/play/blame.h"
#include "renderer/play/live_text.h"

namespace shaderpack {
namespace {

/// Gives chosen passes what their authors take for granted: that a pixel which they leave alone
/// keeps the value that they read there.
class Refill : public Observer {
public:
    Refill(RenderSession& session, std::map<std::string, std::vector<std::string>> buffers_by_pass)
        : session_(session), buffers_(std::move(buffers_by_pass)) {}

    void before(const PassRun& run) override {
        const auto chosen = buffers_.find(run.program.name);
        if (chosen == buffers_.end()) return;
        for (const Texture* output : run.outputs) {
            if (contains(chosen->second, output->name()))
                output->copy_from(session_.buffer(output->name()));
        }
    }

private:
    RenderSession& session_;
    std::map<std::string, std::vector<std::string>> buffers_;
};

/// A pass that does not read a buffer, other than the picture itself, may want it left clear.
std::vector<std::string> buffers_carried_on(const PlannedPass& pass, const FramePlan& plan,
                                            const ProgramText& text) {
    std::vector<std::string> names;
    // Blending and a smaller viewport also see the other copy, but on purpose.
    if (pass.blend.value_or(Blend()) || pass.viewport.scale != 1) return names;
    for (const TextureId target : pass.targets) {
        const auto is_read_as = [&](const BuiltinSampler& sampler) {
            const Symbol name = Symbol::intern(sampler.name);
            return plan.meaning_of(name) == target && text.names({name});
        };
        if (contains(pass.flips, target) &&
            (target.index == 0 || std::ranges::any_of(builtin_samplers(), is_read_as)))
            names.push_back(plan.name_of(target));
    }
    return names;
}

/// A buffer before exposure and tone mapping can be at any level.
std::vector<Greys> at_middle_grey(std::span<const Greys> frames) {
    const std::vector<float>& first = frames.front().pixels;
    const double mean = std::accumulate(first.begin(), first.end(), 0.0) / std::ssize(first);
    const auto gain = static_cast<float>(mean > 0 ? 0.5 / mean : 1);
    std::vector<Greys> scaled(frames.begin(), frames.end());
    for (Greys& frame : scaled) {
        for (float& grey : frame.pixels) grey = std::min(grey * gain, 2.0F);
    }
    return scaled;
}

/// Those that differ from one frame to the next while nothing moves.
std::vector<std::set<Symbol>> restless_uniforms(const ShaderProperties& properties) {
    std::vector<std::set<Symbol>> by_likelihood;
    for (const Symbol source : {"frameCounter"_sym, "random"_sym, "frameTimeCounter"_sym}) {
        std::set<Symbol>& names = by_likelihood.emplace_back();
        if (source != "random"_sym) names.insert(source);
        for (const CustomUniform& custom : properties.uniforms) {
            std::set<Symbol> sources = {Symbol::intern(custom.name)};
            add_sources_of_custom_uniforms(sources, properties);
            if (sources.contains(source)) names.insert(Symbol::intern(custom.name));
        }
    }
    return by_likelihood;
}

}  // namespace

std::vector<PictureFault> find_stale_pixels(
    Take& take, Frontend& frontend,
    const std::function<std::vector<PictureFault>()>& find_discards) {
    const PackPrograms& programs = take.session().programs();
    std::map<std::string, std::vector<std::string>> suspects;
    bool final_discards = false;
    for (const PlannedPass& pass : programs.plan().passes) {
        const Program& program = *pass.program;
        if (program.draws_geometry || program.is_compute()) continue;
        const ProgramText text(program, programs.configuration(), frontend);
        if (!text.names({"discard"_k})) continue;
        final_discards |= program.pass == Pass::Final;
        if (auto names = buffers_carried_on(pass, programs.plan(), text); !names.empty())
            suspects[program.name] = std::move(names);
    }
    if (suspects.empty() && !final_discards) return {};

    const FloatImage screen = take.screen();
    const auto changed_by = [&](Refill refill) {
        take.play({&refill});
        const PixelSet marks = differences(greys_of(screen), greys_of(take.screen()));
        return marks.share() < 0.002 ? PixelSet() : marks;
    };
    if (!final_discards && changed_by({take.session(), suspects}).pixels.empty()) return {};

    std::vector<PictureFault> faults;
    for (PictureFault& fault : find_discards()) {
        Diagnostic& diagnostic = fault.diagnostic;
        if (const auto suspect = suspects.find(fault.pass); suspect != suspects.end()) {
            fault.marks = changed_by({take.session(), {*suspect}});
            diagnostic.message =
                Message("`discard` leaves old pixels in {}, and not those that {} was given",
                        quoted_names(suspect->second), fault.pass);
            diagnostic.help =
                "a full-screen pass draws to the other copy of a buffer, and then the copies swap; "
                "to leave a pixel as it is, write the value that was read there and `return`";
        } else if (fault.pass == "final") {
            diagnostic.message = "`discard` in final leaves pixels of the screen undrawn";
            diagnostic.help = "write the colour that was read there, and `return`";
        } else {
            continue;
        }
        diagnostic.severity = Severity::Warning;
        diagnostic.rule = Rule::StalePixels;
        fault.screen = screen;
        if (!fault.marks.pixels.empty()) faults.push_back(std::move(fault));
    }
    return faults;
}

std::optional<PictureFault> find_black_frame(Take& take, Frontend& frontend) {
    const PackPrograms& programs = take.session().programs();
    // Exposure and other history may start from nothing, and rise by a little on each frame.
    const int patience = programs.frames_needed() == frames_with_history ? 40 : 4;
    for (int frame = 0; frame <= patience; ++frame) {
        if (frame > 0) take.draw({}, 0.25F);
        if (!is_black(greys_of(take.screen()))) return std::nullopt;
    }
    const Program* blamed = trace_symptom(
        take, 1,
        [](std::span<const Greys> frames) {
            // Before exposure, a dark buffer can be a bright picture.
            Greys lifted = frames.front();
            for (float& grey : lifted.pixels) grey *= 100;
            return is_black(lifted);
        },
        true);
    if (blamed == nullptr) return std::nullopt;
    Diagnostic diagnostic =
        warning(Rule::BlackFrame, {}, Message("the screen is black, from {} on", blamed->name),
                "`shaderpack debug --pixel X,Y` shows what each pass wrote, and from what");
    ProgramText(*blamed, programs.configuration(), frontend).point_at_output(diagnostic);
    return PictureFault{std::move(diagnostic), blamed->name, {}, take.screen()};
}

std::optional<PictureFault> find_flicker(Take& take, Frontend& frontend, int patience) {
    constexpr int frames_to_settle = 16;
    constexpr int frames_judged = 17;
    const auto film = [&](int frames) {
        std::vector<Greys> greys = {greys_of(take.screen())};
        while (std::ssize(greys) < frames) {
            take.draw();
            greys.push_back(greys_of(take.screen()));
        }
        return greys;
    };
    // Without history, only a program that reads a clock can draw two different frames.
    const PackPrograms& programs = take.session().programs();
    const std::vector<std::set<Symbol>> restless =
        restless_uniforms(programs.configuration().properties);
    const auto can_vary = [&](const PlannedPass& pass) {
        const ProgramText text(*pass.program, programs.configuration(), frontend);
        return std::ranges::any_of(restless, [&](const auto& names) { return text.names(names); });
    };
    if (programs.frames_needed() != frames_with_history &&
        std::ranges::none_of(programs.plan().passes, can_vary))
        return std::nullopt;
    if (flicker_in(film(patience + 1), 1).pixels.empty()) return std::nullopt;
    for (int frame = patience; frame < frames_to_settle; ++frame) take.draw();
    PixelSet marks = flicker_in(film(frames_judged), 2);
    if (marks.pixels.empty()) return std::nullopt;

    const Program* blamed = trace_symptom(
        take, frames_judged / 2 + 1,
        [](std::span<const Greys> frames) {
            return !flicker_in(at_middle_grey(frames), 1).pixels.empty();
        },
        false);
    if (blamed == nullptr) return std::nullopt;
    Diagnostic diagnostic = warning(
        Rule::Flicker, {},
        Message("the picture flickers while the camera is still, from {} on", blamed->name),
        fmt::format("{:.0f}% of the screen keeps getting lighter and darker; what varies by "
                    "frame needs a pass that blends frames, and history must settle",
                    100 * marks.share()));
    const ProgramText text(*blamed, programs.configuration(), frontend);
    if (std::ranges::none_of(restless, [&](const std::set<Symbol>& names) {
            return text.point_at_use(diagnostic, names);
        }))
        text.point_at_output(diagnostic);
    return PictureFault{std::move(diagnostic), blamed->name, std::move(marks), take.screen()};
}

}  // namespace shaderpack
