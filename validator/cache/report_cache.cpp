#include "validator/cache/report_cache.h"

#include "compiler/findings/archive.h"

namespace shaderpack {

template <typename Archive>
void serialize(Archive& archive, Finding& finding) {
    archive(cereal::base_class<Diagnostic>(&finding), finding.when, finding.reproduce,
            finding.targets, finding.profiles, finding.dimensions, finding.programs,
            finding.original_severity, finding.picture.png);
}

template <typename Archive>
void serialize(Archive& archive, WaivedFinding& waived) {
    auto& [finding, waiver] = waived;
    archive(finding, waiver);
}

template <typename Archive>
void serialize(Archive& archive, SweepCoverage& coverage) {
    auto& [pairs, shard, options, values, switches, mods, runs, branches, unreached, unsolved] =
        coverage;
    archive(pairs, shard, options, values, switches, mods, runs, branches, unreached, unsolved);
}

template <typename Archive>
void serialize(Archive& archive, DrawingCoverage& coverage) {
    auto& [driver, states, alike, notes, settings, plays] = coverage;
    archive(driver, states, alike, notes, settings, plays);
}

template <typename Archive>
void serialize(Archive& archive, Coverage& coverage) {
    auto& [targets, profiles, dimensions, programs, stages, not_checked, sweep, drawing] = coverage;
    archive(targets, profiles, dimensions, programs, stages, not_checked, sweep, drawing);
}

template <typename Archive>
void serialize(Archive& archive, BaselineNews& news) {
    auto& [stale, written_to, added, unseen] = news;
    archive(stale, written_to, added, unseen);
}

template <typename Archive>
void serialize(Archive& archive, Report& report) {
    // The command adds the last two.
    auto& [findings, coverage, waived, pack_folder, baseline, remark, fixes, log] = report;
    archive(findings, coverage, waived, pack_folder, baseline, remark);
}

ReportCache::ReportCache(CacheEntry entry, const PackFiles& files,
                         std::function<LastingKey()> other_inputs)
    : entry_(std::move(entry)),
      files_(files),
      other_inputs_(std::move(other_inputs)),
      other_inputs_before_(other_inputs_()),
      inputs_(LastingKey::of(other_inputs_before_, files.other_roots)) {
    for (const auto& [path, file] : files.entries()) {
        // No rule measures a file at the root, and a log that grows there must not spoil the cache.
        inputs_.add(path, std::int64_t(path.find('/') == std::string::npos ? 0 : file.size));
    }
}

std::optional<Report> ReportCache::recall() const {
    std::string bytes = entry_.read();
    if (bytes.empty()) return std::nullopt;
    LastingKey inputs;
    std::map<std::string, LastingKey> contents;
    Report report;
    from_bytes(std::move(bytes), inputs, contents, report);
    if (inputs != inputs_) return std::nullopt;
    for (const auto& [path, key] : contents) {
        if (LastingKey::of(files_.entries().at(path).read()) != key) return std::nullopt;
    }
    return report;
}

void ReportCache::keep(const Report& report) const {
    if (other_inputs_() != other_inputs_before_) return;
    // These are the very bytes that the check saw, so a save during the run does no harm.
    std::map<std::string, LastingKey> contents;
    for (const auto& [path, file] : files_.entries()) {
        if (file.was_read()) contents[path] = LastingKey::of(file.read());
    }
    entry_.write(to_bytes(inputs_, contents, report));
}

}  // namespace shaderpack
