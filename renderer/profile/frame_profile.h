#pragma once

#include "renderer/profile/meter.h"

namespace shaderpack {

/// A line of the author's. The loader's own code has no file.
struct SourceLine {
    std::string file;
    std::uint32_t line = 0;

    auto operator<=>(const SourceLine&) const = default;
};

/// Finds where the author wrote a token, or used the macro that it came from.
SourceLine line_of(const CountedProgram& counted, const dataflow::Call& call, Site site,
                   const SourceMap& sources);

struct FunctionName {
    std::string name;
    SourceLine place;  ///< Of its definition, or for a caller that of the call.

    auto operator<=>(const FunctionName&) const = default;
};

/// Every time here is in milliseconds of one frame.
struct CallTree {
    FunctionName function;
    double time = 0;
    std::vector<CallTree> callees;
};

struct FunctionProfile {
    double time = 0;
    double own_time = 0;  ///< Without the functions that it calls.
    double feeding_time =
        0;  ///< Of the code outside it that only it needs, which would go with it.
    Work work;
    std::map<FunctionName, double> callers;
    std::map<std::string, double> passes;
};

struct LineProfile {
    double time = 0;
    double own_time = 0;
    double runs = 0;
    std::string function;
};

struct PassProfile : PassReading {
    PassLoad load;
    Work work;
    CallTree calls;

    /// What a millisecond of counted work took in this pass.
    double pace() const { return work == Work() ? 0 : milliseconds / work.milliseconds(); }
};

/// A frame's time, with that of each pass shared out by the work that was counted in it.
struct FrameProfile : Timing {
    FrameProfile(const FrameReading& reading, const RunCounter& counter, const SourceMap& sources);

    /// Widens each noise to cover another reading of the same, since a GPU's speed drifts.
    void allow_for_drift(const FrameReading& again);

    const PassProfile* find(const CountedProgram& counted) const;

    std::vector<PassProfile> passes;  ///< Dearest first.
    std::map<FunctionName, FunctionProfile> functions;
    std::map<SourceLine, LineProfile> lines;
    std::vector<std::string> notes;  ///< On what could not be counted.

private:
    void add_code(const CountedProgram& counted, PassProfile& pass, const SourceMap& sources);
};

/// The name and definition of a call's function.
FunctionName function_of(const CountedProgram& counted, const dataflow::Call& call,
                         const SourceMap& sources);

}  // namespace shaderpack
