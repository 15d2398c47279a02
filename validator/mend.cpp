#include "validator/mend.h"

#include <deque>

#include "compiler/backend/proofs.h"
#include "compiler/pack/presets.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/pending_file.h"
#include "compiler/source/text.h"
#include "validator/fixes.h"
#include "validator/report/unified_diff.h"

namespace shaderpack {
namespace {

/// Only fixes that undo each other could need more.
constexpr int most_rounds = 64;

/// One round: as many of a version's fixes as go together.
class FixRound {
public:
    FixRound(FixTrial& trial, std::vector<std::string>& withheld)
        : trial_(trial), withheld_(withheld) {}

    /// Halves a set that fails, so that one bad fix among many costs few checks.
    void add(std::span<const Finding* const> findings) {
        if (findings.empty()) return;
        std::vector<const Finding*> all = accepted;
        all.insert(all.end(), findings.begin(), findings.end());
        const std::string objection = trial_.objection_to(all);
        if (objection.empty()) {
            accepted = std::move(all);
        } else if (findings.size() == 1) {
            const Finding& finding = *findings[0];
            withheld_.push_back(fmt::format("{}:{} [{}]: {}", finding.place.file,
                                            std::max(finding.place.line, 1U),
                                            rule_name(finding.rule), objection));
        } else {
            add(findings.first(findings.size() / 2));
            add(findings.subspan(findings.size() / 2));
        }
    }

    std::vector<const Finding*> accepted;

private:
    FixTrial& trial_;
    std::vector<std::string>& withheld_;
};

}  // namespace

Mending::Mending(const PackFiles& files, const Request& request, const CheckHooks& hooks,
                 const FixChoice& choice)
    : before_(with_preset_files(files)), after_(before_) {
    ProofLog proofs;
    FixTrial trial(before_, request, {.progress = hooks.progress, .proofs = &proofs});
    for (int rounds = 0; rounds < most_rounds; ++rounds) {
        news_.withheld.clear();
        std::vector<const Finding*> waiting;
        for (const Finding& finding : trial.findings()) {
            if (finding.fix && finding.fix.safety <= choice.riskiest &&
                (choice.rules.empty() || contains(choice.rules, finding.rule)))
                waiting.push_back(&finding);
        }
        // A fix that overlaps another waits for the next round, unless nothing else gets through.
        FixRound round(trial, news_.withheld);
        while (round.accepted.empty() && !waiting.empty()) {
            Fix together;
            std::vector<const Finding*> apart;
            for (const Finding* finding : std::exchange(waiting, {}))
                (join_fix(together, finding->fix) || apart.empty() ? apart : waiting)
                    .push_back(finding);
            round.add(apart);
        }
        if (round.accepted.empty()) break;
        news_.applied += round.accepted.size();
        trial.accept(round.accepted);
    }
    after_ = trial.files();
    for (const auto& [path, file] : after_.entries()) {
        const PackFiles::Entry& old = before_.entries().at(path);
        if (old.was_read() && old.read() != file.read()) news_.files.push_back(path);
    }
}

std::string Mending::diff() const {
    std::string text;
    std::vector<std::string> shown;
    for (const std::string& path : news_.files) {
        const std::string& real = real_name(before_, path);
        if (contains(shown, real)) continue;
        shown.push_back(real);
        text += unified_diff(real, before_.read(path), after_.read(path));
    }
    return text;
}

void Mending::write() const {
    namespace fs = std::filesystem;
    const auto on_disk = [&](const std::string& path) {
        return before_.origin / real_name(before_, path);
    };
    std::deque<PendingFile> pending;
    for (const std::string& path : news_.files) {
        const fs::perms mode = fs::status(on_disk(path)).permissions();
        if ((mode & fs::perms::owner_write) == fs::perms::none)
            throw Failure("{} is read-only, so no fix was written", path);
        pending.emplace_back(on_disk(path)).write(after_.read(path));
        fs::permissions(pending.back().path(), mode);
    }
    for (const std::string& path : news_.files) {
        if (read_file(on_disk(path)) != before_.read(path))
            throw Failure("{} changed while it was checked, so no fix was written", path);
    }
    for (PendingFile& file : pending) file.commit();
}

}  // namespace shaderpack
