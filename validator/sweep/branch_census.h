#pragma once

#include <map>
#include <mutex>
#include <set>

#include "validator/finding.h"
#include "validator/sweep/branch_solver.h"

namespace shaderpack {

/// Which branches a sweep has reached, in any program and installation. Threads may share it.
class BranchCensus {
public:
    /// Records the sweep of one stage or properties file.
    void add(const Pack& pack, const LexedFile& root, const std::set<Branch>& reached,
             bool solved_in_full);

    void describe(SweepCoverage& coverage) const;

private:
    /// The same in every installation's copy of the pack: a file's path and an offset in it.
    using Position = std::pair<std::string_view, std::uint32_t>;

    static Position position_of(const Pack& pack, const Step& step);
    void list_unreached(const Pack& pack, const LexedFile& file,
                        std::set<const LexedFile*>& visited, std::set<Place>& places) const;

    std::mutex mutex_;
    std::map<const LexedFile*, const Pack*> roots_;
    std::set<const Step*> known_;
    std::set<Position> taken_;
    std::set<std::string> unsolved_;
};

}  // namespace shaderpack
