#pragma once

#include <functional>
#include <optional>

#include "compiler/source/pack_files.h"
#include "validator/cache/cache_entry.h"
#include "validator/finding.h"

namespace shaderpack {

/// Keeps the report of a whole check, to give it again while nothing that the check read has
/// changed. That takes no loading of the pack.
class ReportCache {
public:
    /// `other_inputs` covers what a check reads besides `files`, which must outlive this.
    ReportCache(CacheEntry entry, const PackFiles& files, std::function<LastingKey()> other_inputs);

    std::optional<Report> recall() const;
    void keep(const Report& report) const;

private:
    CacheEntry entry_;
    const PackFiles& files_;
    std::function<LastingKey()> other_inputs_;
    LastingKey other_inputs_before_;
    LastingKey inputs_;
};

}  // namespace shaderpack
