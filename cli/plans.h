#pragma once

#include <deque>
#include <vector>

#include "compiler/selection.h"

namespace shaderpack {

/// A pack, loaded and planned once for each of some installations.
class Plans {
public:
    /// Throws `Failure`. The result lives as long as this object.
    const Plan& add(const PackFiles& files, const Environment& environment,
                    const Selection& selection, unsigned threads) {
        const Pack& pack = packs_.emplace_back(files, environment, threads);
        return *all_.emplace_back(&plans_.emplace_back(make_plan(pack, selection)));
    }

    const std::vector<const Plan*>& all() const { return all_; }

private:
    std::deque<Pack> packs_;
    std::deque<Plan> plans_;
    std::vector<const Plan*> all_;
};

}  // namespace shaderpack
