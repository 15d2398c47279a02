#pragma once

#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "validator/finding.h"

namespace shaderpack {

/// The baseline that applies without being named: beside `shaders/`.
inline constexpr const char* baseline_file = "shaderpack-baseline.json";

/// Findings that a pack has accepted for now. None is known by its line's number, so they still
/// match after lines move.
class Baseline {
public:
    Baseline() = default;
    explicit Baseline(std::span<const Finding> findings);

    /// Throws `Failure`, naming `path`, unless `text` is a baseline in a format that this tool
    /// knows.
    static Baseline parse(std::string_view text, std::string_view path);

    std::string text() const;

    /// Whether each finding is in the baseline. One entry excuses one finding, so a further copy of
    /// an old fault is new.
    std::vector<bool> match(std::span<const Finding> findings) const;

private:
    struct Entry {
        std::string file;
        std::string rule;
        std::string message;
        std::string code;  ///< The start of the fault's line, which tells equal faults apart.

        bool operator<(const Entry& other) const {
            return std::tie(file, rule, message, code) <
                   std::tie(other.file, other.rule, other.message, other.code);
        }
    };

    static Entry entry_for(const Finding& finding);

    std::vector<Entry> entries_;
};

}  // namespace shaderpack
