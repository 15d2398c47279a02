#pragma once

#include <list>

#include "compiler/cost/pass_model.h"
#include "compiler/instrument/run_counts.h"
#include "renderer/pipeline/observer.h"
#include "renderer/scene/math.h"

namespace shaderpack {

/// The cells that heat is gathered in, over an area in pixels.
ivec2 heat_cells(ivec2 area);

/// What one program did in a frame, over all its draws.
struct CountedProgram {
    const LinkedProgram* program;
    std::vector<StageTree> lowered;
    std::unique_ptr<PassModel> model;  ///< Null if it is too large to follow.
    std::string failure;               ///< Why its runs are predicted and not counted, if they are.

    PassLoad load;
    /// By region, for one invocation. In the first, an invocation also waits through whatever its
    /// neighbours run, as it does on a GPU.
    std::vector<double> runs;
    std::vector<double> own_runs;
    PixelGrid<double> heat;  ///< Over its target, in any unit.

    Work work() const;
    Work work_of(dataflow::Id id) const { return model->work_of(id, load, runs); }
};

/// Counts how often each part of each pass runs, with a twin. No later observer may rehearse. Make
/// another when the programs or the screen change.
class RunCounter : public Observer {
public:
    RunCounter(PackPrograms& programs, ivec2 screen);

    void begin_frame() override;
    void before(const PassRun& run) override;
    void after(const PassRun& run) override;
    void reach(std::string_view point) override;

    /// Those of the last frame, in the order that they first ran.
    const std::vector<const CountedProgram*>& counted() const { return in_frame_; }
    const TypicalFrame& frame() const { return frame_; }

private:
    struct Entry : CountedProgram {
        SyntaxStore store;
        CountingProgram counting;
        std::optional<Twin> twin;
        std::vector<double> sums;  ///< By counter, like the next.
        std::vector<double> tile_sums;
        PassLoad drawn;  ///< By the draw in hand.
    };

    void prepare(std::span<const LinkedProgram* const> programs);
    void instrument(Entry& entry) const;
    void count(const PassRun& run, Entry& entry);
    static void find_runs(Entry& entry);

    PackPrograms& programs_;
    TypicalFrame frame_;
    std::map<const LinkedProgram*, Entry> entries_;
    std::vector<const CountedProgram*> in_frame_;
    GlHandle query_;
};

}  // namespace shaderpack
