#pragma once

#include "renderer/gl/non_finite.h"
#include "renderer/pipeline/observer.h"

namespace shaderpack {

/// Looks for a NaN or an infinity in what each pass writes. Only the first is worth reporting:
/// everything that reads it goes bad too.
class NonFiniteWatch : public Observer {
public:
    /// Leaves out the frames before `first_frame`, which counts from 1.
    explicit NonFiniteWatch(int first_frame = 1) : first_frame_(first_frame) {}

    void begin_frame() override { ++frame_; }
    void after(const PassRun& run) override;

    const std::optional<Diagnostic>& finding() const { return finding_; }

private:
    int first_frame_;
    int frame_ = 0;
    NonFiniteSearch search_;
    std::optional<Diagnostic> finding_;
};

}  // namespace shaderpack
