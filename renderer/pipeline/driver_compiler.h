#pragma once

#include <set>

#include "compiler/frontend.h"
#include "compiler/instrument/value_checks.h"
#include "renderer/pipeline/twin.h"

namespace shaderpack {

/// Throws a `LoadError` with the driver's messages, placed in the author's files.
GlProgram link_on_driver(const Program& program, std::span<const StageTree> lowered,
                         const SourceMap& sources);

struct LoweredProgram {
    const Program* program;
    std::vector<StageTree> stages;
};

/// Gives the driver each distinct lowered text once, whichever pack or settings it comes from.
/// Throws as `link_on_driver` does.
class DriverCompiler {
public:
    /// With `checks_loops`, programs report to a `LoopGuard`.
    explicit DriverCompiler(bool checks_loops) : checks_loops_(checks_loops) {}

    std::shared_ptr<const GlProgram> link(const Program& program,
                                          std::span<const StageTree> lowered,
                                          const SourceMap& sources);

    /// The twin that finds out whether any value of a program goes wrong.
    Twin detector(std::span<const StageTree> lowered);
    /// For instrumented shaders. A refusal is in the result.
    Twin link_twin(const InstrumentedProgram& checked);
    /// Lets a GPU's driver begin on what `link_twin` will be asked for.
    void start_twin(const InstrumentedProgram& checked);

    /// Makes `link` give a program's detector, so that each is compiled once and not twice.
    bool draws_with_checks = false;
    /// Makes a load link, together, all that a frame might need.
    bool links_ahead = false;

    /// Has a GPU's driver work side by side on what `link` will give.
    /// Those that it refuses are left for `link` to explain.
    void link_together(std::span<const std::vector<StageTree>> programs);

    /// As `link`, for programs that will not be drawn with. The driver gets them all at once.
    void prove(std::span<const LoweredProgram> programs, const SourceMap& sources);

    /// Frees the programs that nothing else holds, but for the `kept` that were asked for last.
    void forget_unused(std::size_t kept);

    /// How many programs the driver has been given.
    std::size_t links() const { return links_; }

private:
    struct Linked {
        Twin program;  ///< A plain one has only `gl`.
        std::size_t last_request;
    };

    void start(Hash key, const InstrumentedProgram& checked);
    void finish_started();
    Twin find_or_link(Hash key, const std::function<Twin()>& link_anew);

    bool checks_loops_;
    std::map<Hash, Linked> linked_;
    /// Each with whether it tessellates.
    std::map<Hash, std::tuple<Twin, GlHandle, bool>> started_;
    std::size_t requests_ = 0;

    std::set<Hash> proven_;
    std::size_t links_ = 0;
};

}  // namespace shaderpack
