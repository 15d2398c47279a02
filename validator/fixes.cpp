#include "validator/fixes.h"

#include <algorithm>
#include <set>

#include "compiler/source/text.h"
#include "validator/pack_check.h"

namespace shaderpack {

namespace {

/// Comments are included, and paths are not.
std::vector<std::string_view> find_word(const GraphFile& file, std::string_view word) {
    std::vector<std::string_view> found = find_whole_word(file.source->text(), word);
    std::erase_if(found, [&](std::string_view use) {
        return std::ranges::any_of(file.includes, [&](const GraphFile::Include& include) {
            return include.path.data() <= use.data() &&
                   use.data() < include.path.data() + include.path.size();
        });
    });
    return found;
}

/// Tells whether a file, or anything that it includes, has a word.
class WordSearch {
public:
    explicit WordSearch(std::string_view word) : word_(word) {}

    bool is_in(const GraphFile& file) {
        if (const auto known = found_.find(&file); known != found_.end()) return known->second;
        const bool has_it =
            !find_word(file, word_).empty() ||
            std::ranges::any_of(file.includes, [&](const GraphFile::Include& include) {
                return include.target != nullptr && is_in(*include.target);
            });
        return found_[&file] = has_it;
    }

private:
    std::string_view word_;
    std::map<const GraphFile*, bool> found_;
};

std::multiset<Hash> errors_in(const Report& report) {
    std::vector<const Finding*> errors = tolerated_errors(report);
    for (const Finding& finding : report.findings) {
        if (finding.severity == Severity::Error) errors.push_back(&finding);
    }
    // Not by line, since mending one use of an unknown name moves its error to the next.
    std::multiset<Hash> keys;
    for (const Finding* error : errors)
        keys.insert(hash_of(error->place.file, combine(error->message.hash(), Hash(error->rule))));
    return keys;
}

}  // namespace

void complete_renaming(Fix& fix, const Pack& pack) {
    if (fix.renames.empty()) return;
    const std::string new_name = std::exchange(fix.edits, {}).at(0).text;
    WordSearch old_word(fix.renames);
    WordSearch new_word(new_name);
    const auto has_both = [&](const GraphFile& file) {
        return old_word.is_in(file) && new_word.is_in(file);
    };
    if (std::ranges::any_of(pack.graph.files(), has_both)) return;
    for (const GraphFile& file : pack.graph.files()) {
        for (const std::string_view use : find_word(file, fix.renames))
            fix.edits.push_back({file.source->place_of(use), new_name});
    }
}

PackFiles with_fix(PackFiles files, const Fix& fix) {
    std::vector<Edit> last_first = fix.edits;
    std::ranges::sort(last_first, std::greater(),
                      [](const Edit& edit) { return edit.place.offset; });
    for (const auto& [place, text] : last_first)
        files.add_text(place.file,
                       files.read_text(place.file).replace(place.offset, place.bytes, text));
    return files;
}

FixTrial::FixTrial(PackFiles files, Request request, CheckHooks hooks)
    : files_(std::move(files)), request_(std::move(request)), hooks_(std::move(hooks)) {
    request_.selection.profiles.clear();
    request_.baseline = {.ignore = true};
    request_.cache_folder.clear();
    report_ = check_pack(files_, request_, hooks_);
}

bool FixTrial::adds_error(const Fix& fix) {
    Hash key = 0;
    for (const auto& [place, text] : fix.edits)
        key = hash_of(text, hash_of(place.file, combine(key, place.offset)));
    if (const auto known = verdicts_.find(key); known != verdicts_.end()) return known->second;
    const Report after = check_pack(with_fix(files_, fix), request_, hooks_);
    return verdicts_[key] = !std::ranges::includes(errors_in(report_), errors_in(after));
}

}  // namespace shaderpack
