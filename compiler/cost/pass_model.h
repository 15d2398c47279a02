#pragma once

#include "compiler/cost/dataflow/prediction.h"
#include "compiler/cost/typical_frame.h"
#include "compiler/cost/work.h"

namespace shaderpack {

/// What a pass costs, given how much it draws and how often each part of its code runs. Both are
/// predicted here, and `profile` counts them instead.
class PassModel : private dataflow::Surroundings {
public:
    /// The frame and the pass must outlive it. Throws as `trace_program` does.
    PassModel(std::span<const StageTree> lowered, const TypicalFrame& frame,
              const PlannedPass& pass);

    /// Of one operation over the whole pass, if its regions run `runs` times for each invocation.
    Work work_of(dataflow::Id id, const PassLoad& load, std::span<const double> runs) const;
    /// Of all of them.
    Work work_of_code(const PassLoad& load, std::span<const double> runs) const;
    /// What is not code: starting invocations, writing targets and building mipmaps.
    Work overhead(const PassLoad& load) const;
    /// Of the part of that which one target has.
    Work work_of_writing(TextureId target, const PassLoad& load) const;

    /// What a fetch reads.
    TextureId texture_named(Symbol name) const { return frame_.plan.bind(pass_, name).texture; }

    const dataflow::Graph graph;
    const std::vector<bool> live;
    PassLoad predicted_load;
    dataflow::Frequencies predicted;

private:
    /// What one of its samplers reads.
    struct Source {
        TextureId id;
        double texel_bytes;
        bool has_layers;
    };

    bool mixes_surfaces() const override { return pass_.program->draws_geometry; }
    double input(Symbol name, int component, const dataflow::Spot& at) const override;
    double extent(Symbol texture, int axis) const override;
    double texel(Symbol texture, double row) const override;

    void find_area();
    std::array<int, 3> size_of(TextureId texture) const;
    double bytes_of(TextureId texture) const;
    Work work_of_one(dataflow::Id id) const;
    Work work_of_fetch(dataflow::Id id) const;

    const TypicalFrame& frame_;
    const PlannedPass& pass_;
    /// The pixels or invocations that it covers.
    std::array<double, 3> corner_{};
    std::array<double, 3> span_{1, 1, 1};
    std::map<Symbol, Source> sources_;
    std::vector<bool> follows_fetch_;  ///< By operation.
};

}  // namespace shaderpack
