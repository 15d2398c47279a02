#include "cli/render_output.h"

#include "cli/print_report.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/image/buffer_view.h"
#include "validator/report/json_report.h"
#include "validator/report/text_report.h"

namespace shaderpack {
namespace {

std::string timing_table(const std::string& label, const Rendering& rendering) {
    double total = 0;
    for (const PassTime& time : rendering.times) total += time.milliseconds;
    std::string text = fmt::format("{:<32}{:>10}{:>8}\n", label.empty() ? "pass" : printable(label),
                                   "ms", "share");
    for (const auto& [pass, milliseconds] : rendering.times) {
        text += fmt::format("  {:<30}{:>10.3f}{:>7.1f}%\n", pass, milliseconds,
                            100 * milliseconds / total);
    }
    return text + fmt::format("  {:<30}{:>10.3f}\n", "frame", total);
}

/// A picture, and for its label the range that it shows, unless that is 0 to 1.
LabelledImage show_probe(const FloatImage& picture, const std::string& probe, float gain) {
    // The screen is as a player sees it, where a NaN is black.
    if (probe == screen_name) return {"", to_screen(picture, gain)};
    auto [name, view] = parse_buffer_view(probe);
    const bool is_fitted = !view.range;
    if (gain != 1 && !view.fits_range) view.range = view.range.value_or(vec2(0, 1)) / gain;
    ShownBuffer shown = show_buffer(picture, name, view);
    return {is_fitted && shown.range != vec2(0, 1)
                ? fmt::format("{:.5g} to {:.5g}", shown.range.x, shown.range.y)
                : "",
            std::move(shown.image)};
}

Json describe_render(const LabelledShot& planned, const Rendering& rendering) {
    Json passes = Json::array();
    for (const auto& [pass, milliseconds] : rendering.times)
        passes.push_back({{"pass", pass}, {"ms", milliseconds}});
    const RenderStats& stats = rendering.stats;
    return {{"label", planned.label},
            {"scene", planned.shot.scene.name},
            {"width", planned.shot.request.size.x},
            {"height", planned.shot.request.size.y},
            {"frames", rendering.frames},
            {"passes", passes},
            {"world", rendering.world_notes},
            {"seconds",
             {{"scene", stats.scene},
              {"compile", stats.compile},
              {"passes", stats.passes},
              {"total", stats.total}}}};
}

}  // namespace

Json drawing_json(const Report& report, const Driver& driver) {
    Json json = Json::parse(json_report(report));
    json["summary"] = {{"errors", report.count(Severity::Error)},
                       {"warnings", report.count(Severity::Warning)},
                       {"driver", driver.renderer}};
    return json;
}

void RenderOutput::shoot(Studio& studio, LabelledShot planned) {
    const auto gain = static_cast<float>(arguments_.gain);
    const std::vector<Probe> probes = planned.shot.request.probes;
    for (Probe& probe : planned.shot.request.probes)
        probe.buffer = parse_buffer_view(probe.buffer).first;
    cell_size_ = planned.shot.request.size;
    if (arguments_.is_animated()) {
        planned.shot.request.on_frame = [&, every = std::max(arguments_.every, 1)](
                                            int frame, const FloatImage& screen) {
            if ((frame + 1) % every == 0)
                animation_.add(to_screen(screen, gain),
                               1.0 * every * planned.shot.scene.frame_time);
        };
    } else if (arguments_.every > 0) {
        planned.shot.request.on_frame = [&](int frame, const FloatImage& screen) {
            if ((frame + 1) % arguments_.every == 0)
                add_cell(planned.label, fmt::format("frame {}", frame + 1),
                         to_screen(screen, gain));
        };
    }
    Rendering rendering = studio.shoot(planned.shot);
    for (const Diagnostic& diagnostic : rendering.diagnostics)
        add_finding(diagnostic, planned.label);
    const RenderRequest& request = planned.shot.request;
    if (rendering.pictures.empty()) {
        cells_.push_back({planned.label + ": failed",
                          Image(request.size.x, request.size.y, Rgba(48, 0, 0, 255))});
        return;
    }
    renders_.push_back(describe_render(planned, rendering));
    for (const std::string& note : rendering.world_notes) add_once(notes_, note);
    if (arguments_.timings) tables_ += timing_table(planned.label, rendering);
    for (std::size_t index = 0; index < probes.size(); ++index) {
        const auto& [buffer, after] = probes[index];
        if (arguments_.every > 0 && rendering.frames % arguments_.every == 0 &&
            probes[index] == Probe())
            continue;
        const std::string probe =
            probes.size() == 1 ? "" : buffer + (after.empty() ? "" : " after " + after);
        auto [range, image] = show_probe(rendering.pictures[index], buffer, gain);
        if (!range.empty()) add_once(notes_, fmt::format("{} is shown over {}", buffer, range));
        add_cell(planned.label, range.empty() ? probe : fmt::format("{} ({})", probe, range),
                 std::move(image));
    }
    last_ = std::move(rendering.pictures.back());
}

bool RenderOutput::write(bool as_floats) {
    if (renders_.empty()) return false;
    write_file(arguments_.output, arguments_.is_animated() ? animation_.finish()
                                  : as_floats              ? encode_pfm(last_)
                                  : cells_.size() > 1
                                      ? encode_png(make_contact_sheet(cells_, arguments_.columns))
                                      : encode_png(cells_.front().image));
    return true;
}

ExitStatus RenderOutput::print(const Driver& driver, const Console& console) const {
    if (arguments_.format == "json") {
        Json json = drawing_json(report_, driver);
        json["summary"]["output"] = renders_.empty() ? Json() : Json(arguments_.output);
        json["renders"] = renders_;
        console.print(json_text(json));
    } else {
        console.print(text_findings(report_, console.color) + tables_);
        for (const std::string& note : notes_) console.remark(note);
    }
    return status_of(report_);
}

void RenderOutput::add_cell(const std::string& label, const std::string& detail, Image picture) {
    // Said now, or the cells would fill the memory first.
    if (cells_.size() * cell_size_.x * cell_size_.y > std::size_t{max_image_side} * max_image_side)
        throw Failure("the sheet would be over the limit of {} a side", max_image_side);
    cells_.push_back({std::string(trim(label + "  " + detail)), std::move(picture)});
    // A picture on its own keeps the size of its buffer.
    if (cells_.size() > 1) {
        for (Image* image : {&cells_.front().image, &cells_.back().image})
            *image = scaled_to_fit(*image, cell_size_);
    }
}

void RenderOutput::add_finding(const Diagnostic& diagnostic, const std::string& label) {
    const auto is_same = [&](const Finding& known) {
        return known.message == diagnostic.message && known.place == diagnostic.place;
    };
    if (std::ranges::any_of(report_.findings, is_same)) return;
    Finding& finding = report_.findings.emplace_back(Finding{diagnostic});
    if (!label.empty()) finding.when.emplace_back("render", label);
}

}  // namespace shaderpack
