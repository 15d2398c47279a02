#include "validator/pack_check.h"

#include "compiler/pack/presets.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/budgets.h"
#include "validator/cache/memo_cache.h"
#include "validator/cache/report_cache.h"
#include "validator/drawn_findings.h"
#include "validator/sweep/sweep.h"
#include "validator/trigger_wording.h"

namespace shaderpack {

namespace {

/// Of what a report depends on, beyond what every entry's key has. A new field of the request stops
/// this compiling until it is named.
LastingKey key_of_question(const Request& request, const PackFiles& files) {
    const auto& [targets, minecraft, iris, mods, selection, baseline, sweep, shard, has_budgets,
                 threads, cache_folder, tool_build, adjust_environment, adjusting_flags, drawing,
                 survey] = request;
    return LastingKey::of("report", files.origin.string(), baseline.file, baseline.ignore, sweep,
                          std::int64_t(shard.index), std::int64_t(shard.count), has_budgets,
                          drawing.states, drawing.flags, drawing.driver);
}

LastingKey key_of_named_files(const Request& request) {
    LastingKey key;
    for (const std::string& file : {request.selection.settings_file, request.baseline.file}) {
        if (!file.empty()) key.add(read_text_file(file));
    }
    return key;
}

}  // namespace

LoadedPack::LoadedPack(const PackFiles& files, Request request) : request_(std::move(request)) {
    request_.selection.with_modded_dimensions = request_.sweep != SweepDepth::None;
    const PackFiles all = with_preset_files(files);
    for (const Environment& environment : environments(request_, read_project(all))) {
        const Pack& plain = add(all, environment);
        if (request_.sweep == SweepDepth::None) continue;
        for (const Environment& modded : with_supported_mods(plain)) add(all, modded);
    }
}

const Pack& LoadedPack::add(const PackFiles& files, const Environment& environment) {
    const Pack& added = packs_.emplace_back(files, environment, request_.threads);
    plans_.push_back(make_plan(added, request_.selection));
    return added;
}

std::string LoadedPack::remark() const {
    if (plan().ignored_settings.empty()) return {};
    return fmt::format("note: the game would ignore these in {}: {}", plan().settings_file,
                       list_in_words(plan().ignored_settings));
}

void LoadedPack::with_memo(std::string_view kind, const std::function<void(Memo&)>& work) const {
    with_kept_memo(cache_entry(request_, pack().files, LastingKey::of(kind)), work);
}

Report LoadedPack::check(const CheckHooks& hooks) const {
    const Policy policy(pack(), request_.baseline);
    std::vector<const Plan*> plans;
    plans.reserve(plans_.size());
    for (const Plan& each : plans_) plans.push_back(&each);
    const auto threads = static_cast<unsigned>(request_.threads);
    const LastingKey sweep =
        LastingKey::of("sweep", request_.sweep, std::int64_t(request_.shard.index),
                       std::int64_t(request_.shard.count));
    Report report = shaderpack::check(
        plans, {threads, request_.sweep, request_.shard,
                cache_entry(request_, pack().files, LastingKey::of("programs")), hooks,
                hooks.is_swept ? std::nullopt : cache_entry(request_, pack().files, sweep)});
    if (request_.has_budgets)
        with_memo("budgets", [&](Memo& memo) { check_budgets(plan(), threads, memo, report); });
    if (request_.drawing.play) add_drawn_findings(plans, request_, hooks, report);
    if (request_.survey.run && !pack().unsupported) {
        for (Diagnostic& found : request_.survey.run(plan().setups.front().configuration)) {
            report.findings.push_back({std::move(found),
                                       {},
                                       check_command(pack()) + request_.survey.flags,
                                       {pack().environment.target.name}});
        }
    }
    for (Finding& finding : report.findings) {
        finding.reproduce += request_.adjusting_flags;
        if (pack().files.has(baseline_file)) finding.reproduce += " --no-baseline";
    }
    return policy.apply(
        std::move(report),
        {plans, request_.sweep, request_.shard.count > 1, hooks.further != nullptr,
         request_.has_budgets, request_.drawing.play ? &request_.drawing.states : nullptr});
}

Report check_pack(const PackFiles& files, const Request& request, const CheckHooks& hooks) {
    const PackFiles all = with_preset_files(files);
    std::optional<ReportCache> cache;
    if (const auto entry = cache_entry(request, all, key_of_question(request, all));
        entry && !hooks.further && !hooks.is_swept && !request.survey.run &&
        !(request.drawing.play && request.drawing.driver.empty()) && !request.baseline.write) {
        cache.emplace(*entry, all, [&] { return key_of_named_files(request); });
        if (std::optional<Report> report = cache->recall()) return *std::move(report);
    }
    const LoadedPack loaded(all, request);
    Report report = loaded.check(hooks);
    report.remark = loaded.remark();
    if (cache) cache->keep(report);
    return report;
}

}  // namespace shaderpack
