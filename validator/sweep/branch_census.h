#pragma once

#include <map>
#include <mutex>
#include <set>

#include <tsl/robin_set.h>

#include "validator/finding.h"
#include "validator/sweep/branch_solver.h"

namespace shaderpack {

/// What the sweep of one stage or properties file reached.
struct TakenBranches {
    TakenBranches() = default;
    TakenBranches(const std::set<Branch>& reached, bool solved_in_full);

    std::vector<Location> directives;
    bool is_solved = true;
};

/// Which branches a sweep has reached, in any program and installation. Threads may share it.
class BranchCensus {
public:
    void add(const Pack& pack, const LexedFile& root, const TakenBranches& taken);

    void describe(SweepCoverage& coverage) const;

private:
    /// The same in every installation's copy of the pack: a file's path and an offset in it.
    using Position = std::pair<std::string_view, std::uint32_t>;

    static Position position_of(const Pack& pack, Location directive);
    void list_unreached(const Pack& pack, const LexedFile& file,
                        std::set<const LexedFile*>& visited, std::set<Place>& places) const;

    std::mutex mutex_;
    std::map<const LexedFile*, const Pack*> roots_;
    std::map<const Pack*, tsl::robin_set<std::uint32_t>> known_;  ///< Locations in `taken_`.
    std::set<Position> taken_;
    std::set<std::string> unsolved_;
};

}  // namespace shaderpack
