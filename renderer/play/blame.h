#pragma once

#include "renderer/play/greys.h"
#include "renderer/play/take.h"

namespace shaderpack {

/// Whether the frames of one buffer, as one pass leaves it, have a fault.
using Symptom = std::function<bool(std::span<const Greys>)>;

/// Draws more frames, and follows a symptom back from the screen through what each pass read, to
/// the first pass that has it. With `needs_all`, one sound input is enough for a pass to take the
/// blame. Null if no program of the pack had a part in it.
const Program* trace_symptom(Take& take, int frames, const Symptom& symptom, bool needs_all);

/// Finds words in the live code of a program that a session has loaded.
class ProgramText {
public:
    ProgramText(const Program& program, const Configuration& configuration, Frontend& frontend);

    bool names(const std::set<Symbol>& any) const;

    /// Says whether there is one.
    bool point_at_use(Diagnostic& diagnostic, const std::set<Symbol>& names) const;
    void point_at_output(Diagnostic& diagnostic) const;

private:
    const SourceMap& sources_;
    ParsedProgram parsed_;
};

}  // namespace shaderpack
