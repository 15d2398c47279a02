#pragma once

#include "renderer/assets/assets.h"
#include "renderer/gl/context.h"
#include "renderer/pipeline/buffers.h"
#include "renderer/pipeline/observer.h"
#include "renderer/scene/scene.h"

namespace shaderpack {

class Pipeline;
class Scenery;

/// The name of the finished picture, among the buffers.
inline constexpr std::string_view screen_name = "screen";
inline constexpr int max_screen_side = 8192;

/// What a session has done since it was made.
struct SessionWork {
    double scene_seconds = 0;    ///< Building, lighting, meshing and uploading the world.
    double compile_seconds = 0;  ///< Preprocessing, lowering, and the driver's compiler.
    std::size_t worlds = 0;      ///< Built.
    std::size_t links = 0;       ///< Programs given to the driver.
};

/// A pack and a scene on a driver, which draws a frame whenever it is asked. It redoes only what a
/// change touches. Use it on the thread of its context.
class RenderSession {
public:
    explicit RenderSession(GlContext& context);
    ~RenderSession();
    RenderSession(const RenderSession&) = delete;
    RenderSession& operator=(const RenderSession&) = delete;

    /// Takes other files, settings or programs, and restarts. Only programs whose lowered text is
    /// new are linked. Throws `LoadError`, and then the last pack stays as it was.
    void load(std::shared_ptr<OpenPack> pack, Configuration configuration, std::string_view folder);

    /// Chooses the options that become uniforms in what is loaded from now on, so that another
    /// value needs no compile. Drivers optimise such programs less: time only plain ones. While
    /// there are any, `load` takes a configuration to follow from its pack and settings alone.
    void set_live_options(std::vector<Symbol> options);

    /// Takes other settings for the next frame, and keeps the earlier frames, if they differ only
    /// in live options whose values reach nothing but code. If it says no, `load` them.
    bool adjust(const Settings& settings) { return programs_->adjust(settings); }

    /// From the next `load` on, draws with the programs that a `Sanitizer` would run beside the
    /// real ones, which halves the compiling. Every frame then needs one, and pixels can differ a
    /// little.
    void draw_with_checks(bool is_on);
    bool draws_with_checks() const { return compiler_.draws_with_checks; }
    void link_ahead(LinkAhead what) { compiler_.links_ahead = what; }

    /// The errors that `load` would throw, and those of the uses that it leaves for later.
    Diagnostics prove(std::shared_ptr<OpenPack> pack, Configuration configuration,
                      std::string_view folder);

    /// Other blocks or textures restart it; another time, weather or view does not. The assets
    /// may be null, and must otherwise last. Throws `Failure`.
    void set_scene(const Scene& scene, const Assets* assets = nullptr);

    /// Forgets earlier frames, as a reload in the game does, and sets the clock back to
    /// the scene's. Throws `Failure` for a size that cannot be drawn.
    void restart(ivec2 size);

    /// As when a player resizes the window: what has the screen's size starts again, and the clocks
    /// and all else go on. Needs a frame to have begun.
    void resize(ivec2 size);

    /// From the next restart on, the screen has 8 bits a channel, as in the game. Otherwise it
    /// holds floats, so that a NaN from `final` can be seen, and takes longer to write.
    void use_games_screen() { has_games_screen_ = true; }

    /// Sets `frameTimeCounter`, to which the next frame adds its length.
    void set_clock(float seconds) { clock_ = seconds; }

    /// Frees the linked programs that nothing uses, but for the `kept` that were used last.
    void forget_programs(std::size_t kept) { compiler_.forget_unused(kept); }

    /// Whether a frame draws what is ready of the terrain and goes on with the rest in later ones,
    /// as a window needs. Otherwise it waits for all of it.
    void set_streaming(bool streams) { streams_ = streams; }
    /// Whether the last frame left some of it out for that reason.
    bool is_streaming() const;
    /// Sentences on the saved world and the assets that have been read. What is left out of them is
    /// among the `diagnostics`.
    std::vector<std::string> world_notes() const;

    /// Needs a pack and a scene. The frame lasts `seconds`. Throws `LoadError`.
    void draw_frame(const CameraPose& camera, float seconds, Observers observers = {});

    /// What a full-screen pass would now read under a name. Throws `Failure` for an unknown one.
    /// Like the next two, it needs a frame to have begun.
    const Texture& buffer(const std::string& name);
    /// Of the last frame, for positions from the camera.
    mat4 world_to_clip() const;
    /// What the driver holds for the pack, by name.
    std::map<std::string, std::int64_t> allocated_bytes() const;

    PackPrograms& programs() const { return *programs_; }
    GlContext& context() const { return context_; }
    SessionWork work() const;

    /// The warnings since the last restart, each once.
    const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    void forget_frames();
    void report_left_out();

    GlContext& context_;
    DriverCompiler compiler_;
    CustomTextures textures_;
    SpareTextures spares_;
    std::unique_ptr<Observer> loop_watch_;  ///< On llvmpipe.
    std::unique_ptr<PackPrograms> programs_;
    std::vector<Symbol> live_options_;
    /// What `programs_` was loaded from with those options.
    std::pair<const Pack*, std::string> loaded_;
    Scene scene_;
    std::unique_ptr<Scenery> scenery_;
    Diagnostics diagnostics_;
    std::unique_ptr<Pipeline> pipeline_;  ///< After what it points to. Made by the first frame.
    ivec2 size_{1280, 720};
    float clock_ = 0;
    bool streams_ = false;
    bool has_games_screen_ = false;
    SessionWork work_;
};

}  // namespace shaderpack
