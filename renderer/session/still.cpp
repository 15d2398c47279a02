#include "renderer/session/still.h"

#include "renderer/debug/sanitizer.h"
#include "renderer/gl/load_error.h"
#include "renderer/pipeline/stopwatch.h"
#include "renderer/scene/distant_terrain.h"

namespace shaderpack {
namespace {

/// Says which of the chosen mods leave nothing to see.
void note_undrawn_mods(const Environment& environment, const ProgramSet& programs,
                       const Scene& scene, Diagnostics& diagnostics) {
    // In the order of `Mod`.
    constexpr std::string_view main_programs[] = {"dh_terrain", "voxy_opaque", "clrwl_gbuffers"};
    const auto has_entity = [&](std::string_view type) {
        return std::ranges::count(scene.entities, type, &SceneEntity::type) > 0;
    };
    for (const ModInfo& mod : mod_table) {
        if (!environment.has(mod.mod)) continue;
        const auto note = [&](const Message& reason) {
            diagnostics.push_back({Severity::Note, Rule::NotDrawn,
                                   Message("nothing of {} is drawn: {}", mod.name, reason)});
        };
        if (const std::string_view name = main_programs[static_cast<int>(mod.mod)];
            programs.find(name) == nullptr) {
            note(Message("the pack has no {} in this dimension", name));
        } else if (mod.mod == Mod::Colorwheel) {
            if (!has_entity("machine")) note("the scene has no `machine`; `oddities` has two");
        } else if (!has_distant_terrain(scene)) {
            note("the scene's terrain is neither hills nor flat");
        }
    }
}

void draw_frames(RenderSession& session, const Scene& scene, const RenderRequest& request,
                 Rendering& rendering) {
    const int frames = scene.frames.value_or(
        std::max(session.programs().frames_needed(), scene.moves() ? frames_with_history : 1));

    ProbeReader probes(session, request.probes, frames);
    Sanitizer sanitizer(session);
    Watchdog watchdog(request.limit_for_size(), session.context().driver());
    PassTimer timer(session.context().driver());
    Observers observers = {&probes, &watchdog, &sanitizer};
    if (request.times_passes) observers.push_back(&timer);

    const int lead_in = request.settles_first ? session.programs().frames_needed() : 0;
    const Scene at_rest{.frame_time = scene.frame_time, .settle = scene.settle};
    for (int frame = 0; frame < lead_in; ++frame)
        session.draw_frame(scene.camera_at(0, frames), at_rest.duration_of(frame, lead_in),
                           {&watchdog});

    Scene now = scene;
    for (int frame = 0; frame < frames; ++frame) {
        now.time = scene.time_at(frame, frames);
        if (scene.end_time) session.set_scene(now, request.assets);
        const bool is_checked =
            request.checks_values && (!request.for_timing || frame + 1 == frames);
        sanitizer.look_for(is_checked ? Checks::Values : Checks::Nothing);
        if (request.last_frame_observer != nullptr && frame + 1 == frames)
            observers.push_back(request.last_frame_observer);
        session.draw_frame(scene.camera_at(frame, frames),
                           lead_in > 0 ? scene.frame_time : scene.duration_of(frame, frames),
                           observers);
        if (request.on_frame)
            request.on_frame(frame, session.buffer(std::string(screen_name)).read());
    }
    rendering.pictures = probes.take_pictures();
    rendering.diagnostics.insert(rendering.diagnostics.end(), session.diagnostics().begin(),
                                 session.diagnostics().end());
    for (ValueFault& fault : sanitizer.take_faults())
        rendering.diagnostics.push_back(std::move(fault.diagnostic));
    rendering.times = timer.medians();
    rendering.stats.passes = timer.seconds_waited();
    rendering.frames = frames;
    rendering.world_notes = session.world_notes();
    rendering.world_to_clip = session.world_to_clip();
}

}  // namespace

std::string folder_for(const Pack& pack, const Scene& scene, const RenderRequest& request) {
    const std::string own(scene.save ? scene.save->id : world_names[static_cast<int>(scene.world)]);
    return pack.dimensions.find(request.dimension.empty() ? own : request.dimension).folder;
}

Rendering render_still(RenderSession& session, std::shared_ptr<OpenPack> pack,
                       Configuration configuration, const Scene& scene,
                       const RenderRequest& request) {
    Rendering rendering;
    const SessionWork before = session.work();
    try {
        const Stopwatch stopwatch(rendering.stats.total);
        const Pack& loaded = pack->pack;
        session.load(std::move(pack), std::move(configuration), folder_for(loaded, scene, request));
        note_undrawn_mods(loaded.environment, session.programs().plan().programs, scene,
                          rendering.diagnostics);
        session.set_scene(scene, request.assets);
        session.restart(request.size);
        draw_frames(session, scene, request, rendering);
    } catch (const LoadError& failed) {
        rendering.diagnostics.insert(rendering.diagnostics.end(), failed.diagnostics.begin(),
                                     failed.diagnostics.end());
    }
    rendering.stats.scene = session.work().scene_seconds - before.scene_seconds;
    rendering.stats.compile = session.work().compile_seconds - before.compile_seconds;
    return rendering;
}

}  // namespace shaderpack
