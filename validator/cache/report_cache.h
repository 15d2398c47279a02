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
    /// `other_inputs` hashes what a check reads besides `files`. From here on `files`, and copies
    /// of it, note what is read from them.
    ReportCache(CacheEntry entry, PackFiles& files, std::function<Hash()> other_inputs);

    std::optional<Report> recall() const;
    void keep(const Report& report) const;

private:
    struct Reads;

    CacheEntry entry_;
    PackFiles::Entries files_;
    std::function<Hash()> other_inputs_;
    Hash listing_ = 0;
    Hash other_inputs_before_;
    std::shared_ptr<Reads> reads_;
};

}  // namespace shaderpack
