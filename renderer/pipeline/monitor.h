#pragma once

#include "renderer/gl/loop_guard.h"
#include "renderer/gl/non_finite.h"
#include "renderer/pipeline/pack_programs.h"
#include "renderer/pipeline/render.h"

namespace shaderpack {

/// Watches the passes of a render: times them, collects GL errors, looks for NaNs and takes the
/// pictures that were asked for.
class Monitor {
public:
    /// Gives what a program would now read under a name, or null.
    using FindBuffer = std::function<const Texture*(const std::string&)>;

    Monitor(GlContext& context, const RenderRequest& request, FindBuffer find_buffer,
            Diagnostics& diagnostics);

    bool is_software() const { return context_.driver().is_software; }

    void begin_frame(bool is_last, bool looks_for_non_finite);

    /// Runs the GL commands of a pass, which write `outputs`. A pass may run several times a frame.
    void run(const LinkedProgram& program, const std::vector<const Texture*>& outputs,
             const std::function<void()>& commands);

    /// Marks a point in the frame that a probe can name. The empty name is the frame's end.
    void reach(const std::string& point);

    /// Says it once for each pass.
    void warn(Rule rule, const LinkedProgram& program, const Message& message,
              std::string help = {});

    /// Fills in pictures and times. Throws `Failure` if a probe's pass never ran.
    void finish(Rendering& rendering);

private:
    struct Timing {
        std::string pass;
        std::vector<double> seconds;  ///< By frame.
    };

    double time(const std::function<void()>& commands);
    void report_errors(const std::string& where, const Place& place);
    void look_for_non_finite(const LinkedProgram& program, const Texture& output);
    void add_once(Diagnostic diagnostic);

    GlContext& context_;
    std::vector<Probe> probes_;
    FindBuffer find_buffer_;
    Diagnostics& diagnostics_;
    GlHandle query_;
    LoopGuard loops_;
    Watchdog watchdog_;
    NonFiniteSearch search_;
    std::vector<FloatImage> pictures_;
    std::vector<Timing> timings_;
    std::vector<std::string> points_;
    double waited_ = 0;
    int frame_ = -1;
    bool is_last_frame_ = false;
    bool looks_for_non_finite_ = true;
    bool found_non_finite_ = false;
};

}  // namespace shaderpack
