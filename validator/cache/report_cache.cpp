#include "validator/cache/report_cache.h"

#include <mutex>

#include "compiler/source/intercept_reads.h"
#include "validator/cache/archive.h"

namespace shaderpack {

template <typename Archive>
void serialize(Archive& archive, Finding& finding) {
    archive(cereal::base_class<Diagnostic>(&finding), finding.when, finding.reproduce,
            finding.targets, finding.profiles, finding.dimensions, finding.programs,
            finding.original_severity);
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
void serialize(Archive& archive, Coverage& coverage) {
    auto& [targets, profiles, dimensions, programs, stages, not_checked, sweep] = coverage;
    archive(targets, profiles, dimensions, programs, stages, not_checked, sweep);
}

template <typename Archive>
void serialize(Archive& archive, Report& report) {
    auto& [findings, coverage, waived, pack_folder] = report;
    archive(findings, coverage, waived, pack_folder);
}

/// The hashes are of the very bytes that the check saw, so a save during a run does no harm.
struct ReportCache::Reads {
    std::mutex mutex;
    std::map<std::string, Hash> hashes;
    bool has_changed = false;  ///< A file read differently the second time.

    void note(const std::string& path, std::string_view bytes) {
        const Hash hash = hash_of(bytes);
        const std::lock_guard lock(mutex);
        has_changed |= hashes.try_emplace(path, hash).first->second != hash;
    }
};

ReportCache::ReportCache(CacheEntry entry, PackFiles& files, std::function<Hash()> other_inputs)
    : entry_(std::move(entry)),
      files_(files.entries()),
      other_inputs_(std::move(other_inputs)),
      other_inputs_before_(other_inputs_()),
      reads_(std::make_shared<Reads>()) {
    for (const auto& [path, file] : files_) {
        // No rule measures a file at the root, and a log that grows there must not spoil the cache.
        const std::uint64_t size = path.find('/') == std::string::npos ? 0 : file.size;
        listing_ = hash_of(path, combine(listing_, size << 1 | (file.outside_pack ? 1 : 0)));
    }
    intercept_reads(files, [reads = reads_](const std::string& path, const PackFiles::Entry& file) {
        std::string bytes = file.read();
        reads->note(path, bytes);
        return bytes;
    });
}

std::optional<Report> ReportCache::recall() const {
    std::string bytes = entry_.read();
    if (bytes.empty()) return std::nullopt;
    Hash inputs = 0;
    std::map<std::string, Hash> hashes;
    Report report;
    from_bytes(std::move(bytes), inputs, hashes, report);
    if (inputs != combine(listing_, other_inputs_before_)) return std::nullopt;
    for (const auto& [path, hash] : hashes) {
        if (hash_of(files_.at(path).read()) != hash) return std::nullopt;
    }
    return report;
}

void ReportCache::keep(const Report& report) const {
    if (reads_->has_changed || other_inputs_() != other_inputs_before_) return;
    entry_.write(to_bytes(combine(listing_, other_inputs_before_), reads_->hashes, report));
}

}  // namespace shaderpack
