#include "validator/sweep/branch_census.h"

#include "compiler/preprocess/origin.h"

namespace shaderpack {

TakenBranches::TakenBranches(const std::set<Branch>& reached, bool solved_in_full)
    : is_solved(solved_in_full) {
    for (const Branch& branch : reached) {
        if (branch.taken) directives.push_back(branch.step->location);
    }
}

BranchCensus::Position BranchCensus::position_of(const Pack& pack, Location directive) {
    const SourceFile& file = pack.sources.file_at(directive);
    return {file.path(), directive.offset - file.start().offset};
}

void BranchCensus::add(const Pack& pack, const LexedFile& root, const TakenBranches& taken) {
    const std::lock_guard lock(mutex_);
    roots_[&root] = &pack;
    if (!taken.is_solved) unsolved_.insert(root.source->path());
    auto& known = known_[&pack];
    for (const Location directive : taken.directives) {
        if (known.insert(directive.offset).second) taken_.insert(position_of(pack, directive));
    }
}

void BranchCensus::list_unreached(const Pack& pack, const LexedFile& file,
                                  std::set<const LexedFile*>& visited,
                                  std::set<Place>& places) const {
    if (!visited.insert(&file).second) return;
    for (std::size_t index = 0; index < file.steps.size(); ++index) {
        const Step& step = file.steps[index];
        if (step.kind == Step::Kind::Include) list_unreached(pack, *step.included, visited, places);
        if (!step.is_conditional() || step.kind == Step::Kind::Endif ||
            taken_.contains(position_of(pack, step.location)))
            continue;
        places.insert(place_of_directive(step.location, pack.sources));
        if (step.branch_end != 0) index = step.branch_end - 1;
    }
}

void BranchCensus::describe(SweepCoverage& coverage) const {
    coverage.branches = taken_.size();
    coverage.unsolved.assign(unsolved_.begin(), unsolved_.end());
    if (!coverage.shard.empty()) return;
    std::set<const LexedFile*> visited;
    std::set<Place> places;
    for (const auto& [root, pack] : roots_) list_unreached(*pack, *root, visited, places);
    coverage.unreached.assign(places.begin(), places.end());
}

}  // namespace shaderpack
