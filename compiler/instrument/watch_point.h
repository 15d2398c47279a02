#pragma once

#include "compiler/instrument/value_checks.h"

/// Makes a program record the values of expressions just before a line runs. They go into the text
/// of the file, so that its macros and the loader's rewrites apply to them as to any code.
namespace shaderpack {

struct WatchPoint {
    std::string file;  ///< From the pack's root.
    std::uint32_t line = 0;
    std::vector<std::string> expressions;

    bool operator==(const WatchPoint&) const = default;
};

/// What one record holds. `what` is never 0.
struct WatchTag {
    explicit WatchTag(std::uint32_t what)
        : size(static_cast<int>(what & 7U)),
          columns(static_cast<int>(what >> 3U & 7U)),
          scalar(static_cast<Scalar>(what >> 6U & 15U)),
          expression(what >> 10U) {}

    int size;
    int columns;  ///< A matrix has a record for each. Otherwise 0.
    Scalar scalar;
    std::size_t expression;
};

/// The text of the point's file with the expressions put in; empty if the program has no statement
/// on that line.
std::optional<std::string> text_with_watch(std::span<const StageTree> lowered,
                                           const WatchPoint& point, const SourceMap& sources);

/// For a program lowered from that text. It records in the last stage that has the line.
InstrumentedProgram add_watch_report(std::span<const StageTree> lowered, SyntaxStore& store);

/// The stage that `add_watch_report` records in.
std::optional<Stage> watched_stage(std::span<const StageTree> lowered);

}  // namespace shaderpack
