#include "preview/viewer/live_pack.h"

#include <epoxy/gl.h>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "preview/state/pack_menu.h"
#include "renderer/gl/framebuffer.h"
#include "renderer/gl/load_error.h"
#include "renderer/pipeline/stopwatch.h"
#include "renderer/scene/textures.h"
#include "validator/pack_check.h"

namespace shaderpack::preview {
namespace {

/// Enough to undo an edit to every program without a compile.
constexpr std::size_t spare_programs = 64;

/// Notes when the driver has been given a whole frame.
class SubmitClock : public Observer {
public:
    explicit SubmitClock(double& seconds) : seconds_(seconds) {}

    void reach(std::string_view /*point*/) override {
        seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    double& seconds_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// What `check` says of the files that a driver has refused, since it explains more.
Diagnostics in_our_words(Diagnostics errors, const Pack& pack, const Choices& settings,
                         const std::string& folder) {
    if (errors.front().rule != Rule::DriverError) return errors;
    Request request{.targets = {"iris"}, .baseline = {.ignore = true}, .has_budgets = false};
    request.adjust_environment = [&](Environment& environment) { environment = pack.environment; };
    request.selection.profiles = {default_profile_name};
    for (const auto& [name, value] : choices_of(settings_of(settings, pack.options)))
        request.selection.assignments.push_back(fmt::format("{}={}", name, value));
    for (const Dimension& dimension : pack.dimensions.dimensions) {
        if (dimension.folder == folder) request.selection.dimensions = {dimension.name};
    }
    Diagnostics ours;
    try {
        for (const Finding& finding : check_pack(pack.files, request).findings) {
            if (finding.original_severity.value_or(finding.severity) == Severity::Error)
                ours.push_back(finding);
        }
    } catch (const Failure&) {
        return errors;
    }
    const auto is_there = [&](const Diagnostic& each) {
        return each.place.file == errors.front().place.file;
    };
    return std::ranges::any_of(ours, is_there) ? ours : errors;
}

}  // namespace

LivePack::LivePack(GlContext& context, Environment environment, std::function<bool()> is_overtaken)
    : session_(context),
      environment_(std::move(environment)),
      is_overtaken_(std::move(is_overtaken)) {}

bool LivePack::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const LoadError& failed) {
        outcome_.errors =
            in_our_words(failed.diagnostics, *outcome_.pack, tried_.subject.settings, folder_);
    } catch (const std::runtime_error& failure) {
        outcome_.failure = failure.what();
    }
    return false;
}

std::vector<Symbol> LivePack::live_options(const Loading& wanted) const {
    if (wanted.is_plain) return {};
    // llvmpipe has no time to spare for the sliders that are never moved.
    const std::vector<std::string_view> sliders = session_.context().driver().is_software
                                                      ? std::vector<std::string_view>()
                                                      : slider_names(pack_->pack);
    std::vector<Symbol> names = number_options(pack_->pack.options);
    std::erase_if(names, [&](Symbol name) {
        return !contains(sliders, name.text()) && !contains(wanted.touched, name);
    });
    return names;
}

void LivePack::load(const Loading& wanted) {
    const auto of_pack = [](const Loading& each) {
        return std::tie(each.subject.pack, each.revision, each.mods, each.iris,
                        each.texture_format);
    };
    const bool was_current = std::exchange(is_current_, false);
    const bool reopens = !pack_ || of_pack(wanted) != of_pack(tried_);
    tried_ = wanted;
    outcome_.change = reopens ? Change::Files : Change::Settings;
    if (reopens) {
        pack_.reset();
        pack_ = std::make_shared<OpenPack>(PackFiles::open(wanted.subject.pack),
                                           environment_for(*shot_, environment_));
        for (unsigned thread = 1; thread < pack_->pack.threads; ++thread)
            pack_->helpers.emplace_back(true);
        outcome_.pack = {pack_, &pack_->pack};
    }
    const Pack& pack = pack_->pack;
    Settings settings = settings_of(wanted.subject.settings, pack.options);
    const auto before = std::tuple(folder_, live_);
    folder_ = folder_for(pack, scene_, shot_->request);
    live_ = live_options(wanted);
    if (was_current && !reopens && !is_stuck_ && before == std::tie(folder_, live_) &&
        session_.adjust(settings)) {
        outcome_.change = Change::Numbers;
    } else {
        session_.set_live_options(live_);
        session_.load(pack_, Configuration(pack, std::move(settings)), folder_);
        restarted();
    }
    is_loaded_ = is_current_ = true;
}

void LivePack::restarted() {
    frames_ = 0;
    is_stuck_ = false;
    watchdog_.emplace(shot_->request.time_limit, session_.context().driver());
    watchdog_->gives_up = is_overtaken_;
}

void LivePack::follow(const Subject& subject, const Order& order, ivec2 size) {
    outcome_.change = Change::None;
    std::string texture_format = tried_.texture_format;
    const bool is_new_shot = std::exchange(shot_, order.shot) != order.shot;
    if (is_new_shot) {
        scene_ = shot_->scene;
        texture_format = declared_texture_format(scene_, shot_->request.assets);
    }
    const Loading wanted{subject,
                         order.revision,
                         shot_->mods,
                         shot_->iris,
                         texture_format,
                         scene_.world,
                         shot_->request.dimension + (scene_.save ? scene_.save->id : ""),
                         order.touched,
                         order.times_passes};
    const bool is_resized = std::exchange(size_, size) != size;
    // Another scene or size may be what mends a frame that failed.
    if (wanted != tried_ || (is_stuck_ && (is_new_shot || is_resized))) {
        outcome_.failure.clear();
        outcome_.errors.clear();
        const std::size_t links = session_.work().links;
        const Stopwatch stopwatch(outcome_.load_seconds = 0);
        attempt([&] { load(wanted); });
        outcome_.links = session_.work().links - links;
    }
    if (!is_resized) return;
    session_.restart(size);
    frames_ = 0;
}

void LivePack::draw(const Viewpoint& point, float seconds, Observers observers) {
    SubmitClock clock(outcome_.own_seconds);
    observers.insert(observers.begin(), {&clock, &*watchdog_});
    is_stuck_ = !attempt([&] {
        const std::size_t worlds = session_.work().worlds;
        scene_.time = static_cast<std::int64_t>(point.time);
        session_.set_streaming(scene_.save.has_value());
        session_.set_scene(scene_, shot_->request.assets);
        if (session_.work().worlds != worlds) frames_ = 0;
        // As in a still, so that exposure does not creep back after each save.
        if (frames_ < 2) seconds = scene_.duration_of(frames_, frames_needed());
        session_.set_clock(static_cast<float>(point.clock) - seconds);
        session_.draw_frame(point.camera, seconds, std::move(observers));
        keep_picture();
    });
    if (is_stuck_) return watchdog_.reset();
    outcome_.warnings = session_.diagnostics();
    outcome_.world_notes = session_.world_notes();
    // By now the frame has asked for every program that it needs.
    if (frames_ == 0) session_.forget_programs(spare_programs);
    frames_ = std::min(frames_ + 1, frames_with_history);
}

void LivePack::keep_picture() {
    const Texture& screen = session_.buffer(std::string(screen_name));
    if (session_.context().driver().is_software) {
        outcome_.picture.image = std::make_shared<const Image>(to_screen(screen.read()));
        return;
    }
    // The window holds those that it may still be drawing with.
    const auto is_free = [](const auto& picture) { return picture.use_count() == 1; };
    std::erase_if(pictures_, [&](const auto& each) { return ivec2(each->size()) != size_; });
    auto picture = std::ranges::find_if(pictures_, is_free);
    if (picture == pictures_.end()) {
        picture = pictures_.insert(
            picture, std::make_shared<Texture>("picture", texture_format("RGBA8"), size_));
        glTextureParameteri((*picture)->id(), GL_TEXTURE_SWIZZLE_A, GL_ONE);
    }
    blit(screen, **picture);
    outcome_.picture.texture = *picture;
}

Image LivePack::shoot(const Shot& shot) {
    if (!is_current_) throw Failure("the pack has a fault; mend it first");
    const Configuration configuration = session_.programs().configuration();
    // Whatever comes of it, the next order loads and sizes the session again.
    is_stuck_ = true;
    size_ = ivec2(0);
    session_.set_streaming(false);
    session_.set_live_options({});
    const Rendering rendering =
        render_still(session_, pack_, configuration, shot.scene, shot.request);
    if (rendering.pictures.empty())
        throw Failure("{}", rendering.diagnostics.back().message.text());
    return to_screen(rendering.pictures.front());
}

}  // namespace shaderpack::preview
