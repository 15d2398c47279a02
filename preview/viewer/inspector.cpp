#include "preview/viewer/inspector.h"

#include "compiler/source/text.h"

namespace shaderpack::preview {
namespace {

std::vector<std::string> buffer_names(const FramePlan& plan) {
    std::vector<std::string> names = {std::string(screen_name)};
    for (const TextureId id : used_buffers(plan)) {
        if (std::string name = plan.name_of(id); plan.meaning_of(Symbol::intern(name)) == id)
            names.push_back(std::move(name));
    }
    return names;
}

}  // namespace

Observers Inspector::observers_for(const Inspection& inspection, RenderSession& session, ivec2 size,
                                   bool is_reloaded) {
    const Inspection before = std::exchange(inspection_, inspection);
    if (is_reloaded || inspection.watch != before.watch ||
        inspection.shows_watch != before.shows_watch)
        watch_.reset();
    if (!inspection.checks_values) sanitizer_.reset();
    if (std::exchange(size_, size) != size || is_reloaded || !inspection.shows_heat)
        counter_.reset();
    reader_.reset();
    history_.reset();
    found_ = {.watch = inspection.watch};
    if (inspection == Inspection()) return {};

    Observers observers = {this};
    found_.buffers = buffer_names(session.programs().plan());
    if (inspection.probe && contains(found_.buffers, inspection.probe->buffer)) {
        observers.push_back(&reader_.emplace(session, std::vector{*inspection.probe}, 1));
    } else if (inspection.probe) {
        found_.problem = fmt::format("the pack no longer uses {}", inspection.probe->buffer);
    }
    if (inspection.checks_values) {
        if (!sanitizer_) sanitizer_.emplace(session);
        sanitizer_->memory = {};  // Each frame is judged by itself.
        observers.push_back(&*sanitizer_);
    }
    if (inspection.spot) {
        found_.pixel = glm::clamp(ivec2(*inspection.spot * vec2(size)), ivec2(0), size - 1);
        observers.push_back(&history_.emplace(session, *found_.pixel));
    }
    if (!inspection.watch.expressions.empty() && (found_.pixel || inspection.shows_watch)) {
        const std::optional<ivec2> pixel = inspection.shows_watch ? std::nullopt : found_.pixel;
        if (!watch_) watch_.emplace(session, inspection.watch, pixel);
        if (pixel) watch_->move_to(*pixel);
        observers.push_back(&*watch_);
    }
    if (inspection.shows_heat) {
        if (!counter_) counter_.emplace(session.programs(), size);
        observers.push_back(&*counter_);
    }
    return observers;
}

void Inspector::reach(std::string_view point) {
    if (!point.empty()) add_once(found_.passes, point);
}

Inspected Inspector::take_findings(RenderSession& session, std::span<const PassTime> times) {
    if (counter_) {
        // llvmpipe's times say little about a GPU's.
        HeatMap heat(*counter_,
                     times.first(session.context().driver().is_software ? 0 : times.size()));
        found_.picture.image = std::make_shared<const Image>(std::move(heat.image));
        found_.hottest = heat.hottest;
    }
    if (reader_) {
        const auto& [buffer, after] = *inspection_.probe;
        if (after.empty() || contains(found_.passes, after)) {
            found_.values =
                std::make_shared<const FloatImage>(std::move(reader_->take_pictures()[0]));
            found_.buffer = buffer;
            found_.format = session.buffer(buffer).format().name;
        } else {
            found_.problem = fmt::format("{} did not run in this frame", after);
        }
    }
    if (sanitizer_) {
        for (ValueFault& fault : sanitizer_->take_faults())
            found_.faults.push_back(std::move(fault.diagnostic));
    }
    if (history_) found_.history = history_->events();
    if (watch_) {
        found_.problem = watch_->problem();
        found_.invocations = watch_->invocations();
        if (inspection_.shows_watch && found_.problem.empty())
            found_.values = std::make_shared<const FloatImage>(watch_->picture());
    }
    return std::move(found_);
}

void paint_values(Inspected& inspected, const BufferView& view) {
    if (!inspected.values) return;
    ShownBuffer shown = show_buffer(*inspected.values, inspected.buffer, view);
    inspected.picture.image = std::make_shared<const Image>(std::move(shown.image));
    inspected.range = shown.range;
    inspected.nans = inspected.infinities = 0;
    for (const vec4& pixel : inspected.values->pixels) {
        inspected.nans += glm::any(glm::isnan(pixel)) ? 1 : 0;
        inspected.infinities += glm::any(glm::isinf(pixel)) ? 1 : 0;
    }
}

}  // namespace shaderpack::preview
