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

Hash text_hash(std::span<const StageTree> stages);

/// How much a load links before it is asked for. It does so on all cores.
enum class LinkAhead : std::uint8_t {
    Nothing,
    MainUses,  ///< Which the load needs anyway.
    EveryUse,  ///< That a frame might have, which is more work if the scene needs little.
};

/// Gives the driver each distinct lowered text once, whichever pack or settings it comes from.
/// Throws as `link_on_driver` does.
class DriverCompiler {
public:
    /// llvmpipe's programs report to a `LoopGuard`, and it compiles only when it draws.
    explicit DriverCompiler(bool is_software)
        : links_ahead(is_software ? LinkAhead::Nothing : LinkAhead::MainUses),
          checks_loops_(is_software),
          most_kept_(is_software ? 128 : 512) {}

    std::shared_ptr<const GlProgram> link(const Program& program,
                                          std::span<const StageTree> lowered,
                                          const SourceMap& sources);

    /// The twin that finds out whether any value of a program goes wrong.
    Twin detector(std::span<const StageTree> lowered);
    /// For instrumented shaders. A refusal is in the result.
    Twin link_twin(const InstrumentedProgram& checked);

    /// Makes `link` give a program's detector, so that each is compiled once and not twice.
    bool draws_with_checks = false;
    LinkAhead links_ahead;
    /// What `link` gives in place of compiling, by `text_hash`, for texts that differ from one that
    /// is linked only in what does not run.
    std::map<Hash, std::shared_ptr<const GlProgram>> substitutes;

    /// Each has the driver work side by side on what `link`, `detector` or `link_twin` will give.
    /// Those that it refuses are left for them to explain.
    void link_together(std::span<const std::vector<StageTree>> programs);
    void link_detectors(std::span<const std::vector<StageTree>> programs);
    void link_twins(std::span<const InstrumentedProgram* const> twins);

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

    class Batch;

    Instrumenting detecting() const;
    void keep(const Batch& batch);
    Twin find_or_link(Hash key, const std::function<Twin()>& link_anew);

    bool checks_loops_;
    /// Past this many, the older of the programs that no loaded pack uses are freed. On llvmpipe
    /// each can take several megabytes.
    std::size_t most_kept_;
    std::map<Hash, Linked> linked_;

    std::size_t requests_ = 0;

    std::set<Hash> proven_;
    std::size_t links_ = 0;
};

}  // namespace shaderpack
