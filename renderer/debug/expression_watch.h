#pragma once

#include "compiler/instrument/watch_point.h"
#include "renderer/debug/shader_value.h"
#include "renderer/session/session.h"

namespace shaderpack {

/// One invocation that ran the line.
struct WatchedInvocation {
    std::string pass;
    std::string fallback_for;  ///< The program that the pack lacks, if any.
    Stage stage;
    bool is_discarded = false;
    /// For each time that it did, a value for each expression.
    std::vector<std::vector<ShaderValue>> turns;
    bool is_cut_short = false;  ///< There were more turns than room.
};

/// The values of expressions just before a line runs, in each pass that has the line. It serves one
/// `load` of the session.
///
/// In a fragment stage they are those of the fragments that show at a pixel. In a vertex or compute
/// stage they are those of the nearest invocation, and in the others of the first primitive.
class ExpressionWatch : public Observer {
public:
    /// `pixel` counts from the top left of the screen. Without one it makes a picture of the last
    /// expression. `pass` may name the only pass to look at.
    ExpressionWatch(RenderSession& session, WatchPoint point, std::optional<ivec2> pixel,
                    std::string pass = {});

    void move_to(ivec2 pixel) { pixel_ = pixel; }

    /// Of the last frame, like the next two.
    const std::vector<WatchedInvocation>& invocations() const { return invocations_; }
    /// The last value in each pixel. One component is grey. Where the line did not run it is 0.
    FloatImage picture() const;
    /// Why nothing could be watched; empty if it could.
    std::string problem() const;

    void begin_frame() override;
    void before(const PassRun& run) override;
    void after(const PassRun& run) override;

private:
    struct Watcher {
        Twin twin;
        Stage stage = Stage::Fragment;
    };

    const Watcher& watcher_for(const LinkedProgram& linked);
    Watcher make_watcher(const LinkedProgram& linked);
    void record(const PassRun& run, const Watcher& watcher);
    void paint(const PassRun& run, const Watcher& watcher);
    ivec2 screen_size() const { return session_.buffer(std::string(screen_name)).size(); }

    RenderSession& session_;
    WatchPoint point_;
    std::optional<ivec2> pixel_;
    std::string pass_;
    std::map<const LinkedProgram*, Watcher> watchers_;
    std::map<std::string, std::shared_ptr<OpenPack>> packs_;  ///< By the changed file's text.
    std::string refusal_;
    bool has_run_ = false;

    std::vector<WatchedInvocation> invocations_;
    std::map<std::string, std::uint32_t> nearest_;  ///< By pass.
    GlHandle canvas_;
    ivec2 canvas_size_{0};
};

}  // namespace shaderpack
