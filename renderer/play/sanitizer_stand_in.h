#pragma once

#include "renderer/session/non_finite_watch.h"
#include "renderer/session/session.h"

namespace shaderpack {

enum class Checks : std::uint8_t { Nothing, Values, ValuesOfASetting, Precision, Discards };

struct ValueFault {
    Diagnostic diagnostic;
    std::string pass;
    int frame;
    std::size_t count;
    ivec2 size;
    std::vector<ivec2> pixels;
};

class Sanitizer : public Observer {
public:
    explicit Sanitizer(RenderSession& /*session*/) {}
    void look_for(Checks checks) { checks_ = checks; }
    void begin_frame() override { watch_.emplace(0); }
    void after(const PassRun& run) override {
        if (checks_ == Checks::Values || checks_ == Checks::ValuesOfASetting) watch_->after(run);
        if (watch_->finding() && faults_.empty())
            faults_.push_back({*watch_->finding(), run.program.name});
    }
    std::vector<ValueFault> take_faults() { return std::exchange(faults_, {}); }

private:
    Checks checks_ = Checks::Nothing;
    std::optional<NonFiniteWatch> watch_;
    std::vector<ValueFault> faults_;
};

}  // namespace shaderpack
