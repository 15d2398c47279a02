#include "preview/viewer/viewer.h"

#include "compiler/source/failure.h"
#include "renderer/driver_check.h"
#include "renderer/gl/fence.h"
#include "renderer/pipeline/stopwatch.h"

namespace shaderpack::preview {
namespace {

constexpr int frames_a_reading = 12;

}  // namespace

int ResolutionGovernor::divisor(ivec2 area) const {
    // Below this the shadow map and the vertices are most of the work.
    constexpr int least_width = 200;
    return std::clamp(area.x / least_width, 1, divisor_);
}

void ResolutionGovernor::note_frame(ivec2 area, double seconds) {
    constexpr double slow = 0.125;
    constexpr int patience = 4;
    const int now = divisor(area);
    const double if_larger = seconds * std::pow(now / std::max(now - 1.0, 0.01), 2);
    slow_frames_ = seconds > slow         ? std::max(slow_frames_, 0) + 1
                   : if_larger < slow / 2 ? std::min(slow_frames_, 0) - 1
                                          : 0;
    if (std::abs(slow_frames_) == patience)
        divisor_ = now + std::exchange(slow_frames_, 0) / patience;
}

Viewer::Viewer(GlContext& context, Environment environment, std::function<bool()> is_overtaken)
    : context_(context),
      environment_(std::move(environment)),
      is_overtaken_(std::move(is_overtaken)) {
    fit_to_driver(environment_, context.driver());
    outcome_.driver = context.driver().renderer;
}

bool Viewer::is_behind(const Order& order) const {
    if (order.area.x < 1 || order.area.y < 1) return false;
    // While nothing can be drawn, the clock alone changes nothing.
    Order same_moment = order;
    if (std::ranges::none_of(packs_, &LivePack::can_draw))
        std::tie(same_moment.point, same_moment.beats) = std::tie(followed_.point, followed_.beats);
    return !outcome_.is_settled || same_moment != followed_;
}

ivec2 Viewer::size_for(const Order& order) const {
    const int divisor = order.divisor > 0               ? order.divisor
                        : context_.driver().is_software ? governor_.divisor(order.area)
                                                        : 1;
    return glm::clamp(order.area / divisor, 1, max_screen_side);
}

float Viewer::frame_length(const Order& order, const Order& before) {
    if (order.beats != before.beats) {
        frames_at_rest_ = frames_with_history;
        return static_cast<float>(std::clamp(order.point.clock - before.point.clock, 0.001, 1.0));
    }
    Order same_look = order;
    same_look.inspection = before.inspection;
    frames_at_rest_ = same_look == before ? frames_at_rest_ + 1 : 1;
    const Scene& scene = order.shot->scene;
    return std::max(scene.duration_of(frames_at_rest_ - 1, frames_with_history), scene.frame_time);
}

void Viewer::draw_own(const Order& order, float seconds, ivec2 size) {
    LivePack& own = packs_[0];
    const bool is_reloaded = own.outcome().change != Change::None;
    Observers observers =
        inspector_.observers_for(order.inspection, own.session(), size, is_reloaded);
    if (!order.times_passes || is_reloaded) timed_frames_ = 0;
    if (order.times_passes) {
        if (timed_frames_ % frames_a_reading == 0) timer_.emplace(context_.driver());
        observers.push_back(&*timer_);
    }
    own.draw(order.point, seconds, std::move(observers));
    if (!own.can_draw()) return;
    // The first readings come at once, and then each holds still long enough to be read.
    if (order.times_passes &&
        (++timed_frames_ < frames_a_reading || timed_frames_ % frames_a_reading == 0))
        outcome_.times = timer_->medians();
    show(inspector_.take_findings(own.session(), outcome_.times));
}

void Viewer::show(Inspected inspected) {
    paint_values(inspected, followed_.view);
    outcome_.inspected = std::make_shared<const Inspected>(std::move(inspected));
}

void Viewer::draw(const Order& order, const Order& before) {
    const float seconds = frame_length(order, before);
    const ivec2 size = size_for(order);
    for (std::size_t index = 0; index < packs_.size(); ++index)
        packs_[index].follow(order.subjects[index], order, size);

    const bool is_typical = order.point != before.point && !order.times_passes &&
                            order.inspection == Inspection() && packs_[0].can_draw() &&
                            std::ranges::all_of(packs_, &LivePack::has_settled);
    {
        const Stopwatch stopwatch(outcome_.frame_seconds = 0);
        if (packs_[0].can_draw()) draw_own(order, seconds, size);
        if (packs_.size() > 1 && packs_[1].can_draw()) packs_[1].draw(order.point, seconds);
    }
    if (is_typical) governor_.note_frame(order.area, outcome_.frame_seconds);
    if (std::ranges::any_of(packs_, &LivePack::is_streaming)) frames_at_rest_ = 0;

    ++outcome_.frames;
    outcome_.subjects.clear();
    for (const LivePack& pack : packs_) outcome_.subjects.push_back(pack.outcome());
    outcome_.is_settled = std::ranges::all_of(packs_, [&](const LivePack& pack) {
        return pack.has_settled() && (!pack.can_draw() || frames_at_rest_ >= pack.frames_needed());
    });
}

bool Viewer::follow(const Order& order) {
    while (packs_.size() > order.subjects.size()) packs_.pop_back();
    while (packs_.size() < order.subjects.size())
        packs_.emplace_back(context_, environment_, is_overtaken_);
    Order before = std::exchange(followed_, order);
    before.view = order.view;
    before == order&& outcome_.is_settled ? show(*outcome_.inspected) : draw(order, before);
    // Only then may the window's context read the pictures.
    const bool is_drawn = Fence().wait(is_overtaken_);
    require_live_context();
    return is_drawn;
}

Image Viewer::shoot(const Shot& shot) {
    if (packs_.empty()) throw Failure("there is no picture yet");
    outcome_.is_settled = false;
    return packs_[0].shoot(shot);
}

}  // namespace shaderpack::preview
