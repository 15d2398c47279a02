#include "validator/drawn_findings.h"

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/trigger_wording.h"

namespace shaderpack {
namespace {

Finding describe_drawn(DrawnFault drawn, const std::string& flags) {
    const Trigger trigger{.plan = drawn.plan,
                          .settings = std::move(drawn.settings),
                          .profile = std::move(drawn.profile),
                          .diagnostic = std::move(drawn.diagnostic),
                          .dimension = std::move(drawn.dimension),
                          .state = std::move(drawn.state)};
    Finding finding = describe_fault(
        {{trigger}, {drawn.plan}, std::move(drawn.setups), {}, std::move(drawn.programs)});
    finding.dimensions.clear();
    for (const Dimension& dimension : drawn.plan->dimensions) {
        if (drawn.dimensions.contains(dimension.name)) finding.dimensions.push_back(dimension.name);
    }
    finding.reproduce += flags;
    finding.picture.png = std::move(drawn.picture);
    return finding;
}

}  // namespace

void add_drawn_findings(std::span<const Plan* const> plans, const Request& request,
                        const CheckHooks& hooks, Report& report) {
    const auto target_of = [](const Plan* plan) -> const Target& {
        return plan->pack->environment.target;
    };
    std::vector<const Plan*> chosen;
    std::vector<std::string> other_targets;
    for (const Plan* plan : plans) {
        const bool is_first = chosen.empty() || target_of(chosen[0]).name == target_of(plan).name;
        if (!is_first || !target_of(plan).can(Capability::Drawing)) {
            add_once(other_targets, target_of(plan).name);
        } else if (!plan->pack->unsupported) {
            chosen.push_back(plan);
        }
    }
    if (std::ranges::none_of(
            plans, [&](const Plan* plan) { return target_of(plan).can(Capability::Drawing); }))
        throw Failure("drawing follows Iris, so --render needs a target other than optifine");
    if (chosen.empty()) {
        report.coverage.not_checked.emplace_back("pictures: the pack does not load");
        return;
    }
    if (!other_targets.empty()) {
        report.coverage.not_checked.push_back(
            fmt::format("pictures on {}: one target is drawn, and it is {}",
                        list_in_words(other_targets), target_of(chosen[0]).name));
    }

    Drawn drawn = request.drawing.play(
        {chosen, request.sweep != SweepDepth::None, std::bind_front(&Shard::has, request.shard),
         static_cast<unsigned>(request.threads), std::bind_front(&CheckHooks::advance, &hooks)});
    const auto of_text = static_cast<std::ptrdiff_t>(report.findings.size());
    for (DrawnFault& fault : drawn.faults) {
        // A rule on the text can see the same unset variable, where it is read.
        const auto says_the_same = [&seen = fault.diagnostic](const Finding& known) {
            return known.rule == seen.rule && known.place.file == seen.place.file &&
                   known.message.subjects() == seen.message.subjects();
        };
        if (std::none_of(report.findings.begin(), report.findings.begin() + of_text, says_the_same))
            report.findings.push_back(describe_drawn(std::move(fault), request.drawing.flags));
    }

    std::ranges::move(drawn.not_checked, std::back_inserter(report.coverage.not_checked));
    report.coverage.drawing = std::move(drawn.coverage);
}

}  // namespace shaderpack
