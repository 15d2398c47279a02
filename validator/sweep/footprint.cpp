#include "validator/sweep/footprint.h"

#include <algorithm>

namespace shaderpack {
namespace {

bool share_a_name(const std::vector<Symbol>& a, const std::vector<Symbol>& b) {
    if (a.size() > b.size()) return share_a_name(b, a);
    return std::any_of(a.begin(), a.end(),
                       [&](Symbol name) { return std::binary_search(b.begin(), b.end(), name); });
}

bool meet(const NameFootprint& a, const NameFootprint& b) {
    return share_a_name(a.changes, b.changes) || share_a_name(a.changes, b.reads) ||
           share_a_name(a.reads, b.changes);
}

}  // namespace

void Footprint::sort() {
    for (std::vector<Symbol>* names :
         {&macros.changes, &macros.reads, &code.changes, &code.reads}) {
        std::sort(names->begin(), names->end());
        names->erase(std::unique(names->begin(), names->end()), names->end());
    }
}

bool meet(const Footprint& a, const Footprint& b) {
    if (a.is_everything || b.is_everything || meet(a.macros, b.macros) || meet(a.code, b.code))
        return true;
    for (const Footprint::Stretch& x : a.stretches) {
        for (const Footprint::Stretch& y : b.stretches) {
            if (x.stage == y.stage && x.first <= y.last && y.first <= x.last) return true;
        }
    }
    return false;
}

}  // namespace shaderpack
