#include "renderer/debug/fault_search.h"

#include <bit>

namespace shaderpack {
namespace {

/// Each costs a run or two of the pass. What is past them shows once the first are mended.
constexpr int most_suspects = 64;
constexpr std::size_t most_unset = 4;

/// The taps of one filter miss the edge for one reason.
bool is_one_fault(const CheckSite& a, const CheckSite& b) {
    return &a == &b ||
           (a.hazard == b.hazard && (a.hazard == Hazard::Fetch || a.hazard == Hazard::Index) &&
            a.stage == b.stage && a.site.item == b.site.item && a.name == b.name);
}

/// Whether the invocations that a fault spoils change, on the mean, as a colour does by a tenth of
/// a stop.
bool is_visible(const TrialTally& with, const TrialTally& without) {
    constexpr double least_change = 3 * 64 / 10.0;
    return std::abs(static_cast<std::int32_t>(with.level - without.level)) >=
           least_change * (with.spoilt - without.spoilt);
}

}  // namespace

FaultSearch::FaultSearch(TrialBench& bench, const PassRun& run, const Twin& twin,
                         const InstrumentedProgram& checked, Suspicion suspicion)
    : bench_(bench),
      run_(run),
      twin_(twin),
      checked_(checked),
      suspicion_(suspicion),
      harmless_(attempt({})),
      harmless_marks_(bench.marks()) {}

TrialTally FaultSearch::attempt(Trial trial) {
    trial.suspicion = suspicion_;
    return bench_.run(run_, twin_, trial);
}

bool FaultSearch::matters(const TrialTally& tally) const {
    return tally.spoilt > harmless_.spoilt && tally.total != harmless_.total;
}

ProvenFault FaultSearch::describe(const TrialTally& tally, std::span<const std::uint32_t> marks,
                                  std::span<const std::uint32_t> unmarked) const {
    ProvenFault fault{.count = tally.spoilt - (unmarked.empty() ? 0 : harmless_.spoilt)};
    for (std::size_t word = 0; word < marks.size(); ++word) {
        for (std::uint32_t bits = marks[word] & ~(unmarked.empty() ? 0 : unmarked[word]); bits != 0;
             bits &= bits - 1) {
            const std::size_t pixel = 32 * word + std::countr_zero(bits);
            fault.pixels.emplace_back(pixel % tally.size.x, pixel / tally.size.x);
        }
    }
    if (!fault.pixels.empty()) fault.pixel = fault.pixels.front();
    if (tally.spoilt_channels != 0) {
        const std::size_t output = std::countr_zero(tally.spoilt_channels) / 4;
        fault.output = &checked_.outputs[output];
        fault.target = TrialBench::target_of(run_, twin_, output);
    }
    return fault;
}

std::vector<ProvenFault> FaultSearch::find_operations(
    const std::function<bool(const CheckSite&)>& is_wanted) {
    std::vector<ProvenFault> found;
    SiteId id = 0;
    for (int suspects = 0; suspects < most_suspects; ++suspects) {
        // Suspects come from runs with every fault in, or a harmless value could make new ones.
        const TrialTally natural = attempt({0, first_unset_id - 1, id + 1});
        if (natural.lowest_site >= no_site_id - id - 1 || natural.spoilt <= harmless_.spoilt) break;
        id += natural.lowest_site + 1;
        const CheckSite& site = checked_.sites[id % caller_unit];
        const auto covers = [&](const ProvenFault& known) {
            return is_one_fault(*known.site, site);
        };
        if (!is_wanted(site) || std::ranges::any_of(found, covers)) continue;
        const TrialTally alone = attempt({id, id, id});
        if (!matters(alone) || (site.hazard == Hazard::Fetch && !is_visible(alone, harmless_)))
            continue;

        ProvenFault& fault = found.emplace_back(describe(alone, bench_.marks(), harmless_marks_));
        fault.site = &site;
        if (id >= caller_unit) fault.caller = &checked_.sites[id / caller_unit];
        if (alone.first_pixel == no_site_id) continue;
        fault.operands = attempt({id, id, id, suspicion_, alone.first_pixel}).operands;
        if (alone.first_pixel < alone.size.x * alone.size.y)
            fault.pixel = {alone.first_pixel % alone.size.x, alone.first_pixel / alone.size.x};
    }
    return found;
}

std::vector<ProvenFault> FaultSearch::find_unset_variables() {
    std::vector<SiteId> ids;
    for (SiteId index = 0; index < checked_.sites.size(); ++index) {
        if (checked_.sites[index].hazard == Hazard::Unset) ids.push_back(first_unset_id + index);
    }
    std::vector<ProvenFault> found;
    bisect(ids, found);
    return found;
}

void FaultSearch::bisect(std::span<const SiteId> ids, std::vector<ProvenFault>& found) {
    if (ids.empty() || found.size() == most_unset) return;
    const TrialTally tally = attempt({ids.front(), ids.back()});
    if (!matters(tally)) return;
    if (ids.size() == 1) {
        found.emplace_back(describe(tally, bench_.marks(), harmless_marks_)).site =
            &checked_.sites[ids.front() - first_unset_id];
        return;
    }
    bisect(ids.first(ids.size() / 2), found);
    bisect(ids.subspan(ids.size() / 2), found);
}

std::optional<ProvenFault> FaultSearch::find_unexplained() const {
    if (harmless_.spoilt_channels == 0) return std::nullopt;
    return describe(harmless_, harmless_marks_, {});
}

}  // namespace shaderpack
