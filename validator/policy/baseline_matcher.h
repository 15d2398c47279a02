#pragma once

#include <map>
#include <span>

#include "validator/policy/check_scope.h"

namespace shaderpack {

/// Relates the findings of one run to a baseline. The scope must outlive it.
class BaselineMatcher {
public:
    explicit BaselineMatcher(const CheckScope& scope) : scope_(scope) {}

    BaselineEntry entry_for(const Finding& finding);

    /// For each finding, the entry that excuses it, or null. An entry excuses one finding, so a
    /// further copy of an old fault is new. One that lists names excuses any part of its list.
    std::vector<const BaselineEntry*> match(const Baseline& baseline,
                                            std::span<const Finding> findings);

    /// Whether an entry that matched nothing has been mended, and is not merely out of sight. A new
    /// error can hide other faults.
    bool is_stale(const BaselineEntry& entry, bool has_new_errors);

private:
    enum class Likeness : std::uint8_t { Same, SameLine, OtherLine };

    const std::vector<std::string>& lines_of(const std::string& file);
    bool is_line_gone(const BaselineEntry& entry);
    bool excuses(const BaselineEntry& old, const BaselineEntry& found, bool is_error,
                 Likeness likeness);
    bool has_spread(const BaselineEntry::Details& old, const BaselineEntry::Details& found) const;

    const CheckScope& scope_;
    std::map<std::string, std::vector<std::string>> lines_;  ///< The `code` of each line, by file.
};

}  // namespace shaderpack
